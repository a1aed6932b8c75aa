"""Plumbing that every room uses: files, outputs, jobs, compiled code and errors."""
