"""The spaCy components, one a file. Importing them must stay cheap: spaCy loads them all."""
