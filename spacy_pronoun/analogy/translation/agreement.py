"""Two views of a draft that reach further than its n-grams do.

The first is how well its words go together at a distance, as a subject and its verb must. The
second is how far it agrees with other texts: rival drafts, or the translations of near matches.
"""

from typing import NamedTuple

import numpy as np

from ...alignment.counts import Floats, Keys
from ...alignment.hashing import extend, slot
from ...alignment.text import Ints, stem
from ...util.jit import kernel
from .corpus import EDGE

CLASSES = 600
"""How many of the commonest classes of words are followed."""
LETTERS = 64
"""How many of the commonest first letters are told apart."""
NEAREST, FARTHEST = 2, 8
"""The distances at which two words are compared."""
LONGEST_SHARED = 3
"""The longest n-grams that are compared with other texts."""


class Affinities(NamedTuple):
    """Which classes of words attract or avoid each other within a sentence."""

    rows: Ints
    """Each class's row and column in `scores`. The rare classes share the last."""
    scores: Floats
    """The log of how much more often than by chance the column's class follows the row's."""


def count_affinities(classes: Ints) -> Affinities:
    """Learn from the classes of a corpus's running words."""
    counts = np.bincount(classes)
    size = min(len(counts), CLASSES) + 1
    rows = np.minimum(np.argsort(np.argsort(-counts, kind="stable")), size - 1)
    running = rows[classes]
    entries = np.cumsum(classes == EDGE)
    together = np.zeros(size * size)
    for distance in range(NEAREST, FARTHEST + 1):
        pairs = running[:-distance] * size + running[distance:]
        together += np.bincount(pairs, entries[:-distance] == entries[distance:], size * size)
    return Affinities(rows.astype(np.int32), _log_lift(together.reshape(size, size)))


class Junctions(NamedTuple):
    """Which first letters follow each class of words. French "le" never comes before a vowel."""

    letters: Ints
    """The number of each word's first letter."""
    scores: Floats
    """For a row of `Affinities` and a letter, how much they attract each other."""


def count_junctions(words: Ints, rows: Ints, spellings: list[str]) -> Junctions:
    """Learn from a corpus's running words, and the row of each in `Affinities`."""
    counts = np.bincount(words, minlength=len(spellings))
    initials = np.unique([stem(word.lower())[:1] for word in spellings], return_inverse=True)[1]
    ranks = np.argsort(np.argsort(-np.bincount(initials, counts), kind="stable"))
    letters = np.minimum(ranks, LETTERS - 1)[initials]
    pairs = rows[:-1] * LETTERS + letters[words[1:]]
    table = np.bincount(pairs, minlength=(CLASSES + 1) * LETTERS).reshape(-1, LETTERS)
    return Junctions(letters.astype(np.int32), _log_lift(table))


def _log_lift(table: np.ndarray) -> Floats:
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / max(table.sum(), 1)
    return np.log((table + 1) / (expected + 1)).astype(np.float32)


def worst_junction(model: Junctions, words: Ints, rows: Ints, spans: Ints) -> Floats:
    """Return each span's lowest score of a word and the next one's first letter, or else 0."""
    scores = np.zeros(len(words), np.float32)
    is_known = words[1:] < len(model.letters)
    scores[1:] = model.scores[rows[:-1], model.letters.take(words[1:], mode="clip")] * is_known
    scores[spans[:, 0]] = 0
    return np.minimum.reduceat(scores, spans[:, 0])


@kernel
def affinity(model: Affinities, classes: Ints, spans: Ints) -> Floats:
    """Return, for each span, the sum of its attractions, that of its aversions, and the worst."""
    out = np.zeros((len(spans), 3), np.float32)
    for s in range(len(spans)):
        for i in range(spans[s, 0], spans[s, 1]):
            for j in range(i + NEAREST, min(i + FARTHEST + 1, spans[s, 1])):
                score = model.scores[model.rows[classes[i]], model.rows[classes[j]]]
                out[s, 0] += max(score, 0) / FARTHEST
                out[s, 1] += min(score, 0) / FARTHEST
                out[s, 2] = min(out[s, 2], score)
    return out


@kernel
def shared_ngrams(
    words: Ints, spans: Ints, other_words: Ints, other_spans: Ints, weights: Floats
) -> Floats:
    """Count each span's n-grams, each by the total weight of the other spans that have it too.

    Returns a row for each span, with a column for each length of n-gram.
    """
    size = 16
    for o in range(len(other_spans)):
        size += 2 * LONGEST_SHARED * (other_spans[o, 1] - other_spans[o, 0])
    slots = 16
    while slots < size:
        slots *= 2
    keys = np.full(slots, -1, np.int64)
    totals = np.zeros(slots, np.float32)
    last_span = np.full(slots, -1, np.int32)
    for o in range(len(other_spans)):
        for i in range(other_spans[o, 0], other_spans[o, 1]):
            key = 0
            for j in range(i, min(i + LONGEST_SHARED, other_spans[o, 1])):
                key = extend(key, other_words[j])
                place = slot(keys, key)
                if last_span[place] != o:
                    keys[place], last_span[place] = key, o
                    totals[place] += weights[o]
    out = np.zeros((len(spans), LONGEST_SHARED), np.float32)
    for s in range(len(spans)):
        for i in range(spans[s, 0], spans[s, 1]):
            key = 0
            for j in range(i, min(i + LONGEST_SHARED, spans[s, 1])):
                key = extend(key, words[j])
                out[s, j - i] += totals[slot(keys, key)]
    return out


@kernel
def text_keys(words: Ints, spans: Ints) -> Keys:
    """Return a hash of each span's words."""
    keys = np.zeros(len(spans), np.int64)
    for s in range(len(spans)):
        for i in range(spans[s, 0], spans[s, 1]):
            keys[s] = extend(keys[s], words[i])
    return keys
