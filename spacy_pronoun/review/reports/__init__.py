"""What `check` writes: a module for each form of report."""
