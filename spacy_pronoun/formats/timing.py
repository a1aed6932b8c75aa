"""Pairs the cues of two subtitle files by time."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate

from .cues import Cue

NEIGHBOURS = 30
"""How many cues on each side of a moment are looked at."""


def best_overlaps(cues: list[Cue], others: list[Cue]) -> list[int | None]:
    """For each cue, find the other file's cue that shares most time with it, if any does."""
    starts = [other.start for other in others]
    reach = list(accumulate((other.end for other in others), max))
    best: list[int | None] = []
    for cue in cues:
        first = max(bisect_left(reach, cue.start), bisect_left(starts, cue.start) - NEIGHBOURS)
        last = min(bisect_right(starts, cue.end), first + 2 * NEIGHBOURS)
        shared = {i: overlap(cue, others[i]) for i in range(first, last)}
        i = max(shared, key=shared.__getitem__, default=None)
        best.append(i if i is not None and shared[i] > 0 else None)
    return best


def group_cues(sources: list[Cue], targets: list[Cue]) -> Iterator[tuple[list[Cue], list[Cue]]]:
    """Yield the smallest groups that keep each cue with its best partner.

    A source cue with no partner is left out. A target cue with none is a group of its own.
    """
    partners: list[set[int]] = [set() for _ in targets]
    for target, source in enumerate(best_overlaps(targets, sources)):
        if source is not None:
            partners[target].add(source)
    for source, best in enumerate(best_overlaps(sources, targets)):
        if best is not None:
            partners[best].add(source)
    group: list[Cue] = []
    shared: set[int] = set()
    for cue, linked in zip(targets, partners, strict=True):
        if group and shared.isdisjoint(linked):
            yield [sources[i] for i in sorted(shared)], group
            group, shared = [], set()
        group.append(cue)
        shared |= linked
    if group:
        yield [sources[i] for i in sorted(shared)], group


def overlap(first: Cue, second: Cue) -> float:
    """Return the seconds that two cues share, or minus the gap between them."""
    if (first.start, first.end) == (second.start, second.end):
        return first.end - first.start + 1  # The very same times win, even with no length.
    return min(first.end, second.end) - max(first.start, second.start)
