"""The steps of the search for analogies that the CPU and the GPU have in common.

For one residue: every pair of classes goes through a Bloom filter, and a sum seen before is
flagged in a table. The pairs whose sums are flagged are chained by sum in a hash table. Pairs of
equal sums are then checked against the definition, string by string.
"""

from typing import Any

import numpy as np

from ..util.jit import inner
from .lcs import ONE, distances, same_symbols, swaps_ends

PATTERNS = np.bitwise_or.reduce(
    ONE << np.random.default_rng(0).integers(0, 64, (1024, 5), np.uint64), axis=1
)
"""The bits that a key may set in its word of the Bloom filter."""


def table_size(least: int) -> int:
    return 1 << max(least - 1, 0).bit_length()


@inner
def partners(i: int, residue: int, sums: np.ndarray, buckets: np.ndarray) -> tuple[Any, Any]:
    """The range of classes, from `i` on, whose hashes add up with its own to the residue."""
    bucket = (np.uint64(residue) - sums[i]) & np.uint64(len(buckets) - 2)
    return max(np.int64(buckets[bucket]), i), np.int64(buckets[bucket + ONE])


@inner
def key_of(i: int, j: int, sums: np.ndarray) -> np.uint32:
    """The high half of a pair's sum. The low bits are the residue, and tell nothing."""
    return np.uint32((sums[i] + sums[j]) >> np.uint64(32))


@inner
def place(key: np.uint32, table: np.ndarray) -> np.uint64:
    """Where a key goes in a table whose length is a power of two."""
    return np.uint64(key) & np.uint64(len(table) - 1)


@inner
def pattern(key: np.uint32, patterns: np.ndarray) -> np.uint64:
    return patterns[np.uint64(key) >> np.uint64(22)]


@inner
def flag(key: np.uint32) -> np.uint8:
    """The bit that stands for a repeated key in its place."""
    return np.uint8(ONE << (np.uint64(key) >> np.uint64(29)))


@inner
def has_anagrams(i: int, members: np.ndarray) -> bool:
    """A pair of such classes makes analogies alone: it must pass the filters without a twin."""
    return members[i + 1] - members[i] > 1


@inner
def following(a: int, d: int, second: int, members: np.ndarray) -> tuple[int, Any]:
    """The pair of strings after {a, d} in two classes. Past the last, `a` leaves its class."""
    if d + 1 < members[second + 1]:
        return a, d + 1
    return a + 1, max(a + 1, np.int64(members[second]))


@inner
def check_chain(
    entry: int,
    chains: np.ndarray,
    codes: np.ndarray,
    starts: np.ndarray,
    members: np.ndarray,
    sums: np.ndarray,
    stock: np.ndarray,
    masks: np.ndarray,
    carries: np.ndarray,
    out: np.ndarray,
) -> int:
    """Count the analogies of a pair of classes with itself and with the rest of its chain.

    A row of `chains` is two classes and the next row, or -1. `out` takes as many as it can hold.
    """
    first, second = chains[entry, 0], chains[entry, 1]
    key = sums[first] + sums[second]
    alone = has_anagrams(first, members) and has_anagrams(second, members)
    other = entry if alone else np.int64(chains[entry, 2])
    found = 0
    while other >= 0:
        third, fourth = chains[other, 0], chains[other, 1]
        a, d = np.int64(members[first]), np.int64(members[second])
        while sums[third] + sums[fourth] == key and a < members[first + 1]:
            b, c = np.int64(members[third]), np.int64(members[fourth])
            if other == entry:
                b, c = following(a, d, second, members)
            while b < members[third + 1]:
                if holds_between(a, b, c, d, codes, starts, stock, masks, carries):
                    if found < len(out):
                        out[found, 0], out[found, 1], out[found, 2], out[found, 3] = a, b, c, d
                    found += 1
                b, c = following(b, c, fourth, members)
            a, d = following(a, d, second, members)
        other = np.int64(chains[other, 2])
    return found


@inner
def holds_between(
    i: int,
    j: int,
    k: int,
    m: int,
    codes: np.ndarray,
    starts: np.ndarray,
    stock: np.ndarray,
    masks: np.ndarray,
    carries: np.ndarray,
) -> bool:
    """Whether the strings with these four numbers make an analogy."""
    a, b = codes[starts[i] : starts[i + 1]], codes[starts[j] : starts[j + 1]]
    c, d = codes[starts[k] : starts[k + 1]], codes[starts[m] : starts[m + 1]]
    if swaps_ends(a, b, c, d) or swaps_ends(a, c, b, d):
        return True
    ab, ac = distances(a, b, c, masks, carries)
    db, dc = distances(d, b, c, masks, carries)
    return ab == dc and ac == db and same_symbols(a, b, c, d, stock)
