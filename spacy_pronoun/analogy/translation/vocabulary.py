"""The words of a memory's entries, numbered."""

from array import array
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...alignment.text import Ints
from ...util.words import Numbering, normalize
from .corpus import EDGE
from .marking import mark, unmark
from .tokens import join, plain, source_key, split

COMMON_SHARE, COMMON_COUNT = 1 / 3000, 10
"""A word that has more than this share of the text, and this count, is a class of its own."""
ENOUGH_TEXT = 1000
"""In fewer running words than this, words that end alike do so by chance, and each stands alone."""
NOUN_CAPITALS = 0.35
"""If this share of the distinct words within entries has a capital, nouns must have one."""


class Side(NamedTuple):
    words: list[str]
    running: Ints
    """The numbers of the running words, with an EDGE around every entry."""

    @property
    def edges(self) -> list[int]:
        return np.flatnonzero(self.running == EDGE).tolist()

    @property
    def entry_spans(self) -> Ints:
        """Each entry's first row and the row after it."""
        edges = np.flatnonzero(self.running == EDGE).astype(np.int32)
        return np.column_stack([edges[:-1] + 1, edges[1:]])

    @property
    def keys(self) -> list[str]:
        """The forms under which a source's words are looked up."""
        return [source_key(word) for word in self.words]

    def text(self, start: int, end: int) -> str:
        """Return some running words as a user should see them."""
        return unmark(join(self.words[word] for word in self.running[start:end].tolist())).strip()

    def entries(self, words: list[str]) -> Iterable[list[str]]:
        """Yield each entry, spelt from a list that parallels `self.words`."""
        running = np.array(words, object)[self.running]
        return (running[start + 1 : end].tolist() for start, end in pairwise(self.edges))


def norms(words: Iterable[str]) -> list[str]:
    """Return tokens as the aligner knows them."""
    return [normalize(word.strip()) for word in words]


def number_entries(sources: list[str], targets: list[str]) -> tuple[Side, Side]:
    """Mark the entries' markup, cut them into tokens, and number those."""
    marked = [mark(source) for source in sources]
    marked_targets = [mark(text, own).text for text, own in zip(targets, marked, strict=True)]
    return _number_source([own.text for own in marked]), _number_target(marked_targets, sources)


def _number_source(texts: list[str]) -> Side:
    side = _number(texts)
    return _merge(side, [source_key(word) for word in side.words])


def _number_target(texts: list[str], sources: list[str]) -> Side:
    """An entry's first word loses its capital, unless it has one elsewhere or in the source."""
    words, running = _number(texts)
    numbers = Numbering(zip(words, range(len(words)), strict=True))
    firsts = np.flatnonzero(running[:-1] == EDGE) + 1
    inner = Counter(
        dict(zip(words, np.bincount(np.delete(running, firsts)).tolist(), strict=False))
    )
    seen_inside = [word for word, count in inner.items() if count and word.isalpha()]
    capitals_are_usual = sum(map(str.istitle, seen_inside)) > NOUN_CAPITALS * len(seen_inside)
    for row, source in zip(firsts.tolist(), sources, strict=True):
        word = words[running[row]]
        lower = word[0].lower() + word[1:]
        is_name = inner[word] > inner[lower] or (
            not inner[lower] and (capitals_are_usual or word in source)
        )
        if lower.islower() and not is_name:
            running[row] = numbers[lower]
    return _merge(Side(list(numbers), running), [plain(word) for word in numbers])


def number_endings(side: Side) -> Ints:
    """Class the words by their last letters, which show agreement. Common ones stand alone."""
    counts = np.bincount(side.running, minlength=len(side.words))
    least = max(len(side.running) * COMMON_SHARE, COMMON_COUNT)
    common = ((counts > least) | (len(side.running) < ENOUGH_TEXT)).tolist()
    numbers = Numbering({"": EDGE})
    classes = (
        word if alone else word[-2:] + "-" * word.islower()
        for word, alone in zip(side.words, common, strict=True)
    )
    return np.array([numbers[name] for name in classes], np.int32)


def _number(texts: list[str]) -> Side:
    numbers = Numbering({"": EDGE})
    running = array("i", [EDGE])
    for text in texts:
        running.extend(map(numbers.__getitem__, split(text.strip())))
        running.append(EDGE)
    return Side(list(numbers), np.array(running, np.int32))


def _merge(side: Side, keys: list[str]) -> Side:
    """Give one number to the words with one key, spelt as they mostly are inside an entry."""
    numbers = Numbering()
    renumber = np.array([numbers[key] for key in keys], np.int32)
    words = list(numbers)
    # An entry's first word counts for little, since its capital says nothing.
    counts = np.bincount(side.running[1:], np.where(side.running[:-1] == EDGE, 0.001, 1))
    for word in counts.argsort(kind="stable").tolist():
        words[renumber[word]] = side.words[word]
    return Side(words, renumber[side.running])
