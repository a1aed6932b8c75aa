"""Cover the edges of a graph of pairs with maximal cliques.

Listing every maximal clique would take exponential time: each conflict in a cluster doubles them.
"""

import numpy as np

from ..util.jit import inner, kernel


def cover(edges: np.ndarray, min_size: int) -> dict[int, np.ndarray]:
    """Take rows A, B, C, D. Return, for each size, the pairs of such cliques, end to end."""
    ends = edges.astype(np.int64).reshape(-1, 2)
    names, nodes = np.unique(ends[:, 0] << 32 | ends[:, 1], return_inverse=True)
    left, right = nodes[0::2], nodes[1::2]
    arcs = np.sort(np.concatenate([left << 32 | right, right << 32 | left]))
    arcs = arcs[np.diff(arcs, prepend=-1) != 0]
    starts = np.append(0, np.bincount(arcs >> 32, minlength=len(names)).cumsum())
    pairs = np.stack([names >> 32, names & 0xFFFFFFFF], axis=1)
    reversed_names = pairs[:, 1] << 32 | pairs[:, 0]
    mirrors = np.searchsorted(names, reversed_names).clip(max=len(names) - 1)
    mirrors[names[mirrors] != reversed_names] = -1
    members, sizes = _cover(starts, arcs & 0xFFFFFFFF, mirrors, min_size)
    # In the order of the strings, within each clique.
    members = np.sort(np.repeat(np.arange(len(sizes)), sizes) << 32 | members) & 0xFFFFFFFF
    by_size = pairs[members[np.argsort(np.repeat(sizes, sizes), kind="stable")]].astype(np.int32)
    found, counts = np.unique(sizes, return_counts=True)
    return dict(zip(found.tolist(), np.split(by_size, (found * counts).cumsum()), strict=False))


@kernel
def _cover(
    starts: np.ndarray, neighbours: np.ndarray, mirrors: np.ndarray, min_size: int
) -> tuple[np.ndarray, np.ndarray]:
    covered = np.zeros(len(neighbours), np.int64)
    votes = np.zeros(len(mirrors), np.int64)  # how many members of the clique a node is linked to
    clique = np.zeros(len(mirrors), np.int64)
    members, sizes = [0][:0], [0][:0]
    for node in range(len(mirrors)):
        arcs = range(starts[node], starts[node + 1])
        for arc in arcs:
            if covered[arc]:
                continue
            clique[0], size = node, 1
            _vote(node, 1, starts, neighbours, votes)
            for wanted in range(2):  # first the neighbours that share no clique with this node yet
                for other in arcs:
                    if covered[other] == wanted and votes[neighbours[other]] == size:
                        clique[size], size = neighbours[other], size + 1
                        _vote(neighbours[other], 1, starts, neighbours, votes)
            if size >= min_size:
                sizes.append(size)
                for member in clique[:size]:
                    members.append(member)
            for member in clique[:size]:
                _vote(member, -1, starts, neighbours, votes)
            _mark(clique[:size], starts, neighbours, votes, covered)
            if mirrors[node] >= 0:  # anagrams: the same cluster, read backwards, is not new
                for i in range(size):
                    clique[i] = mirrors[clique[i]]
                _mark(clique[:size], starts, neighbours, votes, covered)
    return np.array(members), np.array(sizes)


@inner
def _vote(
    node: int, times: int, starts: np.ndarray, neighbours: np.ndarray, votes: np.ndarray
) -> None:
    for arc in range(starts[node], starts[node + 1]):
        votes[neighbours[arc]] += times


@inner
def _mark(
    clique: np.ndarray,
    starts: np.ndarray,
    neighbours: np.ndarray,
    inside: np.ndarray,
    covered: np.ndarray,
) -> None:
    """Mark the arcs within the clique. `inside` is all zeros, and is left so."""
    for node in clique:
        inside[node] = 1
    for node in clique:
        for arc in range(starts[node], starts[node + 1]):
            covered[arc] |= inside[neighbours[arc]]
    for node in clique:
        inside[node] = 0
