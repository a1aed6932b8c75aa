"""The English words and tags by which the slot networks find their way round a pronoun or a noun.

Trained weights depend on these lists exactly as they are. The tags are the Penn Treebank's.
"""

CONTENT_TAGS = ("JJ", "NN", "VB")
"""How the tags of adjectives, nouns and verbs begin."""
AUXILIARIES = frozenset("is 's are 're was were be been being has have had 've do does did".split())
CLAUSE_OPENERS = frozenset("to that if whether how when for who which because".split())
"""Words that may bring in the real subject, as in "it is hard to say"."""

DETERMINER_TAGS = frozenset(["DT", "PRP$"])
MODIFIER_TAGS = DETERMINER_TAGS | {"JJ", "JJR", "JJS", "CD", "NN", "NNP", "POS", "HYPH"}
"""What can stand before a noun within its phrase."""
