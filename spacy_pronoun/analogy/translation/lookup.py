"""A memory made ready to be searched."""

from collections.abc import Iterable

import numpy as np

from ...alignment import Aligner
from ...alignment.hashing import build_table
from ...alignment.text import Ints, stem
from ...chunks import Marker, MarkerCutter
from .corpus import EDGE, WORD
from .memory import Memory
from .ngrams import Ngrams
from .results import Example
from .tokens import plain
from .vocabulary import Side, norms


class Lookup:
    """A memory, with the tables that are quicker to make than to store."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.source = Side(memory.source_words, memory.corpus.source[:, WORD])
        self.target = Side(memory.target_words, memory.corpus.target[:, WORD])
        self._edges = np.flatnonzero(self.source.running == EDGE)
        self.aligner = Aligner(memory.alignment)
        self.ngrams = Ngrams(*build_table(*memory.ngrams, slack=2))
        self.ending_ngrams = Ngrams(*build_table(*memory.ending_ngrams, slack=2))
        self.cutter = MarkerCutter(Marker(*row) for row in memory.markers)
        self.source_numbers = {key: i for i, key in enumerate(self.source.keys)}
        self.target_numbers = {plain(word): i for i, word in enumerate(memory.target_words)}
        self.target_numbers |= {word: i for i, word in enumerate(memory.target_words)}
        self.entries = {source: i for i, source in enumerate(memory.sources)}
        self.stems = dict(zip(map(stem, self.source_numbers), memory.stems.tolist(), strict=True))
        self.length_ratio = sum(map(len, memory.targets)) / sum(map(len, memory.sources))
        self.no_stem = len(self.stems)
        self.target_units = self.aligner.units(norms(memory.target_words))

    def stems_of(self, keys: Iterable[str]) -> Ints:
        numbers = (self.stems.get(stem(key), self.no_stem) for key in keys)
        return np.array(list(dict.fromkeys(numbers)), np.int32)

    def example(self, start: int, end: int, first: int, after: int) -> Example:
        """Return the words in these source and target rows of the corpus."""
        memory = self.memory
        entry = int(self._edges.searchsorted(start)) - 1
        source, target = self.source.running, self.target.running
        if source[start - 1] == source[end] == target[first - 1] == target[after] == EDGE:
            return Example(memory.sources[entry], memory.targets[entry], entry)
        return Example(self.source.text(start, end), self.target.text(first, after), entry)
