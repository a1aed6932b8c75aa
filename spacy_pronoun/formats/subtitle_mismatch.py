"""Tells when two subtitle files do not belong together, in any languages.

Overlap alone cannot tell, since speech is continuous: a late cue overlaps the next one's source.
"""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from statistics import median

from .cues import Cue
from .timing import NEIGHBOURS, best_overlaps, overlap

_DELAY_SAMPLE = 500
_STEP = 0.25
"""Seconds within which two cues count as starting together, give or take one more step."""
_HARMLESS_STEPS = range(-4, 5)
_AGREEING_SHARE = 0.8
"""Such a share of the cues must agree on a constant delay."""
_MIN_EVIDENCE = 8
"""Fewer cues or shared words than this prove nothing."""

_LANDMARK = re.compile(r"\b(?:[a-z]{6}|\d{2,})")
"""The start of a long word, or a number. Names and borrowed words are alike in both files."""
_MAX_GAP = 1
_TOGETHER_SHARE = 0.4
"""Such a share of the shared words must come within `_MAX_GAP` seconds of each other."""
_MAX_LAG = 2.5
"""Seconds by which shared words may typically be apart."""
_LAG_RUN = 5
"""So many shared words in a row show where a lag begins."""

_MANY_UNTRANSLATED = 20
_MIN_TOGETHER = 3
"""With so many shared words in their place, a file that lacks most cues is merely unfinished."""


def mismatch(sources: list[Cue], targets: list[Cue]) -> str | None:
    """Say how the files' times disagree, if they do."""
    sample = targets[:: len(targets) // _DELAY_SAMPLE + 1]
    if (delay := _constant_delay(sources, sample)) is not None:
        return f"its cues come {abs(delay):.1f} s {'later' if delay > 0 else 'earlier'}"
    alone = best_overlaps(targets, sources).count(None)
    if alone > len(targets) / 2:
        return f"{alone} of its {len(targets)} cues overlap no source cue"

    in_source = _landmarks(sources)
    in_target = _landmarks(targets)
    pairs = [(in_source[word], cue) for word, cue in in_target.items() if word in in_source]
    together = sum(overlap(source, cue) > -_MAX_GAP for source, cue in pairs)
    if len(pairs) >= _MIN_EVIDENCE:
        lags = [(cue.start + cue.end - source.start - source.end) / 2 for source, cue in pairs]
        if together < _TOGETHER_SHARE * len(pairs) or abs(median(lags)) > _MAX_LAG:
            first = _first_lagging(lags)
            _, cue = pairs[first]
            return (
                f"from about {cue.time} on, words that both files share are typically "
                f"{median(map(abs, lags[first:])):.0f} s apart, as with another cut or frame rate"
            )

    untranslated = best_overlaps(sources, targets).count(None)
    if untranslated > max(_MANY_UNTRANSLATED, len(sources) / 2) and together < _MIN_TOGETHER:
        return f"it has no cue at the time of {untranslated} of the {len(sources)} source cues"
    return None


def _first_lagging(lags: list[float]) -> int:
    for i, lag in enumerate(lags):
        if abs(lag) > _MAX_LAG and abs(median(lags[i : i + _LAG_RUN])) > _MAX_LAG:
            return i
    return 0


def _constant_delay(sources: list[Cue], targets: list[Cue]) -> float | None:
    """Return a shift of over a second under which far more cues start together than now."""
    starts = [cue.start for cue in sources]
    votes: Counter[int] = Counter()
    for cue in targets:
        middle = bisect_left(starts, cue.start)
        near = starts[max(0, middle - NEIGHBOURS) : middle + NEIGHBOURS]
        steps = {round((cue.start - start) / _STEP) for start in near}
        # A cue votes twice for an exact step, and once for the steps beside it.
        votes.update(steps)
        votes.update({step + blur for step in steps for blur in (-1, 0, 1)})
    step, count = max(votes.items(), key=lambda vote: vote[1], default=(0, 0))
    as_it_is = max(votes[harmless] for harmless in _HARMLESS_STEPS)
    is_common = count >= max(_MIN_EVIDENCE, _AGREEING_SHARE * len(targets))
    return step * _STEP if is_common and count > 2 * as_it_is else None


def _landmarks(cues: list[Cue]) -> dict[str, Cue]:
    """Return the landmarks that occur in only one cue, in order of time."""
    found: dict[str, list[Cue]] = {}
    for cue in cues:
        text = unicodedata.normalize("NFD", cue.text.lower()).encode("ascii", "ignore").decode()
        for word in sorted(set(_LANDMARK.findall(text))):
            found.setdefault(word, []).append(cue)
    return {word: holders[0] for word, holders in found.items() if len(holders) == 1}
