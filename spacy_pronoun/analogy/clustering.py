"""Clusters: sets of pairs that share one ratio, so that any two of them make an analogy."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from ..util.errors import InputError
from .counting import Progress, Search
from .symbols import Alphabet, Unit, hashes

_PART = 1 << 19
"""About how many analogies are made into one graph."""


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
    """Yield the clusters of at least `min_size` pairs, the largest first.

    No pair can be added to a cluster, and both ratios of every analogy are in one. The definition
    is not transitive, so clusters may overlap.

    >>> next(clusters(["walk", "walked", "talk", "talked", "jump", "jumped"]))
    [('walk', 'walked'), ('talk', 'talked'), ('jump', 'jumped')]
    """
    from .cliques import cover

    if min_size < 2:
        raise InputError(f"the least size of a cluster must be 2 or more, not {min_size}")
    search = Search(strings, unit, threads, gpu_id, scheduler, listing=True)
    analogies = [rows for _, _, rows in search.run(progress)]
    terms = Alphabet(unit).encode(search.strings)
    parts = [
        cover(edges, min_size) for edges in _graphs(analogies, hashes(terms), np.diff(terms.starts))
    ]
    del analogies
    names = np.array(search.strings, object)
    for size in sorted({size for part in parts for size in part}, reverse=True):
        for pairs in (part[size] for part in parts if size in part):
            flat = list(zip(*names[pairs.T].tolist(), strict=True))
            for start, end in pairwise(range(0, len(flat) + 1, size)):
                yield flat[start:end]


def _graphs(
    analogies: list[np.ndarray], keys: np.ndarray, lengths: np.ndarray
) -> Iterator[np.ndarray]:
    """Yield rows A, B, C, D that link the pair (A, B) to (C, D), a few whole ratios at a time.

    A pair goes from its shorter string to its longer. Pairs of anagrams go both ways.
    """
    count = min(sum(map(len, analogies)) // _PART + 1, 255)
    forms = [0, 1, 2, 3], [0, 2, 1, 3]
    labelled = []
    for rows in analogies:
        for form in forms:
            step = (keys[rows[:, form[1]]] - keys[rows[:, 0]]).view(np.int64)
            labelled.append((rows, form, (np.abs(step) % count).astype(np.uint8)))
    for part in range(count):
        edges = np.concatenate([rows[labels == part][:, form] for rows, form, labels in labelled])
        a, b = edges[:, 0], edges[:, 1]
        growth = lengths[b] - lengths[a]
        way = np.where(growth == 0, (keys[b] - keys[a]).view(np.int64), growth)
        yield np.concatenate([edges[way >= 0], edges[way <= 0][:, [1, 0, 3, 2]]])
