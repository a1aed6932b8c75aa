"""Markers: finding them in a corpus, and cutting at them (Takeya and Lepage, section 2)."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from ..util.words import Numbering, normalize
from .corpus import EDGE, Corpus, Ints
from .cutter import Cutter
from .spelling import closing_quotes, is_closing

Side = Literal["left", "right"]

_QUOTES = ("«", "“", "„", "»", "”")


class Marker(NamedTuple):
    """A word, and the side of it on which a chunk ends. The figures are for information."""

    word: str
    score: float | None
    left_entropy: float | None
    right_entropy: float | None
    side: Side


def find_markers(corpus: Corpus, n_markers: int, formula: int) -> list[Marker]:
    """Return the best markers by the paper's formula 1 or 2, best first."""
    numbering = Numbering()
    norms = np.array([numbering[fold(word)] for word in corpus.words])
    words = list(numbering)
    counts = np.bincount(norms, corpus.counts)
    total = counts.sum() - counts[EDGE] if formula == 1 else 1
    scores = -np.log2(counts / total) / np.array([len(word) or 1 for word in words])
    order = np.lexsort((-counts, -scores if formula == 1 else scores))
    best = order[order != EDGE][:n_markers]

    ranks = np.full(len(words), -1)
    ranks[best] = np.arange(len(best))
    _, after, pair_counts = corpus.bigrams(norms, ranks[norms])
    lefts = _entropies(after, pair_counts)
    before, _, pair_counts = corpus.bigrams(ranks[norms], norms)
    rights = _entropies(before, pair_counts)
    # The paper's text cuts where the entropy is higher; its table and examples, where it is lower.
    markers = []
    for i, left, right in zip(best, lefts.round(9), rights.round(9), strict=True):
        side: Side = "left" if left < right and not is_closing(words[i]) else "right"
        markers.append(Marker(words[i], _round(scores[i]), _round(left), _round(right), side))
    return markers


def fold(word: str) -> str:
    """Normalise a word, but keep opening and closing quotes apart: they cut on different sides."""
    if word.isascii():
        return word.lower()
    return word if word in _QUOTES else normalize(word)


def _entropies(groups: Ints, counts: Ints) -> np.ndarray:
    shares = counts / np.bincount(groups, counts)[groups]
    return np.bincount(groups, -shares * np.log2(shares))


def _round(value: float) -> float:
    return round(float(value), 2) + 0.0


class MarkerCutter(Cutter):
    """Cuts beside each marker, but so that every chunk has a word that is not one.

    markers: The markers, of which only the word and the side count.
    attach_closing: Keep closing punctuation with the words before it, whatever the markers say.
        The paper has no such rule.

    >>> cutter = MarkerCutter([Marker("of", None, None, None, "right")])
    >>> cutter.chunks("[ the keys of ] old houses".split())
    ['[ the keys of ]', 'old houses']
    """

    # The letters are l and r for markers that cut left and right, c for closing punctuation that
    # is no marker, and w for any other word. Between two stretches of w, the cut comes after the
    # last r or c or, without one, before the first marker. A sentence may have no w at all.
    pattern = re.compile(r"[lrc]*+w[wc]*+(?:[lrc]*+$|[lrc]*[rc])?|[lrc]+")

    def __init__(self, markers: Iterable[Marker], *, attach_closing: bool = True) -> None:
        super().__init__()
        self._attach_closing = attach_closing
        self._sides = {fold(marker.word): marker.side[0] for marker in markers}
        # A table learned on plain typography serves for fine typography too.
        if '"' in self._sides:
            self._sides = dict(zip(_QUOTES, "lllrr", strict=True)) | self._sides
        if "-" in self._sides:
            self._sides = dict.fromkeys("–—", self._sides["-"]) | self._sides

    def code(self, word: str) -> str:
        side = self._sides.get(fold(word))
        if self._attach_closing and is_closing(word):
            return "r" if side else "c"
        return side or "w"

    def quote_code(self, code: str, opens: bool) -> str:
        if code == "w":
            return "w" if opens else "c"
        return "l" if opens else "r"

    def sentence_codes(self, words: Sequence[str]) -> str:
        codes = super().sentence_codes(words)
        for i in closing_quotes(words) if self._attach_closing else ():
            codes = codes[:i] + self.quote_code(codes[i], opens=False) + codes[i + 1 :]
        return codes
