"""Clusters: sets of pairs that share one ratio, so that any two of them make an analogy."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from ..util.errors import InputError
from .counting import Progress, Search
from .symbols import Alphabet, Terms, Unit, hashes

_PART = 1 << 19
"""About how many pairs are sorted into clusters at once."""


def clusters(
    strings: Iterable[str],
    unit: Unit = "char",
    *,
    min_size: int = 2,
    threads: int | None = None,
    gpu_id: int = -1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Iterator[list[tuple[str, str]]]:
    """Group the pairs of strings that differ in the same way. No pair is in two clusters.

    strings, unit, threads, gpu_id, scheduler, progress: As for `count`.
    min_size: The fewest pairs in a cluster.
    YIELDS: Each cluster as a list of pairs, the largest first.

    >>> next(clusters(["walk", "walked", "talk", "talked", "jump", "jumped"]))
    [('walk', 'walked'), ('talk', 'talked'), ('jump', 'jumped')]
    """
    if min_size < 2:
        raise InputError(f"the least size of a cluster must be 2 or more, not {min_size}")
    search = Search(strings, unit, threads, gpu_id, scheduler, listing=True)
    terms = Alphabet(unit).encode(search.strings)
    packed = [without_repeats(_all_pairs(rows)) for _, _, rows in search.run(progress)]
    by_size: dict[int, list[np.ndarray]] = {}
    for part in _whole_ratios(packed, hashes(terms)):
        pairs, sizes = sort_into_clusters(part, terms)
        # Within a cluster, pairs come in the order of the input.
        numbers = np.repeat(np.arange(len(sizes)), sizes)
        pairs = pairs[np.lexsort((pairs[:, 0], numbers))]
        for size in np.unique(sizes[sizes >= min_size]).tolist():
            by_size.setdefault(size, []).append(pairs[sizes[numbers] == size])
    del packed
    names = np.array(search.strings, object)
    for size in sorted(by_size, reverse=True):
        for pairs in by_size[size]:
            flat = list(zip(*names[pairs.T].tolist(), strict=True))
            for start, end in pairwise(range(0, len(flat) + 1, size)):
                yield flat[start:end]


def sort_into_clusters(packed: np.ndarray, terms: Terms) -> tuple[np.ndarray, np.ndarray]:
    """Sort distinct pairs into clusters of two or more. Return their pairs and their sizes.

    A pair is packed as its two strings' numbers, in the halves of an integer. The pairs that make
    the same change at one end of a string always make analogies, so they stay together. The largest
    such group of a ratio founds a cluster, and other groups and single pairs join it if they can.
    """
    from .pair_kernels import describe, merge_groups

    pairs = np.stack(_unpack(packed), axis=1).astype(np.int32)
    keys = hashes(terms)
    changes = describe(pairs, keys, *terms)
    ratios = keys[pairs[:, 1]] - keys[pairs[:, 0]]
    at_end, at_start, inside = map(_frequencies, changes)
    groups = np.where(at_end >= at_start, changes[0], changes[1])
    group_sizes = _frequencies(groups)
    # Of the single pairs, those with the commonest inner change come first.
    order = np.lexsort((groups, -inside * (group_sizes == 1), -group_sizes, ratios))
    pairs, groups, ratios = pairs[order], groups[order], ratios[order]
    firsts = np.flatnonzero(_starts_of_runs(groups))
    bounds = np.append(firsts, len(pairs))
    leaders = merge_groups(pairs, bounds, ratios[firsts], with_scratch(terms))
    leaders = np.repeat(leaders, np.diff(bounds))
    sizes = np.bincount(leaders)
    kept = np.flatnonzero(sizes[leaders] > 1)
    return pairs[kept[np.argsort(leaders[kept], kind="stable")]], sizes[sizes > 1]


def with_scratch(terms: Terms) -> tuple[np.ndarray, ...]:
    """Return the arrays that `holds_between` takes: codes, starts, stock, masks and carries."""
    symbols = int(terms.codes.max(initial=0)) + 1
    longest = int(np.diff(terms.starts).max(initial=0))
    stock, masks = np.zeros(symbols, np.int32), np.zeros(symbols, np.uint64)
    return (*terms, stock, masks, np.empty(2 * longest, np.uint8))


def without_repeats(values: np.ndarray) -> np.ndarray:
    """Do what `np.unique` does, several times as fast."""
    values = np.sort(values)
    return values[_starts_of_runs(values)]


def _all_pairs(analogies: np.ndarray) -> np.ndarray:
    """Pack A : B, C : D, A : C and B : D of each analogy, the earlier string first."""
    left = analogies[:, [0, 2, 0, 1]].astype(np.int64).ravel()
    right = analogies[:, [1, 3, 2, 3]].ravel()
    return np.minimum(left, right) << 32 | np.maximum(left, right)


def _whole_ratios(packed: list[np.ndarray], keys: np.ndarray) -> Iterator[np.ndarray]:
    """Yield the distinct pairs in parts, each of which holds all the pairs of its ratios."""
    count = min(sum(map(len, packed)) // _PART + 1, 255)
    labels = []
    for first, second in map(_unpack, packed):
        step = (keys[second] - keys[first]).view(np.int64)
        labels.append((np.abs(step) % count).astype(np.uint8))
    for part in range(count):
        chosen = [pairs[own == part] for pairs, own in zip(packed, labels, strict=True)]
        yield without_repeats(np.concatenate(chosen))


def _unpack(packed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return packed >> 32, packed & 0xFFFFFFFF


def _frequencies(values: np.ndarray) -> np.ndarray:
    """Return how often each element occurs in the array."""
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    return counts[inverse]


def _starts_of_runs(values: np.ndarray) -> np.ndarray:
    return np.append(True, values[1:] != values[:-1])[: len(values)]
