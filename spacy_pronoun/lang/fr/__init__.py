"""French: its tokens, pronouns, nouns and agreement."""
