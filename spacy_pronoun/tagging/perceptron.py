"""The greedy left-to-right perceptron, compiled. Weights are hashed into one flat table."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..util.jit import inner, kernel
from . import features as f

Array = NDArray[Any]
_FEATURES = 34
_MARGIN = 30
_MIXER = 0x5851F42D4C957F2D


@kernel
def _hash_features(
    rows: Array, i: int, first: int, end: int, opening: int, history: Array, slots: Array, size: int
) -> None:
    """Fill `slots` with the place in the table of each feature of piece i."""
    own = rows[i]
    left = rows[i - 1 if i - 1 >= first else -1]
    left2 = rows[i - 2 if i - 2 >= first else -1]
    right = rows[i + 1 if i + 1 < end else -1]
    right2 = rows[i + 2 if i + 2 < end else -1]
    label, word_class, word_class2, verb = history[0], history[1], history[2], history[3]
    features = (
        _pair(own[f.WORD], 0),
        _pair(own[f.CLASS], 0),
        _pair(own[f.USUAL], 0),
        _pair(own[f.STEM], 0),
        _pair(own[f.SUFFIX1], 0),
        _pair(own[f.SUFFIX2], 0),
        _pair(own[f.SUFFIX3], 0),
        _pair(own[f.SUFFIX4], 0),
        _pair(own[f.SUFFIX5], 0),
        _pair(own[f.PREFIX], 0),
        _pair(own[f.SHAPE], opening),
        _pair(own[f.SHAPE] + opening, own[f.USUAL]),
        _pair(left[f.WORD], 0),
        _pair(left[f.SUFFIX3], 0),
        _pair(left2[f.WORD], 0),
        _pair(right[f.WORD], 0),
        _pair(right[f.CLASS], 0),
        _pair(right[f.SUFFIX3], 0),
        _pair(right2[f.WORD], 0),
        _pair(right2[f.CLASS], 0),
        _pair(own[f.SHAPE] + 3 * left[f.SHAPE], right[f.SHAPE] + opening),
        _pair(label, 0),
        _pair(word_class, word_class2),
        _pair(word_class, own[f.WORD]),
        _pair(word_class, own[f.SUFFIX2]),
        _pair(word_class, right[f.CLASS]),
        _pair(label, own[f.CLASS]),
        _pair(left[f.WORD], own[f.WORD]),
        _pair(left[f.WORD], own[f.USUAL]),
        _pair(right[f.WORD], own[f.WORD]),
        _pair(right[f.CLASS], own[f.WORD]),
        _pair(right[f.WORD], own[f.USUAL]),
        _pair(verb, word_class),
        _pair(verb, own[f.USUAL]),
    )
    for k in range(_FEATURES):
        slots[k] = (((_pair(features[k], k) * _MIXER >> 32) & 0xFFFFFFFF) * size) >> 32


@inner
def _pair(a: int, b: int) -> int:
    return np.int64(a) * 0x100000001B3 + np.int64(b) * 0x2545F4914F6CDD1D  # type: ignore[return-value]


@kernel
def _best_label(
    weights: Array, slots: Array, parts: Array, allowed: Array, gold: int, scores: Array
) -> tuple[int, int]:
    """Return the best label, and the best once `gold` has been handicapped by the margin."""
    scores[:] = 0
    for slot in slots:
        window = weights[slot : slot + len(scores)]
        for part in range(len(scores)):
            scores[part] += window[part]
    best = rival = 0
    best_score = rival_score = -(1 << 62)
    for label in range(len(allowed)):
        if allowed[label]:
            score = 0
            for k in range(parts.shape[1]):
                if parts[label, k] < 0:
                    break
                score += scores[parts[label, k]]
            if score > best_score:
                best, best_score = label, score
            score -= _MARGIN * (label == gold)
            if score > rival_score:
                rival, rival_score = label, score
    return best, rival


@kernel
def run(
    rows: Array,
    starts: Array,
    candidates: Array,
    only: Array,
    parts: Array,
    verbs: Array,
    weights: Array,
    gold: Array,
    sums: Array,
    step: int,
) -> Array:
    """Return a label for each piece. Given `gold` labels, also learn from them.

    rows: The pieces, then one row that stands for the edge of a sentence.
    starts: Each sentence's first piece, then the number of pieces.
    only: For each lexicon entry, its label if it has just one, or else -1.
    sums: Each weight's updates, multiplied by the step at which they were made.
    """
    labels = np.zeros(len(rows) - 1, np.int32)
    scores = np.zeros(parts.max() + 1, np.int32)
    slots = np.zeros(_FEATURES, np.int64)
    history = np.zeros(4, np.int64)
    for sentence in range(len(starts) - 1):
        first, end = starts[sentence], starts[sentence + 1]
        history[:] = -1
        opening = 1
        for i in range(first, end):
            flags, entry = rows[i, f.FLAGS], rows[i, f.ENTRY]
            name = 1 if flags & f.CAPITAL and not opening else 0
            label = only[entry]
            if name or label < 0:
                allowed = candidates[entry, name]
                truth = gold[i] if len(gold) and gold[i] >= 0 and allowed[gold[i]] else -1
                size = len(weights) - len(scores)
                _hash_features(rows, i, first, end, opening, history, slots, size)
                label, rival = _best_label(weights, slots, parts, allowed, truth, scores)
                if truth >= 0 and rival != truth:
                    _update(weights, sums, slots, parts[truth], 1, step + i)
                    _update(weights, sums, slots, parts[rival], -1, step + i)
            labels[i] = label
            history[2] = history[1]
            if flags & f.BLIND:
                history[:2] = -2
            else:
                history[0], history[1] = label, parts[label, 0]
                if verbs[label]:
                    history[3] = rows[i, f.WORD]
            if flags & (f.CAPITAL | f.LOWER | f.BLIND):
                opening = 0
    return labels


@kernel
def _update(weights: Array, sums: Array, slots: Array, parts: Array, sign: int, step: int) -> None:
    for part in parts:
        if part >= 0:
            for slot in slots:
                weights[slot + part] += sign
                sums[slot + part] += sign * step
