"""Follows the evidence along a file, and finds where its two sides part.

A tally goes up for each segment that a rival pairing fits better, and down for each that its own
pairing fits best, but never below 0 (Page 1954, "Continuous Inspection Schemes"). No one segment
can move it far, so a free translation is soon forgotten, while a shift adds up.
"""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from .evidence import Evidence

_CLEAR = 10.0
"""A difference of so many nats is a clear one. It moves the tally by 1, and a larger no further."""
_DOUBT = 0.15
"""What each segment takes off the tally, so that faint evidence never adds up."""
_PARTED = 10.0
"""The tally at which the sides have parted. A shift reaches it in 12 segments or so."""
_PARTED_THROUGHOUT = 4.5
"""The same for a short file, if the tally has run from its first segments to its last."""
_FIRST_SEGMENTS = 2
_MIN_AGREEING = 3
"""So many segments must clearly prefer one rival, before it is named as the cause."""


@dataclass
class Stretch:
    """Segments in a row that seem to be wrongly paired."""

    start: int
    """Its first segment's place in the file."""
    is_at_start: bool
    length: int = 0
    tally: float = 0
    votes: Counter[int] = field(default_factory=Counter)
    """For each rival, how many segments clearly fit it best."""

    @property
    def rival(self) -> int | None:
        """The rival that explains the stretch, if one does."""
        rival, votes = max(self.votes.items(), key=lambda item: item[1], default=(None, 0))
        agreed = votes >= _MIN_AGREEING and votes > 0.75 * self.votes.total()
        return rival if agreed and votes >= self.length / 4 else None


class Drift:
    """Takes the evidence for one file's segments, in order."""

    def __init__(self) -> None:
        self.brief: Stretch | None = None
        """The first stretch that was shifted, but soon came right again."""
        self._open: Stretch | None = None
        self._seen = 0

    def add(self, evidence: Evidence, places: list[int]) -> Stretch | None:
        """Take the next segments. Return the stretch in which the sides have parted, if any."""
        runner_up, best = np.sort(evidence, axis=1)[:, -2:].T
        steps = np.clip(best / _CLEAR, -1, 1) - _DOUBT
        is_clear = best - np.maximum(runner_up, 0) > _CLEAR
        rows = zip(places, steps.tolist(), is_clear, evidence.argmax(axis=1).tolist(), strict=True)
        for place, step, clear, rival in rows:
            self._seen += 1
            if self._open is None and step <= 0:
                continue
            stretch = self._open = self._open or Stretch(place, self._seen <= _FIRST_SEGMENTS)
            stretch.length += 1
            stretch.tally += step
            if clear:
                stretch.votes[rival] += 1
            if stretch.tally >= _PARTED:
                return stretch
            if stretch.tally <= 0:
                self._close()
        return None

    def skip(self) -> None:
        """Take note that some segments are passed over."""
        self._seen += _FIRST_SEGMENTS
        self._close()

    def _close(self) -> None:
        if self._open and self._open.rival is not None:
            self.brief = self.brief or self._open
        self._open = None

    def finish(self) -> Stretch | None:
        """Return the stretch that is still open at the file's end, if it is convincing."""
        stretch = self._open
        if stretch is None:
            return None
        throughout = stretch.is_at_start and stretch.tally >= _PARTED_THROUGHOUT
        return stretch if throughout or stretch.rival is not None else None
