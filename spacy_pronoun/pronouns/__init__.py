"""The shared task: language pairs, slots and scores, and comparing MT systems."""
