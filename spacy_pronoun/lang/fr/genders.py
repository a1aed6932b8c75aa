"""What a pronoun may show for one French noun, and on what evidence."""

from functools import lru_cache

from ..grammar import Agreement, GenderEvidence
from . import function_words as fr
from . import noun_classes as nouns
from .forms import GENDERS, NUMBERS, agreements
from .inflection import load_inflections
from .lexicon import noun_agreements


def singular(noun: str) -> str:
    """Return a noun without the mark of a regular plural."""
    return noun if noun in ("gens", "fils", "tiers", "tas", "époux") else noun.removesuffix("s")


def determiner_gender(determiner: str, following: str) -> str:
    """Return the gender that a determiner shows before a word, or an empty string."""
    if determiner in nouns.MASCULINE_BEFORE_CONSONANTS:
        vowel = fr.starts_with_vowel(following) or not following[:1].isalpha()
        return "" if vowel or following.startswith("h") else "Masc"
    return nouns.DETERMINERS.get(determiner, ("", ""))[0]


@lru_cache(maxsize=1 << 14)
def adjective_gender(word: str, plural: bool) -> str:
    """Return the gender that a known adjective of that number shows, or an empty string."""
    if word in ("nouvel", "bel", "vieil"):
        return "Masc"
    table = load_inflections()
    if not table.knows(word, plural) or (plural and not word.endswith(("s", "x"))):
        return ""
    pair = table.genders(word, plural)
    if pair is None or pair[0] == pair[1]:
        return ""
    return "Fem" if word == pair[1] else "Masc"


@lru_cache(maxsize=1 << 14)
def look_up(noun: str) -> tuple[frozenset[Agreement], GenderEvidence]:
    """Return what a common noun can be out of context.

    >>> allowed, evidence = look_up("sous-fenêtres")
    >>> sorted(allowed), evidence
    ([Agreement(gender='Fem', number='Plur')], 'ending')
    """
    if known := noun_agreements(noun):
        return known, "lexicon"
    first, hyphen, rest = noun.partition("-")
    numbers = ["Plur"] if noun.endswith(("s", "x")) else ["Sing"]
    if hyphen and first in nouns.VERB_PREFIXES:
        return agreements(["Masc"]), "ending"
    if hyphen and (known := noun_agreements(rest if first in nouns.PREFIXES else first)):
        return known, "ending"
    for gender, endings in nouns.ENDINGS.items():
        if not hyphen and singular(noun).endswith(endings):
            return agreements([gender], numbers), "ending"
    # A loanword may end in s in the singular, or lack one in the plural.
    return agreements(GENDERS, NUMBERS), "none"


@lru_cache(maxsize=1 << 14)
def names_person(noun: str) -> bool:
    """Whether a noun is mostly used for people."""
    stem = singular(noun)
    if stem in nouns.EITHER_SEX or stem in nouns.COMMON_GENDER or stem in nouns.PEOPLE:
        return True
    last_part = stem.rpartition("-")[2]
    return stem.endswith(nouns.PERSON_ENDINGS) and last_part not in nouns.THINGS_WITH_PERSON_ENDINGS


def person_genders(noun: str, shown: str) -> tuple[str, ...] | None:
    """Return the genders of a noun whose person may be of either sex, or None for another noun.

    shown: The gender of its determiner or adjective, or an empty string.
    """
    stem = singular(noun)
    if stem in nouns.EITHER_SEX:
        has_masculine = any(gender == "Masc" for gender, _ in look_up(noun)[0])
        # `la ministre` is a woman, but `le ministre` and `la victime` may be anyone.
        return ("Fem",) if shown == "Fem" and has_masculine else GENDERS
    if names_person(noun) and stem not in nouns.PEOPLE:
        return (shown,) if shown else GENDERS
    return None
