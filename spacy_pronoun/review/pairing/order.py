"""Refuses sides that are out of step: shifted lines, late subtitles, or different texts."""

import warnings
from typing import Any

from ...alignment import Aligner
from ...formats import Segment
from ...formats.cues import read_cues
from ...formats.inputs import Input
from .drift import Drift, Stretch
from .evidence import DELAYS, REACH, SHIFTS, delay_evidence, shift_evidence
from .refusal import refusal

_PAIRED_BY_PLACE = "text", "table", "jsonl"
"""One lost line or cell shifts all that follows in these, so every segment is compared."""
_SAMPLE = 64
_SAMPLED_WINDOWS = 4
"""In other formats, `_SAMPLE` segments are compared in one of so many windows, and at the end."""


class SegmentOrder:
    """Watches the segments of one input, a window at a time."""

    def __init__(self, item: Input, aligner: Aligner) -> None:
        self._item = item
        self._aligner = aligner
        self._drift = Drift()
        self._windows = 0
        self._held: list[Segment] = []
        self._judged = 0
        """How many of the held segments have been judged, and are kept only as neighbours."""

    def add(self, window: list[Segment], is_last: bool) -> None:
        self._held += window
        if self._item.format not in _PAIRED_BY_PLACE:
            is_due = is_last or self._windows % _SAMPLED_WINDOWS == 0
            self._windows += 1
            if len(self._held) > _SAMPLE:
                self._held, self._judged = self._held[-_SAMPLE:], 0
                self._drift.skip()
            if not is_due:
                return
        # The last few segments wait until their neighbours have been read.
        end = len(self._held) if is_last else len(self._held) - REACH
        if end > self._judged and len(self._held) > 1:
            evidence = shift_evidence(self._held, self._aligner)[self._judged : end]
            lines = [segment.line or segment.number for segment in self._held[self._judged : end]]
            self._refuse(self._drift.add(evidence, lines))
            first_kept = max(0, end - REACH)
            self._held, self._judged = self._held[first_kept:], end - first_kept
        if is_last:
            self._refuse(self._drift.finish())
            self._warn(self._drift.brief)

    def _refuse(self, stretch: Stretch | None) -> None:
        if stretch:
            cause = f"the two sides part at about this line: {self._describe(stretch)}"
            raise refusal(cause, self._item.target, stretch.start)

    def _warn(self, stretch: Stretch | None) -> None:
        if stretch:
            place = f"{self._item.target}:{stretch.start}"
            warnings.warn(f"{place}: for a short way, {self._describe(stretch)}", stacklevel=2)

    def _describe(self, stretch: Stretch) -> str:
        if stretch.rival is None:
            return "they do not translate each other"
        shift = SHIFTS[stretch.rival]
        unit = self._item.unit
        distance = f"one {unit}" if abs(shift) == 1 else f"{abs(shift)} {unit}s"
        return (
            f"each translation belongs to the source {distance} {'below' if shift > 0 else 'above'}"
        )


def confirm_timing(item: Input, aligner: Aligner, reading: dict[str, Any]) -> None:
    """Refuse subtitles that say something else than the source says at the same time."""
    options = item.options(**reading)
    sources = read_cues(item.paths[0], *options.source_text)
    targets = read_cues(item.target, *options.target_text)
    drift = Drift()
    evidence = delay_evidence(sources, targets, aligner)
    stretch = drift.add(evidence, list(range(len(targets)))) or drift.finish()
    if stretch is None:
        return
    cue = targets[stretch.start]
    if stretch.rival is None:
        cause = "its cues do not translate what is said at their time"
    else:
        delay = DELAYS[stretch.rival]
        cause = f"its cues come roughly {abs(delay)} s too {'late' if delay > 0 else 'early'}"
    raise refusal(f"from about {cue.time} on, {cause}", item.target, cue.line)
