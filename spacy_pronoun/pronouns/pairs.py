"""Language pairs: which pronouns are asked about, and which classes answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import catalogue

from ..lang import Grammar, get_grammar
from ..util.errors import InputError
from ..util.words import normalize

OTHER = "OTHER"

pairs = catalogue.create("spacy_pronoun", "pairs", entry_points=True)
"""Functions that return a LanguagePair. Packages add theirs in `spacy_pronoun_pairs`."""


@dataclass(frozen=True)
class LanguagePair:
    source_lang: str
    target_lang: str
    source_pronouns: Mapping[str, str]
    """The number, "Sing" or "Plur", of each source pronoun that opens a slot."""
    classes: tuple[str, ...]
    """The target pronouns to tell apart. OTHER is added."""
    agreement: Mapping[str, tuple[str, ...]]
    """For the classes that refer to a noun, the kinds that they fit, such as "Fem Sing"."""
    spellings: Mapping[str, str] = field(default_factory=dict)
    """The class of each further spelling, in lower case."""
    coarse: Mapping[str, str] = field(default_factory=dict)
    """The classes that the coarse scores merge into others."""
    inverted: tuple[str, ...] = ()
    """The pronouns that can be hyphenated to their verb. There they open no slot."""

    @property
    def grammar(self) -> Grammar:
        """The grammar of the target language. Only the checker needs one."""
        return get_grammar(self.target_lang)

    @property
    def labels(self) -> tuple[str, ...]:
        return (*self.classes, OTHER)

    def classify(self, word: str) -> str:
        """Return the class of a target word."""
        norm = normalize(word)
        return norm if norm in self.classes else self.spellings.get(norm, OTHER)


def get_pair(name: str) -> LanguagePair:
    known = pairs.get_all()
    if name.lower() not in known:
        raise InputError(f"unknown language pair {name!r}; known: {', '.join(sorted(known))}")
    return known[name.lower()]()


@pairs.register("en-fr")
def english_french() -> LanguagePair:
    """The classes of DiscoMT 2015."""
    return LanguagePair(
        source_lang="en",
        target_lang="fr",
        source_pronouns={"it": "Sing", "they": "Plur"},
        classes=("ce", "cela", "elle", "elles", "il", "ils", "on", "ça"),
        agreement={
            "il": ("Masc Sing",),
            "elle": ("Fem Sing",),
            "ils": ("Masc Plur",),
            "elles": ("Fem Plur",),
        },
        spellings={"c'": "ce", "ca": "ça", "ç'": "ça"},
        coarse={"ça": "cela", "on": OTHER},
        inverted=("il", "elle", "ils", "elles", "on", "ce", "je", "tu", "nous", "vous"),
    )


@pairs.register("en-fr-2016")
def english_french_2016() -> LanguagePair:
    """The classes of WMT16 and DiscoMT 2017, where ça counts as cela."""
    return replace(
        english_french(),
        classes=("ce", "cela", "elle", "elles", "il", "ils", "on"),
        spellings={"c'": "ce", "ca": "cela", "ç'": "cela", "ça": "cela"},
        coarse={"on": OTHER},
    )


@pairs.register("en-de")
def english_german() -> LanguagePair:
    """The classes of WMT16 and DiscoMT 2017."""
    return LanguagePair(
        source_lang="en",
        target_lang="de",
        source_pronouns={"it": "Sing", "they": "Plur"},
        classes=("er", "sie", "es", "man"),
        agreement={
            "er": ("Masc Sing",),
            "sie": ("Fem Sing", "Masc Plur", "Fem Plur", "Neut Plur"),
            "es": ("Neut Sing",),
        },
        coarse={"man": OTHER},
    )
