"""Kernels that describe pairs of strings, and sort them into clusters."""

import numpy as np

from ..util.jit import inner, kernel
from .collisions import holds_between
from .lcs import common_prefix, common_suffix, distances
from .ranking import mix

STEM_SYMBOLS = 3
"""Two strings that start with this many symbols in common may be forms of one word."""


@kernel(_nrt=False)
def related_pairs(
    analogies: np.ndarray,
    codes: np.ndarray,
    starts: np.ndarray,
    masks: np.ndarray,
    carries: np.ndarray,
    recent: np.ndarray,
    out: np.ndarray,
) -> int:
    """Write the pairs that may be two forms of one word, packed, and return how many there are.

    An analogy has two readings, walk : walked :: jump : jumped and walk : jump :: walked : jumped.
    A list has few pairs of the first kind and millions of the second. A reading is kept if its
    pairs share a stem or, failing that for both, if its pairs are the closer ones.

    `recent` remembers some of the pairs written so far, which spares most repeats.
    """
    size = 0
    for row in range(len(analogies)):
        i, j, k, m = analogies[row, 0], analogies[row, 1], analogies[row, 2], analogies[row, 3]
        a, b = codes[starts[i] : starts[i + 1]], codes[starts[j] : starts[j + 1]]
        c, d = codes[starts[k] : starts[k + 1]], codes[starts[m] : starts[m + 1]]
        across = _share_a_stem(a, b) and _share_a_stem(c, d)
        down = _share_a_stem(a, c) and _share_a_stem(b, d)
        if not (across or down):
            to_b, to_c = distances(a, b, c, masks, carries)
            across, down = to_b <= to_c, to_c <= to_b
        if across:
            size = _write_pair(k, m, recent, out, _write_pair(i, j, recent, out, size))
        if down:
            size = _write_pair(j, m, recent, out, _write_pair(i, k, recent, out, size))
    return size


@inner
def _share_a_stem(a: np.ndarray, b: np.ndarray) -> bool:
    shorter = min(len(a), len(b))
    prefix = common_prefix(a, b, shorter)
    return prefix >= STEM_SYMBOLS or 2 * (prefix + common_suffix(a, b, shorter)) > shorter


@inner
def _write_pair(i: int, j: int, recent: np.ndarray, out: np.ndarray, size: int) -> int:
    packed = np.int64(min(i, j)) << 32 | np.int64(max(i, j))
    place = (mix(np.uint64(0), packed) >> np.uint64(32)) & np.uint64(len(recent) - 1)
    if recent[place] == packed:
        return size
    recent[place] = out[size] = packed
    return size + 1


@kernel
def describe(
    pairs: np.ndarray, keys: np.ndarray, codes: np.ndarray, starts: np.ndarray
) -> np.ndarray:
    """Turn each pair so that all pairs of one ratio point the same way, and hash what it changes.

    Returns three rows: the change without the common start, without the common end, and without
    either. For walk : walked, the first is a hash of nothing : ed.
    """
    changes = np.empty((3, len(pairs)), np.uint64)
    for pair in range(len(pairs)):
        i, j = pairs[pair, 0], pairs[pair, 1]
        a, b = codes[starts[i] : starts[i + 1]], codes[starts[j] : starts[j + 1]]
        shorter = min(len(a), len(b))
        prefix, suffix = common_prefix(a, b, shorter), common_suffix(a, b, shorter)
        if len(a) != len(b):
            backwards = len(a) > len(b)
        elif keys[i] != keys[j]:
            backwards = bool(np.int64(keys[j] - keys[i]) < 0)
        else:
            backwards = a[prefix] > b[prefix]
        if backwards:
            pairs[pair, 0], pairs[pair, 1] = j, i
            a, b = b, a
        rest = min(suffix, shorter - prefix)
        changes[0, pair] = _hash_change(0, a[prefix:], b[prefix:])
        changes[1, pair] = _hash_change(1, a[: len(a) - suffix], b[: len(b) - suffix])
        changes[2, pair] = _hash_change(2, a[prefix : len(a) - rest], b[prefix : len(b) - rest])
    return changes


@inner
def _hash_change(kind: int, old: np.ndarray, new: np.ndarray) -> np.uint64:
    key = mix(np.uint64(kind), len(old))
    for i in range(len(old)):
        key = mix(key ^ (key >> np.uint64(29)), old[i])
    for i in range(len(new)):
        key = mix(key ^ (key >> np.uint64(29)), new[i])
    return key


@kernel
def merge_groups(
    pairs: np.ndarray, bounds: np.ndarray, ratios: np.ndarray, terms: tuple
) -> np.ndarray:
    """Merge groups of pairs into clusters, and return the first group of each group's cluster.

    Group `g` is `pairs[bounds[g] : bounds[g + 1]]`, and those of one ratio are next to each other.
    A group joins the first cluster with all of whose pairs all of its own make an analogy.
    """
    leaders = np.full(len(ratios), -1)
    members = np.empty(len(pairs), np.int64)
    for leader in range(len(ratios)):
        if leaders[leader] >= 0:
            continue
        size = 0
        for group in range(leader, len(ratios)):
            if ratios[group] != ratios[leader]:
                break
            first, stop = bounds[group], bounds[group + 1]
            if leaders[group] < 0 and _all_hold(pairs, members[:size], first, stop, terms):
                leaders[group] = leader
                for pair in range(first, stop):
                    members[size] = pair
                    size += 1
    return leaders


@kernel(_nrt=False)
def _all_hold(pairs: np.ndarray, members: np.ndarray, first: int, stop: int, terms: tuple) -> bool:
    codes, starts, stock, masks, carries = terms
    for member in members:
        a, b = pairs[member, 0], pairs[member, 1]
        for pair in range(first, stop):
            c, d = pairs[pair, 0], pairs[pair, 1]
            if not holds_between(a, b, c, d, codes, starts, stock, masks, carries):
                return False
    return True


@kernel
def swaps_starts(pairs: np.ndarray, codes: np.ndarray, starts: np.ndarray) -> np.ndarray:
    """Say for each pair whether its strings start differently, though neither ends the other."""
    swapped = np.empty(len(pairs), np.bool_)
    for pair in range(len(pairs)):
        i, j = pairs[pair, 0], pairs[pair, 1]
        a, b = codes[starts[i] : starts[i + 1]], codes[starts[j] : starts[j + 1]]
        shorter = min(len(a), len(b))
        swapped[pair] = common_suffix(a, b, shorter) < shorter and a[0] != b[0]
    return swapped
