"""All that is true of one language, in a folder for each.

A target language's folder fulfils the `Grammar` protocol, and is registered under its code.
Another package adds its own with an entry point in the group `spacy_pronoun_grammars`.
"""

from functools import cache

import catalogue

from ..util.errors import InputError
from .grammar import Agreement, Grammar, NounPhrase, Pronoun, Repair

__all__ = ["Agreement", "Grammar", "NounPhrase", "Pronoun", "Repair", "get_grammar", "grammars"]

grammars = catalogue.create("spacy_pronoun", "grammars", entry_points=True)
"""Functions that return a Grammar, by language code."""


@cache
def get_grammar(lang: str) -> Grammar:
    """Return the grammar of a target language.

    lang: A language code such as "fr".
    RETURNS: Its Grammar. A language that has none raises an InputError.

    >>> get_grammar("fr").default_gender
    'Masc'
    """
    known = grammars.get_all()
    if lang not in known:
        raise InputError(f"there is no grammar for {lang!r}; known: {', '.join(sorted(known))}")
    return known[lang]()


@grammars.register("fr")
def french() -> Grammar:
    from .fr.grammar import French

    return French()


@grammars.register("de")
def german() -> Grammar:
    from .de.grammar import German

    return German()
