"""The links on which the two directions agree, for training and for aligning.

A word's translation probabilities back off to its stem's, and those to word frequency, with a
bonus for the same spelling. So any pair of words has a probability, even two unseen ones.
Probabilities are held relative to the explained word's frequency: 1 is chance.

`source` and `target` are running words, as rows of (word unit, stem unit).
"""

from typing import NamedTuple

import numpy as np

from ..util.jit import kernel
from .counts import FAR, Counts, Floats, Keys, unpack
from .hashing import build_table, slot
from .hmm import NULL, infer, padded
from .text import Ints, count_cells

BACKOFF_COUNT = 30
"""How many links a word or stem needs before its own counts outweigh its back-off."""
SAME_STEM, SAME_WORD = np.float32(0.5), np.float32(0.3)
"""The links that a pair is credited with for its spelling."""

OWN, BACKOFF, RARITY = range(3)
"""The columns of `Model.weights`."""
BY_WORD, BY_STEM, BY_CHANCE, WORD_RARITY, STEM_RARITY = range(5)
"""The rows that `_factors` returns."""


class Model(NamedTuple):
    keys: Keys
    """A hash table of `Counts.pairs`."""
    values: Floats
    weights: Floats
    """By side and unit: the weight of its OWN links and of its BACKOFF, and its RARITY."""
    jumps: Floats


def build_model(counts: Counts) -> Model:
    keys, values = build_table(counts.pairs, counts.together)
    units = counts.seen.shape[1]
    kept = [np.bincount(side, counts.together, units) for side in unpack(counts.pairs)]
    backoff = min(BACKOFF_COUNT, len(counts.words) ** 0.5 / 6)  # less in a small vocabulary
    own = 1 / (np.maximum(counts.linked, kept) + backoff)
    words = counts.seen[:, : len(counts.words)].sum(axis=1, keepdims=True, dtype=np.float64)
    weights = np.stack([own, 1 - own * kept, (words + 1) / (counts.seen + 1)], axis=-1)
    return Model(keys, values, np.ascontiguousarray(weights, np.float32), counts.jumps)


@kernel
def _factors(words: Ints, weights: Floats) -> Floats:
    """Return each word's three weights as an explanation, then its two as the explained."""
    unknown = len(weights) - 1
    out = np.empty((5, len(words)), np.float32)
    for i in range(len(words)):
        word, stem = min(words[i, 0], unknown), min(words[i, 1], unknown)
        out[BY_WORD, i] = weights[word, OWN]
        out[BY_STEM, i] = weights[word, BACKOFF] * weights[stem, OWN]
        out[BY_CHANCE, i] = weights[word, BACKOFF] * weights[stem, BACKOFF]
        out[WORD_RARITY, i] = weights[word, RARITY]
        out[STEM_RARITY, i] = weights[stem, RARITY]
    return out


@kernel
def _emissions(source: Ints, target: Ints, model: Model) -> tuple[Floats, Floats]:
    """Return how well source word i explains target word j at [j, 1 + i], and the reverse."""
    keys, values = model.keys, model.values
    s, t = _factors(source, model.weights[0]), _factors(target, model.weights[1])
    forward = np.zeros((len(target), padded(len(source))), np.float32)
    reverse = np.zeros((len(source), padded(len(target))), np.float32)
    for i in range(len(source)):
        for j in range(len(target)):
            stems = values[slot(keys, np.int64(source[i, 1]) << 32 | target[j, 1])]
            words = np.float32(0)
            if stems:
                words = values[slot(keys, np.int64(source[i, 0]) << 32 | target[j, 0])]
            if source[i, 1] == target[j, 1]:
                stems += SAME_STEM
                if source[i, 0] == target[j, 0]:
                    words += SAME_WORD
            forward[j, 1 + i] = (
                words * s[BY_WORD, i] * t[WORD_RARITY, j]
                + stems * s[BY_STEM, i] * t[STEM_RARITY, j]
                + s[BY_CHANCE, i]
            )
            reverse[i, 1 + j] = (
                words * t[BY_WORD, j] * s[WORD_RARITY, i]
                + stems * t[BY_STEM, j] * s[STEM_RARITY, i]
                + t[BY_CHANCE, j]
            )
    return forward, reverse


@kernel
def _agree(
    source: Ints,
    target: Ints,
    windows: Ints,
    model: Model,
    least: float,
    jump_counts: Floats,
    links: Ints,
    products: Floats,
) -> int:
    """Write the links whose two posteriors multiply to more than `least`; return their number.

    With `least` at 0, the bar is half of what two uniform posteriors would give.
    """
    found = 0
    for window in windows:
        s, t = source[window[0] : window[1]], target[window[2] : window[3]]
        forward, reverse = _emissions(s, t, model)
        infer(forward, len(s), model.jumps[0], jump_counts[0])
        infer(reverse, len(t), model.jumps[1], jump_counts[1])
        bar = least if least else 0.5 / ((len(s) + 1) * (len(t) + 1))
        for i in range(window[4] - window[0], window[5] - window[0]):
            for j in range(len(t)):
                product = forward[j, 1 + i] * reverse[i, 1 + j]
                if product > bar:
                    links[found, 0], links[found, 1] = window[0] + i, window[2] + j
                    products[found] = product
                    found += 1
    return found


def find_links(
    source: Ints, target: Ints, windows: Ints, model: Model, least: float, learn: bool = False
) -> tuple[Ints, Floats, Floats]:
    """Return rows of (source word, target word), their products, and the jumps if `learn`."""
    cells = count_cells(windows).sum()
    links, products = np.empty((cells, 2), np.int32), np.empty(cells, np.float32)
    jump_counts = np.zeros((2, FAR + 1 if learn else 0), np.float32)
    found = _agree(source, target, windows, model, least, jump_counts, links, products)
    return links[:found].copy(), products[:found].copy(), jump_counts


@kernel
def weigh(source: Ints, target: Ints, windows: Ints, model: Model) -> Floats:
    """Return a row for each window, as `Aligner.lexical_weights` describes it."""
    out = np.empty((len(windows), 4), np.float32)
    for w in range(len(windows)):
        s, t = source[windows[w, 0] : windows[w, 1]], target[windows[w, 2] : windows[w, 3]]
        forward, reverse = _emissions(s, t, model)
        out[w, 0], out[w, 2] = _explain(forward, len(s), t, model.weights[1])
        out[w, 1], out[w, 3] = _explain(reverse, len(t), s, model.weights[0])
    return out


@kernel
def _explain(emit: Floats, length: int, words: Ints, weights: Floats) -> tuple[float, float]:
    """Return the log probability of one side's words, and a soft count of the unexplained."""
    weight = strays = 0.0
    for j in range(len(words)):
        total = best = 0.0
        for i in range(1, length + 1):
            total += emit[j, i]
            best = max(best, emit[j, i])
        rarity = weights[min(words[j, 0], len(weights) - 1), RARITY]
        weight += np.log(min(1.0, (total + NULL) / max(length, 1) / rarity))
        strays += 1 / (1 + best / 2)
    return weight, strays
