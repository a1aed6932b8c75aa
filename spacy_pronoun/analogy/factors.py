"""Candidate solutions by factorisation (Stroppa and Yvon 2005), fewest factors first.

A is cut into blocks, some perhaps empty, that are found by turns in B and in C. While a block is
read in one of the two, D copies what the other has between its own blocks.
"""

import numpy as np

from ..util.jit import inner, kernel
from .ranking import UNEVEN_END, UNEVEN_MIDDLE, Shortlist, offer
from .symbols import MAX_SYMBOLS

MAX_FACTORS = 24
_LOGS = np.log1p(np.arange(MAX_SYMBOLS + 1))


@kernel(_nrt=False)
def fill_reach(
    a: np.ndarray, b: np.ndarray, c: np.ndarray, reach: np.ndarray, before: np.ndarray
) -> None:
    """Set `reach[i, j]` to the last k at which `b[j:]` and `c[k:]` still hold `a[i:]`, or -1."""
    for j in range(len(b) + 1):
        reach[len(a), j] = len(c)
    for i in range(len(a) - 1, -1, -1):
        last = before[0] = before[1] = -1  # before[k + 1]: the last a[i] in c[:k]
        for k in range(len(c)):
            last = k if c[k] == a[i] else last
            before[k + 2] = last
        far = -1
        for j in range(len(b), -1, -1):
            far = max(far, before[reach[i + 1, j] + 1])
            if j < len(b) and b[j] == a[i]:
                far = max(far, reach[i + 1, j + 1])
            reach[i, j] = far


@kernel(_nrt=False)
def factorise(
    a: np.ndarray,
    b: np.ndarray,
    c: np.ndarray,
    d: np.ndarray,
    degree: int,
    first: int,
    base: float,
    reach: np.ndarray,
    blocks: np.ndarray,
    steps: int,
    best: Shortlist,
) -> int:
    """Offer each factorisation of this degree that starts in B (`first` 0) or C (1).

    Row `level + 2` of `blocks` is where a block starts and ends in its term, and ends in A.
    `base` is the cost of so many factors. Return how many of `steps` are left.
    """
    final = c if (first + degree - 1) & 1 else b
    tail = 0
    while tail < min(len(a), len(final)) and a[len(a) - 1 - tail] == final[len(final) - 1 - tail]:
        tail += 1
    level, fresh = 0, True
    while level >= 0 and steps > 0:
        steps -= 1
        in_c = (first + level) & 1
        own = c if in_c else b
        done, other_end = blocks[level + 1, 2], blocks[level + 1, 1]
        start, end, i = blocks[level + 2, 0], blocks[level + 2, 1], blocks[level + 2, 2]
        if fresh:
            start = end = blocks[level, 1]
            i, fresh = done, False
        elif i < len(a) and end < len(own) and a[i] == own[end]:
            end, i = end + 1, i + 1
        else:
            start = end = start + 1
            i = done
            if (
                not level
                or start > len(own)
                or not _reaches(reach, i, in_c, end, other_end)
                or (level > 1 and _could_grow(a, own, blocks, level))
            ):
                level -= 1
                continue
        blocks[level + 2, 0], blocks[level + 2, 1], blocks[level + 2, 2] = start, end, i
        if level > 1 and start == blocks[level, 1] and done == blocks[level, 2]:
            continue  # the factor before is empty: seen at a lower degree
        if level < degree - 2:
            if _reaches(reach, i, in_c, end, other_end):
                level, fresh = level + 1, True
        elif len(a) - i <= min(tail, len(final) - other_end):
            gap = len(final) - other_end - len(a) + i
            if gap and level and _could_grow(a, final, blocks, level + 1):
                continue
            blocks[degree + 1, 0], blocks[degree + 1, 1] = other_end + gap, len(final)
            blocks[degree + 2, 0] = len(own)
            steps -= degree
            cost = base + _unevenness(degree, blocks)
            if cost < best.costs[len(best.costs) - 1]:
                steps -= len(d) * (1 + len(d) // 128) + len(best.costs) // 8
                _write(b, c, d, degree, first, blocks)
                offer(a, b, c, d, cost, best)
    return steps


@inner
def _reaches(reach: np.ndarray, i: int, in_c: int, own: int, other: int) -> bool:
    return reach[i, other] >= own if in_c else reach[i, own] >= other


@inner
def _could_grow(a: np.ndarray, own: np.ndarray, blocks: np.ndarray, level: int) -> bool:
    """Could the block before last take the last one's first symbol? Given a gap after it, that
    spells the same D at the same cost, so only the longer block need be tried."""
    i = blocks[level, 2]
    return i < blocks[level + 1, 2] and own[blocks[level, 1]] == a[i]


@inner
def _write(
    b: np.ndarray, c: np.ndarray, d: np.ndarray, degree: int, first: int, blocks: np.ndarray
) -> None:
    """Copy the gaps between the blocks to D."""
    size = 0
    for level in range(degree):
        other = b if (first + level) & 1 else c
        for i in range(blocks[level + 1, 1], blocks[level + 3, 0]):
            d[size] = other[i]
            size += 1


@inner
def _unevenness(degree: int, blocks: np.ndarray) -> float:
    cost = 0.0
    for level in range(degree):
        gap = blocks[level + 3, 0] - blocks[level + 1, 1]
        weight = UNEVEN_MIDDLE if 0 < level < degree - 1 else UNEVEN_END
        cost += weight * _LOGS[abs(gap - blocks[level + 2, 1] + blocks[level + 2, 0])]
    return cost
