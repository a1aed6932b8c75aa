# These must run in a process of their own, which test_stand_in.py starts.
collect_ignore = ["stand_in", "on_stand_in.py"]
