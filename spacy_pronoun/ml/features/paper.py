"""The features of Callin, Hardmeier and Tiedemann (2015)."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc

from ...pronouns.pairs import LanguagePair
from ...pronouns.slots import Slot
from ...pronouns.tag_sets import nouns_and_determiners
from ...util.errors import InputError
from . import Extractor, Features, key
from .sides import EDGE, Sides


@dataclass(frozen=True)
class PaperFeatures(Extractor):
    """Windows of (left, right) words on each side, None to leave a side out, and the
    translations of the source nouns and determiners that precede the pronoun."""

    target_window: Sequence[int] | None
    source_window: Sequence[int] | None
    nouns: int
    determiners: int

    def __post_init__(self) -> None:
        windows = [w for w in (self.target_window, self.source_window) if w is not None]
        sizes = [self.nouns, self.determiners, *(size for window in windows for size in window)]
        if any(len(window) != 2 for window in windows) or min(sizes) < 0 or not self.width:
            raise InputError(f"windows are [left, right] and no size is negative, unlike {self}")

    @property
    def width(self) -> int:
        source = sum(self.source_window) + 1 if self.source_window else 0
        return sum(self.target_window or ()) + source + self.nouns + self.determiners

    def __call__(self, doc: Doc, slots: Sequence[Slot], pair: LanguagePair) -> Features:
        sides = Sides(doc, pair, masked=slots)
        groups = []
        if self.nouns or self.determiners:
            nouns, determiners = nouns_and_determiners(sides.source_tags, pair.source_tag_sets)
            for count, tags in (self.nouns, nouns), (self.determiners, determiners):
                groups.append((count, *_translations(sides, tags)))
        rows = []
        for token, source in slots:
            row = []
            if self.target_window:
                window = sides.target_window(sides.word_at(token), *self.target_window)
                del window[self.target_window[0]]
                row += window
            if self.source_window:
                window = sides.source_window(sides.source_words, source, *self.source_window)
                row += [f"source {word}" for word in window]
            for count, positions, words in groups:
                end = bisect_left(positions, source)
                preceding = words[max(0, end - count) : end]
                row += [EDGE] * (count - len(preceding)) + preceding
            rows.append([key(word) for word in row])
        return {"words": np.array(rows, np.uint32).reshape(len(slots), self.width)}


def _translations(sides: Sides, tags: set[str]) -> tuple[list[int], list[str]]:
    """Return the linked source words that have these tags, and each one's left-most link."""
    first: dict[int, str] = {}
    for source, word in sides.links:
        if sides.source_tags[source] in tags:
            first.setdefault(source, sides.words[word])
    return list(first), list(first.values())
