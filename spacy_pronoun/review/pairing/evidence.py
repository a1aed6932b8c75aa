"""Asks the word aligner whether each translation fits its own source better than those near it.

Every figure is a difference of two log probabilities for the same words, in nats. So it does not
depend on how rare the words are, or on which aligner is used, and unknown words count for nothing.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ...alignment import Aligner
from ...alignment.text import encode
from ...formats import Segment
from ...formats.cues import Cue
from ...formats.languages import split_words

Evidence = NDArray[np.float32]
"""A row for each segment and a column for each rival pairing. Above 0, the rival fits better."""

SHIFTS = 1, -1, 2, -2
"""The rivals of a translation's own source: how many segments further on each of them is."""
REACH = max(SHIFTS)
DELAYS = 3, -3, 6, -6
"""The rivals of a subtitle's own time: how many seconds too late it would be under each."""

_MAX_CHARACTERS = 140
"""Only the start of a long segment is compared, since the cost grows with the length squared."""
_MAX_CUE = 500
_MAX_SAID = 100
"""The characters of a cue, and the source words at its time, that are compared at most."""
_LEEWAY = 0.5
"""Seconds before and after a cue in which its source may also be said."""


class RunningWords:
    """The words of some texts on each side, which can be weighed against each other."""

    def __init__(self, aligner: Aligner, sources: list[list[str]], targets: list[list[str]]):
        self._aligner = aligner
        all_sources, all_targets = list(chain(*sources)), list(chain(*targets))
        words, source, target, _ = encode([(all_sources, all_targets)])
        units = aligner.units(words)
        self._source, self._target = units[source], units[target]
        self.source_ranges, self.target_ranges = _ranges(sources), _ranges(targets)

    def weigh(self, sources: NDArray, targets: NDArray) -> tuple[NDArray, NDArray]:
        """Return log P(target | source) and log P(source | target) for rows of word ranges."""
        windows = np.hstack([sources, targets])
        weights = self._aligner.lexical_weights(self._source, self._target, windows)
        return weights[:, 0], weights[:, 1]


def shift_evidence(segments: Sequence[Segment], aligner: Aligner) -> Evidence:
    """Compare each segment's own pairing with each of `SHIFTS`."""
    sources = [split_words(segment.source[:_MAX_CHARACTERS]) for segment in segments]
    targets = [split_words(segment.target[:_MAX_CHARACTERS]) for segment in segments]
    words = RunningWords(aligner, sources, targets)
    own_forward, own_backward = words.weigh(words.source_ranges, words.target_ranges)
    has_words = np.array([bool(s and t) for s, t in zip(sources, targets, strict=True)])
    evidence = np.zeros((len(segments), len(SHIFTS)), np.float32)
    for column, shift in enumerate(SHIFTS):
        rows = np.arange(max(0, -shift), len(segments) - max(0, shift))
        rows = rows[has_words[rows] & has_words[rows + shift]]
        rivals = rows + shift
        forward, backward = words.weigh(words.source_ranges[rivals], words.target_ranges[rows])
        evidence[rows, column] = forward - own_forward[rows] + backward - own_backward[rivals]
    return evidence


def _ranges(texts: list[list[str]]) -> NDArray:
    """Return where each text's words start and end among the running words."""
    lengths = np.array([len(words) for words in texts], np.int64)
    ends = lengths.cumsum()
    return np.stack([ends - lengths, ends], axis=1)


def delay_evidence(sources: list[Cue], targets: list[Cue], aligner: Aligner) -> Evidence:
    """Compare what is said at the time of each translated cue with what is said `DELAYS` before."""
    source_words = [split_words(cue.text[:_MAX_CUE]) for cue in sources]
    target_words = [split_words(cue.text[:_MAX_CUE]) for cue in targets]
    words = RunningWords(aligner, source_words, target_words)
    # The files may be cut differently, so each source word is given a time of its own.
    times = [
        cue.start + (cue.end - cue.start) * (i + 0.5) / len(cue_words)
        for cue, cue_words in zip(sources, source_words, strict=True)
        for i in range(len(cue_words))
    ]
    word_times = np.maximum.accumulate(times) if times else np.zeros(0)
    shown = np.array([(cue.start - _LEEWAY, cue.end + _LEEWAY) for cue in targets]).reshape(-1, 2)

    def fit(delay: float) -> NDArray:
        said = np.searchsorted(word_times, shown - delay)
        said[:, 1] = np.minimum(said[:, 1], said[:, 0] + _MAX_SAID)
        forward, _ = words.weigh(said, words.target_ranges)
        return forward

    own = fit(0)
    # One direction is counted twice, to put it on the scale of `shift_evidence`.
    return 2 * np.stack([fit(delay) - own for delay in DELAYS], axis=1)
