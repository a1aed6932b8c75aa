"""The memory's running words and their links, searched as a concordance.

Each side is rows of (word, lowest link, highest link), with an EDGE around every entry. Links are
rows of the other side. Phrase pairs are extracted when they are asked for (Callison-Burch, Bannard
and Schroeder 2005), so there is no phrase table to build or to store.
"""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from ...alignment.counts import Floats
from ...alignment.hashing import extend, slot
from ...alignment.text import Ints
from ...util.jit import inner, kernel

EDGE = 0
WORD, LOW, HIGH = range(3)
UNLINKED = -1
BLOCKED = -2
"""A number or placeholder that the other side lacks: no phrase pair may hold it."""

LONGEST = 8
SAMPLE = 150
BEST = 10
FOLLOWED_SHARE, FOLLOWED_COUNT = 0.6, 4
"""A word nearly always follows another if it does in this share of at least so many uses."""
REMEMBERED = 10_000
"""How many phrases' translations are kept at hand."""
MONOTONE, SWAP, APART = range(3)
# The columns of a phrase pair's counts. Two sets of the three orientations follow.
PAIR, SOURCE, TARGET, BEFORE, AFTER, COLUMNS = 0, 1, 2, 3, 6, 9


class Corpus(NamedTuple):
    source: Ints
    target: Ints
    source_order: Ints
    """The rows, sorted by the `LONGEST` words that start there."""
    target_order: Ints


def sort_suffixes(words: Ints) -> Ints:
    ranks, step = words.astype(np.int64), 1
    while step < LONGEST:
        following = np.append(ranks[step:] + 1, np.zeros(min(step, len(ranks)), np.int64))
        ranks = np.unique(ranks << 32 | following, return_inverse=True)[1]
        step *= 2
    return np.argsort(ranks, kind="stable").astype(np.int32)


@inner
def _narrow(side: Ints, order: Ints, low: int, high: int, depth: int, word: int) -> tuple[int, int]:
    """Of sorted suffixes that share `depth` words, return those that go on with `word`."""
    first = _bisect(side, order, low, high, depth, word)
    return first, _bisect(side, order, first, high, depth, word + 1)


@inner
def _bisect(side: Ints, order: Ints, low: int, high: int, depth: int, word: int) -> int:
    while low < high:
        middle = (low + high) // 2
        if side[order[middle] + depth, WORD] < word:
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def project(source: Ints, target: Ints, start: int, end: int) -> tuple[int, int]:
    """Return the target rows that translate these source rows and no others.

    That is (0, 0) if none is linked, and (-1, -1) if no such span exists.
    """
    low, high = len(target), -1
    for i in range(start, end):
        if source[i, LOW] == BLOCKED:
            return -1, -1
        if source[i, LOW] != UNLINKED:
            low, high = min(low, source[i, LOW]), max(high, source[i, HIGH])
    if high < 0:
        return 0, 0
    for j in range(low, high + 1):
        if target[j, LOW] != UNLINKED and (target[j, LOW] < start or target[j, HIGH] >= end):
            return -1, -1
    return low, high + 1


@inner
def unlinked(side: Ints, row: int, step: int) -> int:
    """Count the unlinked rows from this one on."""
    count = 0
    while side[row + count * step, LOW] == UNLINKED:
        count += 1
    return count


@inner
def _orientation(source: Ints, link: int, start: int, end: int, onward: bool) -> int:
    """Where is the source of a neighbouring target word, given the phrase's source rows?"""
    if link == start - 1 - unlinked(source, start - 1, -1):
        return SWAP if onward else MONOTONE
    if link == end + unlinked(source, end, 1):
        return MONOTONE if onward else SWAP
    return APART


class Concordance:
    """Finds phrase pairs, and remembers those of the phrases that were asked for lately."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._translations = lru_cache(REMEMBERED)(partial(_translations, *corpus))

    def find_phrases(self, words: Ints) -> tuple[Ints, Floats]:
        """Return the commonest translations of every span of the words that the memory has.

        Rows of the span's start and end, an example's target start and end and its source start;
        and rows of counts.
        """
        spans = _find_spans(words, self._corpus.source, self._corpus.source_order)
        if not len(spans):
            return np.empty((0, 5), np.int32), np.empty((0, COLUMNS), np.float32)
        found = [self._translations(end - start, *rows) for start, end, *rows in spans.tolist()]
        examples, counts = zip(*found, strict=True)
        places = spans[:, :2].repeat(list(map(len, examples)), axis=0)
        return np.concatenate([places, np.concatenate(examples)], axis=1), np.concatenate(counts)

    def missing_followers(self, words: Ints) -> Ints:
        """Return, for each word, the one that nearly always follows it in the memory, or EDGE.

        That is EDGE too if the memory has the word with the one that follows it here.
        """
        return _missing_followers(words, self._corpus.source, self._corpus.source_order)


@kernel
def _missing_followers(words: Ints, source: Ints, order: Ints) -> Ints:
    followers = np.full(len(words), EDGE, np.int32)
    for i in range(len(words)):
        low, high = _narrow(source, order, 0, len(order), 0, words[i])
        if high - low < FOLLOWED_COUNT:
            continue
        # The suffixes are sorted, so a word that follows most of them follows the middle one.
        usual = source[order[(low + high) // 2] + 1, WORD]
        first, after = _narrow(source, order, low, high, 1, usual)
        own = _narrow(source, order, low, high, 1, words[i + 1] if i + 1 < len(words) else EDGE)
        if after - first >= FOLLOWED_SHARE * (high - low) and own[0] == own[1]:
            followers[i] = usual
    return followers


@kernel
def _find_spans(words: Ints, source: Ints, order: Ints) -> Ints:
    """Return rows of a span's start and end, and the range of sorted suffixes that have it."""
    spans = np.empty((len(words) * LONGEST, 4), np.int32)
    found = 0
    for start in range(len(words)):
        low, high = 0, len(order)
        for end in range(start + 1, min(start + LONGEST, len(words)) + 1):
            low, high = _narrow(source, order, low, high, end - start - 1, words[end - 1])
            if low == high:
                break
            spans[found, 0], spans[found, 1] = start, end
            spans[found, 2], spans[found, 3] = low, high
            found += 1
    return spans[:found]


@kernel
def _translations(
    source: Ints, target: Ints, order: Ints, target_order: Ints, length: int, low: int, high: int
) -> tuple[Ints, Floats]:
    """Return the commonest translations of the phrase that starts these sorted suffixes.

    Rows of an example's target start and end and its source start; and rows of counts.
    """
    sampled, distinct = min(SAMPLE, high - low), 0
    slots = 2048 if sampled > 8 else 128  # each sample gives up to nine translations
    table, numbers = np.full(slots, -1, np.int64), np.empty(slots, np.int64)
    examples, sums = np.empty((9 * sampled, 3), np.int32), np.empty((9 * sampled, COLUMNS))
    for k in range(sampled):
        row = order[low + k * (high - low) // sampled]
        last = row + length
        first, after = project(source, target, row, last)
        if after <= 0:
            continue
        left, right = unlinked(target, first - 1, -1), unlinked(target, after, 1)
        before = _orientation(source, target[first - left - 1, HIGH], row, last, False)
        onward = _orientation(source, target[after + right, LOW], row, last, True)
        left, right = min(left, 2), min(right, 2)
        share = 1 / ((left + 1) * (right + 1))
        for begin in range(first - left, first + 1):
            key = 0
            for j in range(begin, after + right):
                key = extend(key, target[j, WORD])
                if j + 1 < after:
                    continue
                place = slot(table, key)
                if table[place] != key:
                    table[place], numbers[place] = key, distinct
                    examples[distinct, 0], examples[distinct, 1] = begin, j + 1
                    examples[distinct, 2] = row
                    sums[distinct] = 0
                    distinct += 1
                for column in (PAIR, BEFORE + before, AFTER + onward):
                    sums[numbers[place], column] += share
    phrases = np.empty((min(BEST, distinct), 3), np.int32)
    counts = np.empty((len(phrases), COLUMNS), np.float32)
    for rank in range(len(phrases)):
        best = 0
        for i in range(distinct):
            if sums[i, PAIR] > sums[best, PAIR]:
                best = i
        for column in range(3):
            phrases[rank, column] = examples[best, column]
        for column in range(COLUMNS):
            counts[rank, column] = sums[best, column]
        counts[rank, SOURCE] = sampled
        counts[rank, TARGET] = _count(target, target_order, examples[best]) * sampled / (high - low)
        sums[best, PAIR] = -1
    return phrases, counts


@inner
def _count(side: Ints, order: Ints, span: Ints) -> int:
    low, high = 0, len(order)
    for depth in range(min(span[1] - span[0], LONGEST)):
        low, high = _narrow(side, order, low, high, depth, side[span[0] + depth, WORD])
    return high - low
