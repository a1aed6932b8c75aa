"""A memory made ready to be searched."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np

from ...alignment import Aligner
from ...alignment.counts import Floats, Keys
from ...alignment.hashing import build_table
from ...alignment.text import Ints, stem
from ...chunks import Marker, MarkerCutter
from .agreement import text_keys
from .borrowed import Translations
from .corpus import BLOCKED, EDGE, LOW, WORD, Concordance
from .identifiers import Identifiers
from .marking import TAG_START, WORD_START
from .memory import Memory
from .ngrams import Ngrams
from .results import Example
from .tokens import guarded, is_variable, plain, shape, source_key
from .vocabulary import Side, norms

# The columns of a target word's traits.
LETTERS, GUARDS, OPENS, CAPITAL, MARKS, BRACKETS, SPACES = range(7)
_BRACKETS = {"Ps": 1, "Pi": 1, "Pe": -1, "Pf": -1}
"""What an opening or closing mark adds to the depth of brackets and quotes, by its category."""

RARE = 4
"""A rare word occurs at most this often."""


class Lookup:
    """A memory, with the tables that are quicker to make than to store."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.source = Side(memory.source_words, memory.corpus.source[:, WORD].copy())
        self.target = Side(memory.target_words, memory.corpus.target[:, WORD].copy())
        self._edges = np.flatnonzero(self.source.running == EDGE)
        self.concordance = Concordance(memory.corpus)
        self.aligner = Aligner(memory.alignment)
        self.ngrams = Ngrams(*build_table(*memory.ngrams, slack=2))
        self.ending_ngrams = Ngrams(*build_table(*memory.ending_ngrams, slack=2))
        self.cutter = MarkerCutter(Marker(*row) for row in memory.markers)
        self.translations = Translations(memory, self.source, self.target)
        self.identifiers = Identifiers(memory)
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
        self.source_units = self.aligner.units(norms(memory.source_words))
        self.target_units = self.aligner.units(norms(memory.target_words))
        self.target_traits = self.describe(memory.target_words)
        self.source_counts = np.bincount(self.source.running, minlength=len(self.source.words) + 1)
        """How often each source word occurs, and last an unknown one."""
        self.target_counts = np.bincount(self.target.running, minlength=len(self.target.words))
        self.source_unlinked = _unlinked_shares(memory.corpus.source, self.source_counts)
        """For each source word, the share of its uses that have no link."""
        self.target_unlinked = _unlinked_shares(memory.corpus.target, self.target_counts)
        self.target_keys = np.sort(text_keys(self.target.running, self.target.entry_spans))
        """The hashes of the entries' translations."""
        is_shared = [source_key(word) in self.source_numbers for word in memory.target_words[1:]]
        self.is_copied_name = np.array([False, *is_shared]) & (self.target_counts <= RARE)
        """For each target word, whether it is rare and is a source word too."""

    @cached_property
    def entries_in_context(self) -> dict[tuple[str, bytes], int]:
        """An entry for each context and row of source words. Those without one are left out."""
        edges, running = self._edges.tolist(), self.source.running
        return {
            (context, running[edges[entry] + 1 : edges[entry + 1]].tobytes()): entry
            for entry, context in enumerate(self.memory.contexts)
            if context
        }

    @cached_property
    def placeholders(self) -> list[str]:
        """The sources' common placeholders, the commonest first."""
        common = np.argsort(-self.source_counts, kind="stable")[: sum(self.source_counts > RARE)]
        return list(filter(is_variable, (self.source.words[word] for word in common)))

    @cached_property
    def rewritten_code(self) -> dict[str, float]:
        """By its `shape`, the share of what looked like code that the translators did not copy."""
        source = self.memory.corpus.source
        blocked = np.bincount(source[:, WORD], source[:, LOW] == BLOCKED)
        totals: defaultdict[str, np.ndarray] = defaultdict(lambda: np.array([0.0, 2.0]))
        for word, token in enumerate(self.source.words):
            if token.startswith(WORD_START):
                totals[shape(token)] += blocked[word], self.source_counts[word]
        return {kind: float(lost / count) for kind, (lost, count) in totals.items()}

    @staticmethod
    def describe(tokens: Iterable[str]) -> Floats:
        """Return each token's traits."""
        return np.array(list(map(_traits, tokens)), np.float32)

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


@lru_cache(maxsize=1 << 12)
def _traits(token: str) -> tuple[int, ...]:
    text = token.strip()
    if text.isalpha():
        return len(text) + 1, 0, 0, text.istitle(), 0, 0, 0
    is_mark = not any(map(str.isalnum, text))
    depth = _BRACKETS.get(unicodedata.category(text), 0) if len(text) == 1 else 0
    # Languages differ in the space before a colon, but a tag has its spaces everywhere.
    is_tag = text.startswith(TAG_START)
    spaces = (token[-1:].isspace() and depth <= 0) + (is_tag and token[0].isspace())
    is_bracket = text in ("(", "[", "{")
    return len(text) + 1, len(guarded(text)), depth, text.istitle(), is_mark, is_bracket, spaces


def _unlinked_shares(rows: Ints, counts: Keys) -> Floats:
    unlinked = np.bincount(rows[:, WORD], rows[:, LOW] < 0, len(counts))
    return ((unlinked + 0.2) / (counts + 2)).astype(np.float32)
