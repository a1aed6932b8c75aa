"""The kernel that solves a batch of equations."""

import numpy as np

from ..util.jit import kernel
from .factors import MAX_FACTORS, factorise, fill_reach
from .lcs import distances
from .ranking import SLOTS, Shortlist, expect
from .symbols import MAX_SYMBOLS, Terms

EFFORT, MAX_STEPS = 16, 2_000_000
"""An equation gets EFFORT * (|B| + |C|)**2 steps for every eight solutions asked for. Unlike a
clock, a count of steps gives repeatable answers."""
_OUTCLASSED = 1e5
"""The cost of each factor past one more than the fewest that give a solution."""


def solve_terms(terms: Terms, n: int, space: int) -> tuple[Terms, np.ndarray]:
    """Solve equations, three terms each. Return the solutions, and how many each one has.

    The count is -1 where none was found, although B and C have the symbols of A.
    """
    codes, starts = terms
    longest = int((starts[1:] - starts[:-1]).max())
    symbols = int(codes.max(initial=0)) + 1
    best = Shortlist(
        costs=np.empty(n),
        rows=np.arange(n),
        solutions=np.empty((n + 1, 2 * longest), np.uint32),
        expected=np.zeros(SLOTS, np.int16),
        masks=np.zeros(symbols, np.uint64),
        carries=np.empty(2 * longest, np.uint8),
        wanted=np.empty(2, np.int64),
        space=space,
    )
    out = Terms(np.empty(n * len(codes), np.uint32), np.zeros(n * len(starts), np.int64))
    counts = np.zeros(len(starts) // 3, np.int64)
    total = _solve_all(
        *terms,
        np.zeros(symbols, np.int16),
        np.empty((longest + 2, longest + 2), np.int16),
        np.zeros((MAX_FACTORS + 3, 3), np.int64),
        *best,
        *out,
        counts,
    )
    return Terms(out.codes[: out.starts[total]], out.starts[: total + 1]), counts


@kernel(_nrt=False)
def _solve_all(
    codes: np.ndarray,
    starts: np.ndarray,
    stock: np.ndarray,
    reach: np.ndarray,
    blocks: np.ndarray,
    costs: np.ndarray,
    rows: np.ndarray,
    solutions: np.ndarray,
    expected: np.ndarray,
    masks: np.ndarray,
    carries: np.ndarray,
    wanted: np.ndarray,
    space: int,
    out: np.ndarray,
    out_starts: np.ndarray,
    counts: np.ndarray,
) -> int:
    best = Shortlist(costs, rows, solutions, expected, masks, carries, wanted, space)
    total = 0
    for e in range(len(counts)):
        a = codes[starts[3 * e] : starts[3 * e + 1]]
        b = codes[starts[3 * e + 1] : starts[3 * e + 2]]
        c = codes[starts[3 * e + 2] : starts[3 * e + 3]]
        means = codes[starts[3 * e + 1] : starts[3 * e + 3]]
        size = len(means) - len(a)
        for place in range(len(costs)):
            costs[place] = np.inf
        for code in means:
            stock[code] += 1
        possible = size <= MAX_SYMBOLS
        for code in a:
            stock[code] -= 1
            possible &= stock[code] >= 0
        if possible:
            _search(a, b, c, solutions[len(costs)][:size], reach, blocks, best)
        for code in codes[starts[3 * e] : starts[3 * e + 3]]:
            stock[code] = 0
        while counts[e] < len(costs) and costs[counts[e]] < np.inf:
            for i in range(size):
                out[out_starts[total] + i] = solutions[rows[counts[e]], i]
            out_starts[total + 1] = out_starts[total] + size
            total += 1
            counts[e] += 1
        if possible and not counts[e]:
            counts[e] = -1
    return total


@kernel(_nrt=False)
def _search(
    a: np.ndarray,
    b: np.ndarray,
    c: np.ndarray,
    d: np.ndarray,
    reach: np.ndarray,
    blocks: np.ndarray,
    best: Shortlist,
) -> None:
    best.wanted[0], best.wanted[1] = distances(a, b, c, best.masks, best.carries)
    _expect_all(a, b, c, 1, best)
    fill_reach(a, b, c, reach, reach[len(a) + 1])
    steps = EFFORT * max(len(b) + len(c), 16) ** 2 * (1 + len(best.costs) // 8)
    steps = min(steps, MAX_STEPS) if reach[0, 0] >= 0 else 0
    fewest = 0
    for degree in range(2, MAX_FACTORS + 1):
        if best.costs[0] == np.inf:
            fewest = degree
        base = degree + _OUTCLASSED * max(degree - fewest - 1, 0)
        if steps <= 0 or best.costs[len(best.costs) - 1] <= base:
            break
        for first in range(2):
            steps = factorise(a, b, c, d, degree, first, base, reach, blocks, steps, best)
    _expect_all(a, b, c, -1, best)


@kernel(_nrt=False)
def _expect_all(a: np.ndarray, b: np.ndarray, c: np.ndarray, times: int, best: Shortlist) -> None:
    expect(a, -times, best.expected, best.space)
    expect(b, times, best.expected, best.space)
    expect(c, times, best.expected, best.space)
