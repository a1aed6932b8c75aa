"""Pairs the cues of two subtitle files by time, and tells when the files do not belong together."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from statistics import median

from .cues import Cue

_NEIGHBOURS = 30
"""How many cues on each side of a moment are looked at."""
_STEP = 0.25
"""Seconds within which two cues count as starting together, give or take one more step."""


def best_overlaps(cues: list[Cue], others: list[Cue]) -> list[int | None]:
    """For each cue, find the other file's cue that shares most time with it, if any does."""
    starts = [other.start for other in others]
    reach = list(accumulate((other.end for other in others), max))
    best: list[int | None] = []
    for cue in cues:
        first = max(bisect_left(reach, cue.start), bisect_left(starts, cue.start) - _NEIGHBOURS)
        last = min(bisect_right(starts, cue.end), first + 2 * _NEIGHBOURS)
        shared = {i: _overlap(cue, others[i]) for i in range(first, last)}
        i = max(shared, key=shared.__getitem__, default=None)
        best.append(None if i is None or shared[i] <= 0 else i)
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


def mismatch(sources: list[Cue], targets: list[Cue]) -> str | None:
    """Say how the files' times disagree, if they do. Overlap alone cannot: speech is continuous."""
    if (delay := _delay(sources, targets[:: len(targets) // 500 + 1])) is not None:
        return f"its cues come {abs(delay):.1f} s {'later' if delay > 0 else 'earlier'}"
    alone = best_overlaps(targets, sources).count(None)
    if alone > len(targets) / 2:
        return f"{alone} of its {len(targets)} cues overlap no source cue"
    landmarks = _landmarks(sources)
    pairs = [
        (landmarks[word], cue) for word, cue in _landmarks(targets).items() if word in landmarks
    ]
    lags = [(cue.start + cue.end - source.start - source.end) / 2 for source, cue in pairs]
    together = sum(_overlap(source, cue) > -1 for source, cue in pairs)
    if len(pairs) >= 8 and (together < 0.4 * len(pairs) or abs(median(lags)) > 2.5):
        return (
            f"words that both files share are typically {median(map(abs, lags)):.0f} s apart, "
            "as with another cut or frame rate"
        )
    untranslated = best_overlaps(sources, targets).count(None)
    if untranslated > max(20, len(sources) / 2) and together < 3:
        return f"it has no cue at the time of {untranslated} of the {len(sources)} source cues"
    return None


def _overlap(first: Cue, second: Cue) -> float:
    """Return the seconds that two cues share, or minus the gap between them."""
    if (first.start, first.end) == (second.start, second.end):
        return first.end - first.start + 1
    return min(first.end, second.end) - max(first.start, second.start)


def _delay(sources: list[Cue], targets: list[Cue]) -> float | None:
    """Return a shift of over a second under which far more cues start together than now."""
    starts = [cue.start for cue in sources]
    votes: Counter[int] = Counter()
    for cue in targets:
        middle = bisect_left(starts, cue.start)
        near = starts[max(0, middle - _NEIGHBOURS) : middle + _NEIGHBOURS]
        steps = {round((cue.start - start) / _STEP) for start in near}
        votes.update([*steps, *{step + blur for step in steps for blur in (-1, 0, 1)}])
    step, count = max(votes.items(), key=lambda vote: vote[1], default=(0, 0))
    convincing = count >= max(8, 0.8 * len(targets), 2 * max(votes[i] for i in range(-4, 5)) + 1)
    return step * _STEP if convincing else None


def _landmarks(cues: list[Cue]) -> dict[str, Cue]:
    """Return the numbers and beginnings of long words that occur in only one cue."""
    found: dict[str, list[Cue]] = {}
    for cue in cues:
        text = unicodedata.normalize("NFD", cue.text.lower()).encode("ascii", "ignore").decode()
        for word in sorted(set(re.findall(r"\b(?:[a-z]{6}|\d{2,})", text))):
            found.setdefault(word, []).append(cue)
    return {word: holders[0] for word, holders in found.items() if len(holders) == 1}
