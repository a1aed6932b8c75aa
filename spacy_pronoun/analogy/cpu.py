"""The search of a range of residues on one core."""

import numpy as np

from ..util.jit import kernel
from .collisions import (
    PATTERNS,
    check_chain,
    flag,
    has_anagrams,
    key_of,
    partners,
    pattern,
    place,
    table_size,
)
from .index import Index

PAIRS = 1 << 17
"""Pairs a residue: their filter then stays in the core's own cache."""


class Searcher:
    """Called with a range of residues, returns how many analogies they have, and which if asked."""

    def __init__(self, index: Index, listing: bool) -> None:
        self.index, self.listing = index, listing
        self.symbols, self.longest = index.symbols, index.longest
        self._spare: list[list[np.ndarray]] = []

    def __call__(self, residues: range) -> tuple[int, np.ndarray]:
        try:  # Jobs hand their arrays on, since threads that ask for fresh pages slow each other.
            *fixed, keys, hits, chains, out = self._spare.pop()
        except IndexError:
            *fixed, keys, hits, chains, out = self._allocate()
        total, found, residue = 0, [], residues.start
        while residue < residues.stop:
            residue, count, pairs, entries, rows = _search(
                *self.index, residue, residues.stop, PATTERNS, *fixed, keys, hits, chains, out
            )
            total += count
            found.append(out[:count].copy())
            keys, hits = _with_room(keys, pairs), _with_room(hits, pairs)
            chains, out = _with_room(chains, entries), _with_room(out, rows)
        self._spare.append([*fixed, keys, hits, chains, out])
        return total, np.concatenate(found)

    def _allocate(self) -> list[np.ndarray]:
        """The arguments of `_search`, from `ends` on."""
        pairs = self.index.pairs
        return [
            np.empty(len(self.index.sums), np.uint32),
            np.empty(table_size(pairs // 5), np.uint64),
            np.empty(table_size(pairs // 2), np.uint8),
            np.empty(table_size(pairs // 24), np.int32),
            np.zeros(self.symbols, np.int32),
            np.zeros(self.symbols, np.uint64),
            np.empty(2 * self.longest, np.uint8),
            np.empty(pairs + pairs // 4, np.uint32),
            np.empty(pairs + pairs // 4, np.uint32),
            np.empty((pairs // 8, 3), np.int32),
            np.empty((pairs // 8 + 1 if self.listing else 0, 4), np.int32),
        ]


def _with_room(array: np.ndarray, rows: int) -> np.ndarray:
    return array if rows <= len(array) else np.empty((2 * rows, *array.shape[1:]), array.dtype)


@kernel(_nrt=False)
def _search(
    codes: np.ndarray,
    starts: np.ndarray,
    members: np.ndarray,
    sums: np.ndarray,
    buckets: np.ndarray,
    first: int,
    stop: int,
    patterns: np.ndarray,
    ends: np.ndarray,
    seen: np.ndarray,
    twice: np.ndarray,
    heads: np.ndarray,
    stock: np.ndarray,
    masks: np.ndarray,
    carries: np.ndarray,
    keys: np.ndarray,
    hits: np.ndarray,
    chains: np.ndarray,
    out: np.ndarray,
) -> tuple[int, int, int, int, int]:
    """Return the residue reached, the count, and the rows that `keys`, `chains` and `out` need."""
    total = 0
    for residue in range(first, stop):
        pairs = _list_keys(residue, members, sums, buckets, keys, ends, twice)
        if pairs > len(keys):
            return residue, total, pairs, 0, 0
        _flag_repeats(keys[:pairs], patterns, seen, twice)
        entries = _chain(residue, sums, buckets, keys[:pairs], hits, ends, twice, chains, heads)
        if entries > len(chains):
            return residue, total, 0, entries, 0
        found = total
        for entry in range(entries):
            found += check_chain(
                entry, chains, codes, starts, members, sums, stock, masks, carries, out[found:]
            )
        if found > len(out) > 0:
            return residue, total, 0, 0, found
        total = found
    return stop, total, 0, 0, 0


@kernel(_nrt=False)
def _list_keys(
    residue: int,
    members: np.ndarray,
    sums: np.ndarray,
    buckets: np.ndarray,
    keys: np.ndarray,
    ends: np.ndarray,
    twice: np.ndarray,
) -> int:
    """Write the keys of all pairs, so that the loops over them are flat, and each class's end."""
    for i in range(len(twice)):
        twice[i] = 0
    size = 0
    for i in range(len(sums)):
        start, stop = partners(i, residue, sums, buckets)
        if start < stop:
            row = keys[size : size + stop - start]
            for j in range(len(row)):
                row[j] = key_of(i, np.uint64(start + j), sums)
            if has_anagrams(i, members):
                for j in range(start, stop):
                    if has_anagrams(j, members):
                        twice[place(key_of(i, j, sums), twice)] |= flag(key_of(i, j, sums))
            size += stop - start
        ends[i] = size
    return size


@kernel(_nrt=False)
def _flag_repeats(
    keys: np.ndarray, patterns: np.ndarray, seen: np.ndarray, twice: np.ndarray
) -> None:
    for i in range(len(seen)):
        seen[i] = 0
    for i in range(len(keys)):
        key = keys[i]
        word, bits = place(key, seen), pattern(key, patterns)
        old = seen[word]
        seen[word] = old | bits
        if not bits & ~old:
            twice[place(key, twice)] |= flag(key)


@kernel(_nrt=False)
def _chain(
    residue: int,
    sums: np.ndarray,
    buckets: np.ndarray,
    keys: np.ndarray,
    hits: np.ndarray,
    ends: np.ndarray,
    twice: np.ndarray,
    chains: np.ndarray,
    heads: np.ndarray,
) -> int:
    """Chain the pairs whose keys are flagged. Return how many there are, even if too many."""
    # Two sieves, coarse and fine, that leave in `hits` the numbers of the pairs. Neither branches.
    passed = np.uint64(0)
    for pair in range(len(keys)):
        hits[passed] = pair
        passed += np.uint64(twice[place(keys[pair], twice)] != 0)
    entries = 0
    for k in hits[:passed]:
        hits[entries] = k
        entries += twice[place(keys[k], twice)] & flag(keys[k]) != 0
    for head in range(len(heads)):
        heads[head] = -1
    i = 0
    for entry in range(min(entries, len(chains))):
        k = hits[entry]
        while ends[i] <= k:
            i += 1
        j = partners(i, residue, sums, buckets)[1] - np.int64(ends[i] - k)
        at = place(keys[k], heads)
        chains[entry, 0], chains[entry, 1], chains[entry, 2] = i, j, heads[at]
        heads[at] = entry
    return entries
