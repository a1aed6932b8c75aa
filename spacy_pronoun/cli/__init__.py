"""The `spacy-pronoun` command: parse, call, print."""
