"""The gender and number of a noun, from the word alone.

The shipped lexicon describes each form with some of these letters:

    m f n    a singular of that gender
    M F N    a singular with a case ending, as "Hauses" or "Kunden"
    p        a plural
    +        it names a person
    ~        its pronoun may show that person's sex
    *        it names a group, so its pronoun may be plural

A compound has the gender of its last part, so the lexicon holds only those that break this rule.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from ..lexicons import LEXICONS, read_lexicon
from .declension import ALL_CELLS, GENITIVES, PLURAL_CELLS, Cells, cells

GENDER_LETTERS = {"m": "Masc", "f": "Fem", "n": "Neut"}
PLURAL_LETTER, PERSON, EITHER_SEX, GROUP = "p+~*"

_LONGEST_WORD = 80
_SHORTEST_PART = 3
_SURE_LAST_PART = 6
"""A noun of this many letters hardly ever ends another word by chance."""
_LINKS = ("", "s", "es", "n", "en", "e", "er")
"""What may stand between the parts of a compound, as in "Arbeit-s-platz"."""
_PREFIXES = frozenset(
    """ab alt an auf aus außen auto bei durch eigen ein einzel end erst fern frei gegen gesamt groß
    haupt hinter hoch innen klein kurz lang leer mehr meta mit multi nach neben neu nicht ober rück
    schnell selbst sonder sub super über um un unter ur voll vor zu zwischen""".split()
)
_SHORT_NOUNS = frozenset(
    """amt app arm art bad bau bit box bug bus eis fuß gas gut hof hut job log map maß ohr ort rad
    rat ruf see set tab tag tal tee ton typ tür uhr weg zug""".split()
)
"""The only nouns of three letters that count as a last part. Others end words by chance."""
_SUFFIXES = frozenset("chen ente iker ionen lein ling ment nisse rung schaft tory tung".split())
"""These are nouns too, but at the end of a word they are mostly its suffix."""
_ENDINGS = {
    "f": ("ung", "heit", "keit", "schaft", "tion", "sion", "tät", "enz", "erei"),
    "m": ("ismus", "ator"),
    "n": ("lein", "ium"),
    "p": ("ungen", "heiten", "keiten", "schaften", "tionen", "sionen", "täten", "ismen", "atoren"),
}


class Noun(NamedTuple):
    """What a noun's form says about it."""

    bare: Cells
    """The cells that it can be in when no determiner or adjective stands before it."""
    declined: Cells
    """The cells that it can be in otherwise."""
    evidence: Literal["lexicon", "ending", "none"]
    description: str


UNKNOWN = Noun(ALL_CELLS, ALL_CELLS, "none", "")


@cache
def _shipped() -> dict[str, str]:
    return read_lexicon(LEXICONS / "de.tsv.gz")


@lru_cache(maxsize=1 << 16)
def look_up(norm: str) -> Noun:
    """Look a noun up in the lexicon, or else by its last part, or else by its ending.

    norm: The noun in lower case.
    RETURNS: What its form says about it, or UNKNOWN.

    >>> [look_up(word).description for word in ("tür", "backup-tür", "kühlschranktüren")]
    ['f', 'f', 'p']
    >>> look_up("quargelung").evidence
    'ending'
    """
    lexicon = _shipped()
    word = norm[-_LONGEST_WORD:]
    if word not in lexicon:
        word = word.rpartition("-")[2]
    evidence: Literal["lexicon", "ending"] = "lexicon"
    description = describe(word, lexicon) or describe(word.replace("ss", "ß"), lexicon)
    if not description:
        evidence = "ending"
        description = next((key for key, ends in _ENDINGS.items() if word.endswith(ends)), "")
    if not description:
        return UNKNOWN
    bare = PLURAL_CELLS if PLURAL_LETTER in description else frozenset()
    with_ending: Cells = frozenset()
    for letter, gender in GENDER_LETTERS.items():
        if letter in description:
            bare |= cells(columns=gender)
        if letter.upper() in description:
            with_ending |= cells("Acc Dat Gen", gender)
    if word.endswith("s"):
        with_ending &= GENITIVES
    return Noun(bare or with_ending, bare | with_ending, evidence, description)


def describe(word: str, lexicon: Mapping[str, str]) -> str:
    """Return the description of a word or, failing that, of its last part.

    word: A noun in lower case, without hyphens.
    lexicon: The description of each known form.
    RETURNS: The description, or an empty string. A short last part counts only after a known
        first part, so that a foreign word is not cut up by chance.

    >>> lexicon = {"haus": "n", "tür": "f", "tory": "m"}
    >>> describe("haustür", lexicon), describe("repository", lexicon)
    ('f', '')
    """
    if word in lexicon:
        return lexicon[word]
    for cut in range(2, len(word) - _SHORTEST_PART + 1):
        first, last = word[:cut], word[cut:]
        is_suffix = last in _SUFFIXES or (len(last) == _SHORTEST_PART and last not in _SHORT_NOUNS)
        if last in lexicon and not is_suffix:
            is_sure = len(last) >= _SURE_LAST_PART and len(first) >= _SHORTEST_PART
            if is_sure or _is_first_part(first, lexicon):
                return lexicon[last]
    return ""


def _is_first_part(first: str, lexicon: Mapping[str, str]) -> bool:
    """Whether a compound can start so: with a prefix, or with something that ends in a noun."""
    if first in _PREFIXES:
        return True
    stems = {first.removesuffix(link) for link in _LINKS} | {first + "e", first + "en"}
    return any(
        stem[cut:] in lexicon
        for stem in stems
        if len(stem) > _SHORTEST_PART or (stem == first and len(stem) == _SHORTEST_PART)
        for cut in (0, *range(_SHORTEST_PART, len(stem) - _SHORTEST_PART))
    )
