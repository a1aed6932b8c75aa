"""The resolver: an encoder that reads English, and points from a pronoun to its antecedent."""
