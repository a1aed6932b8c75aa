"""The cost of a candidate solution, and the short list of the cheapest that hold.

A factor costs 1. The rest only orders solutions of about as many factors, and uses nothing but
the three terms, so it favours no language.
"""

from typing import NamedTuple

import numpy as np

from ..util.jit import inner, kernel
from .lcs import distances

NEW_WORD = 7.0
"""For a word that B and C do not supply, divided by 1 + its length: short words seldom inflect."""
NEW_PAIR, NEW_START = 0.25, 0.45
"""For two neighbouring symbols, and for a word's first symbol, that B and C do not supply."""
UNEVEN_END, UNEVEN_MIDDLE = 0.1, 0.7
"""Times log(1 + the difference in length between the two sides of a factor). Stems differ freely,
and lie at an end; a change inside a string keeps its distance from the changes around it."""

SLOTS = 1 << 14
_MIX = np.uint64(0x9E3779B97F4A7C15)


class Shortlist(NamedTuple):
    """The best solutions of one equation so far, and the scratch space to judge another."""

    costs: np.ndarray
    """Ascending; infinite in the places still free."""
    rows: np.ndarray
    """For each place, its row of `solutions`."""
    solutions: np.ndarray
    expected: np.ndarray
    """By hash, how often a word or a pair of symbols is in B and C, less how often in A."""
    masks: np.ndarray
    carries: np.ndarray
    wanted: np.ndarray
    """The distances from A to B and to C."""
    space: int


@inner
def mix(key: np.uint64, code: int) -> np.uint64:
    return (key + np.uint64(code) + np.uint64(1)) * _MIX


@inner
def slot(key: np.uint64) -> np.uint64:
    return key >> np.uint64(50)


@kernel(_nrt=False)
def expect(term: np.ndarray, times: int, expected: np.ndarray, space: int) -> float:
    """Add `times` to the term's words and pairs. Return the cost of those that stay below 1."""
    cost = 0.0
    word, previous, start = _MIX, space, 0
    for i in range(len(term) + 1):
        code = term[i] if i < len(term) else space
        at = slot(mix(mix(np.uint64(0), previous), code))
        expected[at] += times
        cost += (NEW_START if previous == space else NEW_PAIR) * (expected[at] < 1)
        word, previous = mix(word, code), code
        if code == space:
            expected[slot(word)] += times
            if expected[slot(word)] < 1 and i - start < len(term):
                cost += NEW_WORD / (1 + i - start)
            word, start = _MIX, i + 1
    return cost


@kernel(_nrt=False)
def offer(
    a: np.ndarray, b: np.ndarray, c: np.ndarray, d: np.ndarray, cost: float, best: Shortlist
) -> None:
    """List D, which has the right symbols, if it is cheap enough and at the right distances."""
    cost += expect(d, 0, best.expected, best.space)
    place = len(best.costs) - 1
    if cost >= best.costs[place]:
        return
    for listed in range(len(best.costs)):
        if best.costs[listed] == np.inf:
            place = listed
            break
        if _same(d, best.solutions[best.rows[listed]]):
            if cost >= best.costs[listed]:
                return
            place = listed
            break
    if distances(d, c, b, best.masks, best.carries) != (best.wanted[0], best.wanted[1]):
        return
    row = best.rows[place]
    for i in range(len(d)):
        best.solutions[row, i] = d[i]
    while place and best.costs[place - 1] > cost:
        best.costs[place], best.rows[place] = best.costs[place - 1], best.rows[place - 1]
        place -= 1
    best.costs[place], best.rows[place] = cost, row


@inner
def _same(term: np.ndarray, row: np.ndarray) -> bool:
    i = 0
    while i < len(term) and term[i] == row[i]:
        i += 1
    return i == len(term)
