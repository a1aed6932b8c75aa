"""An input's near matches, whose translations show which words fit its subject."""

import numpy as np

from ...alignment.counts import Floats
from ...alignment.text import Ints
from .agreement import shared_ngrams
from .bank import Bank
from .query import Query

SHARPNESS = 6
"""A near match's say grows with this power of its likeness to the input."""


class Neighbours:
    """The `n` strings of a bank that are nearest to a query."""

    def __init__(self, query: Query, bank: Bank, n: int) -> None:
        self.numbers, likeness = bank.scored_near(query.lookup.stems_of(query.keys), n)
        self.nearest = float(likeness.max(initial=0))
        """The likeness of the nearest, from 0 to 1."""
        # Each has its first and its last translation heard, which are the same for most.
        rows = np.concatenate([bank.starts[self.numbers], bank.starts[self.numbers + 1] - 1])
        weights = np.tile(likeness**SHARPNESS, 2)
        self._weights = weights / (weights.sum() or 1)
        self._spans = bank.places[rows, 2:].copy()
        self._words = query.lookup.target.running

    def shared_ngrams(self, words: Ints, spans: Ints) -> Floats:
        """Count how far the n-grams of some spans of target words are in their translations."""
        return shared_ngrams(words, spans, self._words, self._spans, self._weights)
