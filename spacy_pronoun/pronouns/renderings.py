"""How a translation renders each source pronoun, and how two translations' renderings match."""

from collections import Counter
from enum import IntEnum
from typing import NamedTuple

from spacy.tokens import Doc

from ..bitext import Bitext
from ..util.tokens import token_norms
from .pairs import OTHER, LanguagePair
from .slots import stray_pronouns


class Case(IntEnum):
    """The six cases of APT (Miculicich Werlen and Popescu-Belis 2017), in that paper's order."""

    IDENTICAL = 0
    EQUIVALENT = 1
    DIFFERENT = 2
    MISSING_IN_SYSTEM = 3
    MISSING_IN_REFERENCE = 4
    MISSING_IN_BOTH = 5


class Rendering(NamedTuple):
    """What stands for one source pronoun in a translation."""

    segment: int
    words: Counter[str]
    """The linked target words, in lower case."""
    pronouns: set[str]
    """The pronouns among them. Forms that the pair calls identical are given as one."""


def find_renderings(doc: Doc, pair: LanguagePair) -> list[Rendering]:
    """Return a Rendering for each source pronoun of an aligned Doc, in the source's order."""
    bitext = Bitext(doc)
    sources = [i for i, norm in enumerate(bitext.source_norms) if norm in pair.source_pronouns]
    if not sources:
        return []
    norms = [_without_verb(norm, pair) for norm in token_norms(doc)]
    links = bitext.require_links()
    renderings = []
    for source in sources:
        tokens = links[links[:, 0] == source, 1].tolist()
        if not any(_as_pronoun(norms[token], pair) for token in tokens):
            tokens += stray_pronouns(bitext, source, norms, pair)[:1]
        words = Counter(norms[token] for token in tokens)
        pronouns = {pronoun for word in words if (pronoun := _as_pronoun(word, pair))}
        segment = int(bitext.source_starts.searchsorted(source, side="right")) - 1
        renderings.append(Rendering(segment, words, pronouns))
    return renderings


def apt_case(system: Rendering, reference: Rendering, pair: LanguagePair) -> Case:
    """Say how a system's pronoun relates to the reference's."""
    ours, theirs = system.pronouns, reference.pronouns
    if not theirs:
        return Case.MISSING_IN_REFERENCE if ours else Case.MISSING_IN_BOTH
    if not ours:
        return Case.MISSING_IN_SYSTEM
    if ours & theirs:
        return Case.IDENTICAL
    for one, other in pair.equivalent:
        if (one in ours and other in theirs) or (other in ours and one in theirs):
            return Case.EQUIVALENT
    return Case.DIFFERENT


def _without_verb(word: str, pair: LanguagePair) -> str:
    """Return the pronoun alone of a token that holds an inversion."""
    last = word.rpartition("-")[2]
    return last if last in pair.inverted else word


def _as_pronoun(word: str, pair: LanguagePair) -> str | None:
    if (label := pair.classify(word)) != OTHER:
        word = label
    elif word not in pair.other_pronouns and word not in pair.identical:
        return None
    return pair.identical.get(word, word)
