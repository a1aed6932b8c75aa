"""A memory made ready to be searched."""

import unicodedata
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from ...alignment import Aligner
from ...alignment.counts import Floats
from ...alignment.hashing import build_table
from ...alignment.text import Ints, stem
from ...chunks import Marker, MarkerCutter
from .corpus import EDGE, WORD
from .memory import Memory
from .ngrams import Ngrams
from .results import Example
from .tokens import guarded, plain, source_key
from .vocabulary import Side, norms

# The columns of a target word's traits.
LETTERS, GUARDS, OPENS, CAPITAL = range(4)
_BRACKETS = {"Ps": 1, "Pi": 1, "Pe": -1, "Pf": -1}
"""What an opening or closing mark adds to the depth of brackets and quotes, by its category."""

RARE = 4
"""A rare word occurs at most this often."""
ENOUGH_WORDS = 1000
"""With this many source words, the memory shows which runs of letters its language has."""


class Lookup:
    """A memory, with the tables that are quicker to make than to store."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.source = Side(memory.source_words, memory.corpus.source[:, WORD].copy())
        self.target = Side(memory.target_words, memory.corpus.target[:, WORD].copy())
        self._edges = np.flatnonzero(self.source.running == EDGE)
        self.aligner = Aligner(memory.alignment)
        self.ngrams = Ngrams(*build_table(*memory.ngrams, slack=2))
        self.ending_ngrams = Ngrams(*build_table(*memory.ending_ngrams, slack=2))
        self.cutter = MarkerCutter(Marker(*row) for row in memory.markers)
        self.source_numbers = {key: i for i, key in enumerate(self.source.keys)}
        self.target_numbers = {plain(word): i for i, word in enumerate(memory.target_words)}
        self.target_numbers |= {word: i for i, word in enumerate(memory.target_words)}
        self.entries: dict[str, list[int]] = {}
        """The places of the entries that have each source."""
        for entry, source in enumerate(memory.sources):
            self.entries.setdefault(source, []).append(entry)
        self.stems = dict(zip(map(stem, self.source_numbers), memory.stems.tolist(), strict=True))
        self.length_ratio = sum(map(len, memory.targets)) / sum(map(len, memory.sources))
        self.no_stem = len(self.stems)
        self.target_units = self.aligner.units(norms(memory.target_words))
        self.target_traits = self.describe(memory.target_words)
        self.source_counts = np.bincount(self.source.running, minlength=len(self.source.words) + 1)
        """How often each source word occurs, and last an unknown one."""
        self.target_counts = np.bincount(self.target.running, minlength=len(self.target.words))
        is_shared = [source_key(word) in self.source_numbers for word in memory.target_words[1:]]
        self.is_copied_name = np.array([False, *is_shared]) & (self.target_counts <= RARE)
        """For each target word, whether it is rare and is a source word too."""

    @staticmethod
    def describe(tokens: Iterable[str]) -> Floats:
        """Return each token's length, guards, depth of brackets and whether it has a capital."""
        rows = [
            (len(token) + 1, len(guarded(token)), _depth(token), token.istitle())
            for token in map(str.strip, tokens)
        ]
        return np.array(rows, np.float32)

    def stems_of(self, keys: Iterable[str]) -> Ints:
        """Return the distinct stems of some source keys."""
        numbers = (self.stems.get(stem(key), self.no_stem) for key in keys)
        return np.array(list(dict.fromkeys(numbers)), np.int32)

    def example(self, start: int, end: int, first: int, after: int) -> Example:
        """Return the words in these source and target rows of the corpus."""
        entry = int(self._edges.searchsorted(start)) - 1
        source, target = self.source.running, self.target.running
        if source[start - 1] == source[end] == target[first - 1] == target[after] == EDGE:
            return self.whole_example(entry)
        return Example(self.source.text(start, end), self.target.text(first, after), entry)

    def whole_example(self, entry: int) -> Example:
        """Return an entry as it was given."""
        return Example(self.memory.sources[entry], self.memory.targets[entry], entry)

    def is_spelt_oddly(self, key: str) -> bool:
        """Is a third of this word made of runs of letters that no translated source word has?"""
        if len(self.source_numbers) < ENOUGH_WORDS:
            return False
        trigrams = _trigrams(key)
        return 3 * len(trigrams - self._known_trigrams) >= len(trigrams)

    @cached_property
    def _known_trigrams(self) -> set[str]:
        translated = (key for key in self.source_numbers if key not in self.target_numbers)
        return set().union(*map(_trigrams, filter(str.isalpha, translated)))


def _depth(token: str) -> int:
    return _BRACKETS.get(unicodedata.category(token), 0) if len(token) == 1 else 0


def _trigrams(word: str) -> set[str]:
    padded = f" {word} "
    return {padded[i : i + 3] for i in range(len(word))}
