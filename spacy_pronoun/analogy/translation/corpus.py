"""The memory's running words and their links, searched as a concordance.

Each side is rows of (word, lowest link, highest link), with an EDGE around every entry. Links are
rows of the other side. Phrase pairs are extracted when they are asked for (Callison-Burch, Bannard
and Schroeder 2005), so there is no phrase table to build or to store.
"""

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


@kernel
def find_phrases(words: Ints, corpus: Corpus) -> tuple[Ints, Floats]:
    """Return the commonest translations of every span of the words that the memory has.

    Rows of the span's start and end, an example's target start and end and its source start; and
    rows of counts.
    """
    source, target, order = corpus.source, corpus.target, corpus.source_order
    phrases = np.empty((len(words) * LONGEST * BEST, 5), np.int32)
    counts = np.empty((len(phrases), COLUMNS), np.float32)
    table, numbers = np.empty(2048, np.int64), np.empty(2048, np.int64)
    examples, sums = np.empty((9 * SAMPLE, 3), np.int32), np.empty((9 * SAMPLE, COLUMNS))
    found = 0
    for start in range(len(words)):
        low, high = 0, len(order)
        for end in range(start + 1, min(start + LONGEST, len(words)) + 1):
            low, high = _narrow(source, order, low, high, end - start - 1, words[end - 1])
            if low == high:
                break
            table[:] = -1
            sampled, distinct = min(SAMPLE, high - low), 0
            for k in range(sampled):
                row = order[low + k * (high - low) // sampled]
                last = row + end - start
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
            for _ in range(min(BEST, distinct)):
                best = 0
                for i in range(distinct):
                    if sums[i, PAIR] > sums[best, PAIR]:
                        best = i
                phrases[found, 0], phrases[found, 1] = start, end
                for column in range(3):
                    phrases[found, 2 + column] = examples[best, column]
                for column in range(COLUMNS):
                    counts[found, column] = sums[best, column]
                counts[found, SOURCE] = sampled
                occurrences = _count(target, corpus.target_order, examples[best])
                counts[found, TARGET] = occurrences * sampled / (high - low)
                sums[best, PAIR] = -1
                found += 1
    return phrases[:found], counts[:found]


@inner
def _count(side: Ints, order: Ints, span: Ints) -> int:
    low, high = 0, len(order)
    for depth in range(min(span[1] - span[0], LONGEST)):
        low, high = _narrow(side, order, low, high, depth, side[span[0] + depth, WORD])
    return high - low
