"""The shipped lexicon of French nouns, with the genders and numbers that each form can have.

`scripts/build_french_lexicon.py` makes it from Lexique and the Lefff. A word's description lists
its agreements, as in `Fem.Sing Masc.Sing`. A plural that only adds an s is left out.
"""

from collections.abc import Mapping
from functools import cache

from ..grammar import Agreement
from ..lexicons import LEXICONS, read_lexicon

_NOTHING: frozenset[Agreement] = frozenset()


def noun_agreements(word: str) -> frozenset[Agreement]:
    """Return what a normalised word can be as a noun. That is nothing if it is unknown.

    >>> sorted(noun_agreements("en-têtes"))
    [Agreement(gender='Masc', number='Plur')]
    """
    descriptions = _load()
    if word in descriptions:
        return _parse(descriptions[word])
    if word.endswith("s") and word[:-1] in descriptions:
        return _plurals(_parse(descriptions[word[:-1]]))
    return _NOTHING


def describe(forms: Mapping[str, frozenset[Agreement]]) -> dict[str, str]:
    """Return the descriptions that the lexicon file holds for some noun forms."""
    return {
        word: " ".join(map(".".join, sorted(allowed)))
        for word, allowed in forms.items()
        if not word.endswith("s") or allowed != _plurals(forms.get(word[:-1], _NOTHING))
    }


@cache
def _load() -> dict[str, str]:
    return read_lexicon(LEXICONS / "fr.tsv.gz")


@cache
def _parse(description: str) -> frozenset[Agreement]:
    return frozenset(Agreement(*name.split(".")) for name in description.split())


@cache
def _plurals(allowed: frozenset[Agreement]) -> frozenset[Agreement]:
    return frozenset(Agreement(gender, "Plur") for gender, number in allowed if number == "Sing")
