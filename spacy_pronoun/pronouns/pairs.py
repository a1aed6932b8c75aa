"""Language pairs: which pronouns are asked about, and which classes answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import catalogue

from ..lang import Grammar, get_grammar
from ..util.errors import InputError
from ..util.words import normalize
from .tag_sets import PENN, UNIVERSAL, TagSet

OTHER = "OTHER"
DEFAULT_PAIR = "en-fr"

pairs = catalogue.create("spacy_pronoun", "pairs", entry_points=True)
"""Functions that return a LanguagePair. Packages add theirs in `spacy_pronoun_pairs`."""


@dataclass(frozen=True)
class LanguagePair:
    """The pronouns of a translation direction. All words are in lower case."""

    source_lang: str
    target_lang: str
    source_pronouns: Mapping[str, str]
    """The source pronouns that open a slot, each with its number: "Sing", "Plur" or "" for both."""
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
    source_tag_sets: tuple[TagSet, ...] = (PENN, UNIVERSAL)
    """The schemes that a source tagger may use."""
    other_pronouns: tuple[str, ...] = ()
    """For `compare`: the pronouns, besides the classes, that can translate a source pronoun."""
    identical: Mapping[str, str] = field(default_factory=dict)
    """For `compare`: forms that count as the same pronoun as another."""
    equivalent: tuple[tuple[str, str], ...] = ()
    """For `compare`: pairs of pronouns that can often stand for each other."""
    inversion_filler: str = "-t"
    """What may stand between a verb and its inverted pronoun, as in `va-t-il`. Features skip it."""
    short_verbs: tuple[str, ...] = ("a",)
    """The words of one or two letters that features take for a subject's verb. Both defaults are
    French. Other pairs keep them, because the weights that were trained for them depend on it."""

    @property
    def grammar(self) -> Grammar:
        """The grammar of the target language. Only the checker needs one."""
        return get_grammar(self.target_lang)

    @property
    def labels(self) -> tuple[str, ...]:
        """The classes, and OTHER."""
        return (*self.classes, OTHER)

    def classify(self, word: str) -> str:
        """Return the class of a target word."""
        norm = normalize(word)
        return norm if norm in self.classes else self.spellings.get(norm, OTHER)


def get_pair(name: str) -> LanguagePair:
    """Look up a registered language pair.

    name: Its name, such as "en-fr" or "de-en".
    RETURNS: The LanguagePair. An unknown name raises an InputError.

    >>> get_pair("fr-en").classify("Those")
    'these'
    """
    known = pairs.get_all()
    if name.lower() not in known:
        raise InputError(f"unknown language pair {name!r}; known: {', '.join(known)}")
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
        other_pronouns=tuple("le la l' les lui leur eux y en celui celle ceux celles".split()),
        identical={"ça": "cela", "ceci": "cela"},
        equivalent=(("ce", "il"), ("ce", "cela")),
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
        other_pronouns=tuple(
            "ihn ihm ihr ihnen das dies diese dieser dieses diesen der die den dem denen "
            "dabei dadurch dafür dagegen damit danach daran darauf daraus darin darüber darum "
            "davon davor dazu".split()
        ),
        identical={"'s": "es"},
        equivalent=(("es", "das"), ("es", "dies"), ("das", "dies")),
    )


@pairs.register("fr-en")
def french_english() -> LanguagePair:
    """The classes of WMT16, where that counts as this, and those as these."""
    return LanguagePair(
        source_lang="fr",
        target_lang="en",
        source_pronouns={"il": "Sing", "elle": "Sing", "ils": "Plur", "elles": "Plur"},
        classes=("he", "she", "it", "they", "this", "these", "there"),
        agreement={
            "he": ("Masc Sing",),
            "she": ("Fem Sing",),
            "it": ("Neut Sing",),
            "they": ("Masc Plur", "Fem Plur", "Neut Plur"),
        },
        spellings={"that": "this", "those": "these"},
        other_pronouns=("him", "her", "them", "one"),
    )


STTS = TagSet(
    "Stuttgart-Tübingen",
    nouns="NN NE NNE PPER PPOSAT PPOSS",
    determiners="ART PDAT",
    others="ADJA ADJD ADV APPO APPR APPRART APZR CARD FM ITJ KOKOM KON KOUI KOUS PDS PIAT PIDAT "
    "PIS PRELAT PRELS PRF PROAV PAV PTKA PTKANT PTKNEG PTKVZ PTKZU PWAT PWAV PWS TRUNC VAFIN VAIMP "
    "VAINF VAPP VMFIN VMINF VMPP VVFIN VVIMP VVINF VVIZU VVPP XY $. $, $(",
)
"""The tags of spaCy's German pipelines."""


@pairs.register("de-en")
def german_english() -> LanguagePair:
    """The classes of WMT16: those of fr-en, and you for the polite Sie."""
    return replace(
        french_english(),
        source_lang="de",
        source_pronouns={"er": "Sing", "sie": "", "es": "Sing"},
        classes=("he", "she", "it", "they", "you", "this", "these", "there"),
        source_tag_sets=(STTS, PENN, UNIVERSAL),
    )
