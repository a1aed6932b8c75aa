"""The English words that a gendered pronoun of the translation may render."""

import re

PERSONAL = {"it": "Sing", "they": "Plur", "them": "Plur"}
"""The personal pronouns for things, with their numbers."""
STAND_INS = frozenset(["one", "ones", "this", "these", "that", "those"])
"""Words that take the place of a noun, though not always in its number."""
RELATIVE = frozenset(["which"])
FOR_THINGS = frozenset([*PERSONAL, *STAND_INS, *RELATIVE])
FOR_PEOPLE = frozenset(["he", "she", "him", "her", "who", "whom", "whoever"])
"""A person's gender is never guessed, so the translations of these are not checked."""
FIRST_PERSON = frozenset(["i", "me", "my", "we", "us", "our"])
SPEAKERS = frozenset([*FIRST_PERSON, "you"])
PERSONAL_OR_PEOPLE = frozenset([*PERSONAL, "he", "she", "him", "her"])
JOINING_VERBS = frozenset(["and", "but", "then", "or"])
"""After these words a second verb may do without its subject."""
COPULAS = frozenset(["is", "are", "was", "were", "'s", "became", "becomes", "remains"])
"""The noun after one of these names the same thing as the noun before it."""

NOUN_NUMBERS = {"NN": "Sing", "NNP": "Sing", "NNS": "Plur", "NNPS": "Plur"}
"""The number of each Penn Treebank tag for nouns."""
NOUN_PHRASE_TAGS = ("NN", "DT", "JJ", "CD", "PRP$", "POS", "HYPH", "RB")
"""How the tags start that may stand in a noun phrase, up to its head."""
MODIFIER_TAGS = ("NN", "JJ", "VBG", "VBN")
"""How the tags start of a word that may form a compound with the noun after it."""

_PLURAL_IN_FORM = frozenset(["data", "metadata", "media", "news"])

_PRONOUN = re.compile(
    r"\b(?:it|they|them|ones?|those|that of|(?:this|these) (?:is|are|was|were|can|will|has|have)"
    r"|(?:in|on|to|for|with|from|of|by|at|under|through) which)\b",
    re.IGNORECASE,
)


def noun_number(word: str, tag: str) -> str:
    """Return the number of the pronoun that a word takes, or "" if it is not a noun."""
    return "Sing" if word in _PLURAL_IN_FORM else NOUN_NUMBERS.get(tag, "")


def may_hold_english_pronoun(text: str) -> bool:
    """Tell quickly whether a text has a word that a pronoun for things could render.

    >>> may_hold_english_pronoun("Open it"), may_hold_english_pronoun("Open this file")
    (True, False)
    """
    return bool(_PRONOUN.search(text))
