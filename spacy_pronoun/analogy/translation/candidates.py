"""The translations that are found for one input, and what speaks for each."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...alignment.text import Ints
from .results import METHODS, Method

Words = tuple[int, ...]
"""Target tokens by their numbers."""
Place = Sequence[int]
"""The source rows and target rows of an example."""
Path = Sequence[int]
"""Pieces in the target's order."""


class Evidence(NamedTuple):
    places: Sequence[Place] = ()
    path: Path = ()
    uncovered: Sequence[int] = ()
    """The input words that are left untranslated."""


@dataclass(slots=True)
class Candidate:
    """What speaks for one translation."""

    evidence: dict[Method, Evidence] = field(default_factory=dict)
    support: dict[str, float] = field(default_factory=dict)
    """Features that the methods give it, such as votes."""

    @property
    def method(self) -> Method:
        """The first of `METHODS` that found it."""
        return min(self.evidence, key=METHODS.index)

    def add(self, name: str, value: float = 1) -> None:
        self.support[name] = self.support.get(name, 0) + value

    def best(self, name: str, value: float) -> None:
        self.support[name] = max(self.support.get(name, 0), value)


class Candidates(dict[Words, Candidate]):
    def found(self, words: Words, method: Method, evidence: Evidence) -> Candidate:
        """Return the candidate. Each method reports its best evidence first."""
        candidate = self.get(words) or self.setdefault(words, Candidate())
        candidate.evidence.setdefault(method, evidence)
        return candidate


def end_to_end(rows: Sequence[Words], offset: int = 0) -> tuple[Ints, Ints]:
    """Return the words of all the rows, and each row's span."""
    lengths = np.array([len(row) for row in rows], np.int32)
    ends = lengths.cumsum(dtype=np.int32) + offset
    words = np.fromiter(chain.from_iterable(rows), np.int32)
    return words, np.column_stack([ends - lengths, ends])
