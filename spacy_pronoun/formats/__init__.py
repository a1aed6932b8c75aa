"""One module a file format, to and from plain segment records."""
