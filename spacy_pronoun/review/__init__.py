"""Checking and repairing whole files, and the reports that a person or CI reads."""
