"""What the translator, its pipe and its command agree on. Importing this does not import numba."""

MIN_CONFIDENCE = 0.6
"""Less confident drafts are withheld by default."""
PIPE_NAME = "analogy_translator"
MEMORY_FILE = "memory"
"""The memory's name in the pipe's folder."""
