"""One input as the memory sees it, and the candidates that are found for it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...alignment import Aligner
from ...alignment.counts import Floats
from ...alignment.hashing import build_table
from ...alignment.text import Ints, Numbering, stem
from ...chunks import Marker, MarkerCutter
from .corpus import EDGE, WORD
from .memory import Memory
from .ngrams import Ngrams
from .results import METHODS, Example, Method
from .tokens import join, needs_translation, plain, source_key, split
from .vocabulary import Side, norms

Words = tuple[int, ...]
"""Target tokens by their numbers."""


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


class Query:
    def __init__(self, lookup: Lookup, text: str) -> None:
        self.lookup = lookup
        self.text = text
        self.tokens = split(text)
        self.keys = [source_key(token) for token in self.tokens]
        unknown = len(lookup.source_numbers)
        self.words = np.array([lookup.source_numbers.get(k, unknown) for k in self.keys], np.int32)
        self.translatable = [i for i, key in enumerate(self.keys) if needs_translation(key)]
        self._new = Numbering()

    def number(self, tokens: Iterable[str]) -> Words:
        """Number target tokens. Those that the memory lacks come after its own."""
        known, size = self.lookup.target_numbers, len(self.lookup.target_units)
        return tuple([known.get(token) or size + self._new[token] for token in tokens])

    def spell(self, words: Words) -> str:
        known, new = self.lookup.memory.target_words, list(self._new)
        return join([known[w] if w < len(known) else new[w - len(known)] for w in words])

    def lexical_weights(self, words: Ints, windows: Ints) -> Floats:
        """Weigh spans of the input against spans of these target words."""
        aligner, known = self.lookup.aligner, self.lookup.target_units
        own = aligner.units(norms([*self.keys, *self._new]))
        units = known.take(words, axis=0, mode="clip")
        new = words >= len(known)
        units[new] = own[words[new] - len(known) + len(self.keys)]
        return aligner.lexical_weights(own, units, windows)


def end_to_end(rows: Sequence[Words], offset: int = 0) -> tuple[Ints, Ints]:
    """Return the words of all the rows, and each row's span."""
    lengths = np.array([len(row) for row in rows], np.int32)
    ends = lengths.cumsum(dtype=np.int32) + offset
    words = np.fromiter(chain.from_iterable(rows), np.int32)
    return words, np.column_stack([ends - lengths, ends])
