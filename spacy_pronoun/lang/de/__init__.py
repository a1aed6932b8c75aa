"""German: its pronouns, its noun phrases, and how to repair a pronoun."""
