"""Refuses sides that are swapped, in another language, empty, or an untranslated copy."""

import re
import warnings
from functools import partial
from typing import TYPE_CHECKING

from ...formats import Segment
from ...formats.inputs import Input
from ...formats.language_codes import language_name
from ...formats.languages import find_mismatch
from ...util.errors import InputError
from ...util.words import normalize
from .refusal import refusal

if TYPE_CHECKING:
    from ...alignment import Aligner

_PASSAGE = 6_000
"""Characters whose language is judged together. Fewer may be a quotation or a list of names."""
_SAMPLE = 16
"""So many segments of a passage show what language it is in."""
_USUAL_FREQUENCY = 2e-6
_USUAL_RATIO = 0.25
"""A usual word has this frequency on its own side, and this share of its count on the other."""
_COPIED_SHARE = 0.9
_MIN_COPIED = 200
"""A file is a copy if such a share of it is, and it has a sentence or so many characters."""
_SMALL_LETTER = r"[^\W\d_A-Z]"
_SENTENCE = re.compile(
    rf"\W*+[^\W\d_]\S*+ {_SMALL_LETTER}\S*+ {_SMALL_LETTER}[^(){{}}=<>]*[.!?]\W?\W?"
)
"""Ordinary words that end in a full stop, unlike the names and code that are rightly copied."""


class Wording:
    """Watches the languages of one input, a window at a time."""

    def __init__(self, item: Input, languages: tuple[str, str], aligner: "Aligner | None") -> None:
        self._item = item
        self._languages = languages
        self._familiarity = partial(_familiarity, aligner) if aligner else None
        self._passage: list[Segment] = []
        self._size = 0
        self._is_first = True
        self._has_source = self._has_target = self._has_pair = False
        self._copied = self._translated = 0
        self._copied_sentences = 0
        self._first_copy = 0

    def add(self, window: list[Segment]) -> None:
        for segment in filter(self._count, window):
            self._passage.append(segment)
            self._size += len(segment.source) + len(segment.target)
            if self._size >= _PASSAGE:
                self._judge_passage()

    def finish(self) -> None:
        if self._is_first or self._size >= _PASSAGE / 2:
            self._judge_passage()
        source, target = self._item.paths[0], self._item.target
        if not self._has_target:
            cause = "the translation has no text" if self._has_source else "the file is empty"
            raise InputError(cause, target)
        if not self._has_source:
            raise InputError("the source has no text", source)
        if not self._has_pair:
            raise refusal(f"no {self._item.unit} has text on both sides", target)
        mostly_copied = self._copied >= _COPIED_SHARE * (self._copied + self._translated)
        if mostly_copied and (self._copied_sentences or self._copied >= _MIN_COPIED):
            raise refusal("the translation is an untranslated copy of the source", target)
        if self._copied_sentences:
            others = self._copied_sentences - 1
            which = f"segment {self._first_copy}" + (f" and {others} more are" if others else " is")
            language = language_name(self._languages[0])
            warnings.warn(f"{target}: {which} left in {language}", stacklevel=2)

    def _judge_passage(self) -> None:
        passage, self._passage, self._size = self._passage, [], 0
        sample = passage[:: len(passage) // _SAMPLE + 1]
        if mismatch := find_mismatch(sample, *self._languages, self._familiarity):
            path = self._item.paths[0] if mismatch.in_source else self._item.target
            line = None if self._is_first else passage[0].line or passage[0].number
            raise refusal(mismatch.cause, path, line)
        self._is_first = False

    def _count(self, segment: Segment) -> bool:
        """Take note of a segment, and return whether it differs from its source."""
        source, target = segment.source.strip(), segment.target.strip()
        self._has_source |= bool(source)
        self._has_target |= bool(target)
        self._has_pair |= bool(source and target)
        if source != target:
            self._translated += len(target)
            return True
        self._copied += len(target)
        if _SENTENCE.fullmatch(target):
            self._copied_sentences += 1
            self._first_copy = self._first_copy or segment.number
        return False


def _familiarity(aligner: "Aligner", words: list[str], side: int) -> float:
    """Return the share of some distinct words that the aligner has often seen on one side."""
    counts = aligner.counts
    units = aligner.units(list(set(map(normalize, words))))[:, 0]
    seen = counts.seen.take(units, axis=1, mode="clip")
    own, other = seen[side], seen[1 - side]
    total = counts.seen[side, : len(counts.words)].sum()
    is_usual = (own > _USUAL_FREQUENCY * total) & (own > _USUAL_RATIO * other)
    return float(is_usual.mean())
