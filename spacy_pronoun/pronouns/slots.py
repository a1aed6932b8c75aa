"""Slots, the places where a pronoun is asked for, by the rules of the DiscoMT 2015 task."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup

from ..bitext import Bitext
from ..util.errors import InputError
from ..util.tokens import token_norms
from .pairs import OTHER, LanguagePair

SLOTS_KEY = "pronoun_slots"
PRONOUNS_KEY = "pronouns"
NOWHERE = -1


class Slot(NamedTuple):
    token: int
    """The target token, or NOWHERE for a source pronoun with no link."""
    source: int
    """The source pronoun, or NOWHERE."""


def find_slots(doc: Doc, pair: LanguagePair) -> list[Slot]:
    """Return a slot for each source pronoun or, without a source, for each target pronoun."""
    bitext = Bitext.of(doc)
    return target_slots(doc, pair) if bitext is None else _source_slots(bitext, pair)


def target_slots(doc: Doc, pair: LanguagePair) -> list[Slot]:
    """Return a slot for each pronoun of the pair's classes in the text."""
    norms = token_norms(doc)
    return [
        Slot(i, NOWHERE)
        for i, norm in enumerate(norms)
        if pair.classify(norm) != OTHER
        and doc[i].pos_ != "DET"
        and not _is_inverted(doc, norms, i, pair)
    ]


def get_slots(doc: Doc, pair: LanguagePair) -> list[Slot]:
    """Return the slots that the Doc carries."""
    if SLOTS_KEY not in doc.spans:
        raise InputError(f"this Doc has no spans[{SLOTS_KEY!r}]; add the pronoun_slots component")
    group = doc.spans[SLOTS_KEY]
    tokens = [span.start for span in group]
    sources = group.attrs.get("sources", ())
    if len(sources) == len(tokens):
        return [Slot(token, int(source)) for token, source in zip(tokens, sources, strict=True)]
    bitext = Bitext.of(doc)
    return [Slot(token, linked_pronoun(bitext, token, pair.source_pronouns)) for token in tokens]


def set_slots(doc: Doc, slots: Sequence[Slot]) -> None:
    """Store the slots in the Doc, for `get_slots`."""
    spans = [Span(doc, slot.token, slot.token + 1) for slot in slots]
    sources = np.array([slot.source for slot in slots], np.int32)
    doc.spans[SLOTS_KEY] = SpanGroup(doc, name=SLOTS_KEY, spans=spans, attrs={"sources": sources})


def labelled_spans(doc: Doc, slots: Iterable[Slot], labels: Iterable[str]) -> list[Span]:
    """Return a span for each slot's token, with the slot's class as its label."""
    return [
        Span(doc, slot.token, slot.token + 1, label)
        for slot, label in zip(slots, labels, strict=True)
    ]


def linked_pronoun(bitext: Bitext | None, token: int, pronouns: Container[str]) -> int:
    """Return the last of these source pronouns that a target token is linked to, or NOWHERE."""
    if bitext is None:
        return NOWHERE
    linked = (i for i in bitext.linked_sources(token) if bitext.source_norm(i) in pronouns)
    return max(linked, default=NOWHERE)


def follows_hyphen(doc: Doc, i: int) -> bool:
    """Whether a hyphen token joins this token to a word, as a dialogue dash does not."""
    return i > 1 and doc[i - 1].text_with_ws == "-" and doc[i - 2].text_with_ws[-1].isalpha()


def _source_slots(bitext: Bitext, pair: LanguagePair) -> list[Slot]:
    doc = bitext.doc
    norms = token_norms(doc)
    pronouns = [i for i, norm in enumerate(bitext.source_norms) if norm in pair.source_pronouns]
    sources, tokens = bitext.require_links().T.tolist()
    slots = []
    taken = set()
    for source in pronouns:
        linked = tokens[bisect_left(sources, source) : bisect_right(sources, source)]
        linked = linked or stray_pronouns(bitext, source, norms, pair)
        free = [token for token in linked if token not in taken]
        in_class = [token for token in free if pair.classify(norms[token]) != OTHER]
        if any(_is_inverted(doc, norms, token, pair) for token in in_class or free):
            continue
        shortest = min(free, key=lambda i: len(norms[i]), default=NOWHERE)
        token = in_class[0] if in_class else shortest
        taken.add(token)
        slots.append(Slot(token, source))
    return sorted(slots)


def stray_pronouns(bitext: Bitext, source: int, norms: list[str], pair: LanguagePair) -> list[int]:
    """Return the unlinked pronouns of a gender next to the translation of a word's neighbours.

    Aligners miss the link from "it" to a pronoun that mostly translates "he" or "she".
    """
    segment = int(bitext.source_starts.searchsorted(source, side="right")) - 1
    first, last = bitext.source_starts[segment : segment + 2]
    start, end = bitext.target_starts[segment : segment + 2]
    links = bitext.require_links()
    first_link, last_link = links[:, 0].searchsorted([first, last])
    sources, targets = links[first_link:last_link].T
    anchors = targets[abs(sources - source) == 1]
    beside = {*(anchors - 1).tolist(), *(anchors + 1).tolist()}
    unlinked = beside - set(targets.tolist())
    return sorted(i for i in unlinked if start <= i < end and norms[i] in pair.agreement)


def _is_inverted(doc: Doc, norms: list[str], i: int, pair: LanguagePair) -> bool:
    """Whether the token is a pronoun that a hyphen joins to its verb, however that was cut."""
    _, hyphen, pronoun = norms[i].rpartition("-")
    if pronoun not in pair.inverted:
        return False
    return bool(hyphen) or follows_hyphen(doc, i)
