"""Word classes from raw text: words with like neighbours and like spelling share a class."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..util.words import Numbering
from .corpus import EDGE, Corpus, Ints
from .spelling import endings, spell

Floats = NDArray[np.float64]

_N_CLASSES = 96
_MAX_WORDS = 30_000
_ROUNDS = 20
_FIRST_ADMITTED = 200
_ADMISSION_GROWTH = 1.6
"""The first round sorts the 200 commonest words, and each later one this many times as many."""
_SPELLING_WEIGHTS = (1 / 3, 1 / 3, 1 / 3, 2)
"""How much a word's last three, two and one letters count towards its class, and its shape."""
_SPELLING_PRIOR = 20
"""A class is taken to hold this many more words, spelt like those of the whole vocabulary."""


@dataclass(frozen=True)
class WordClasses:
    """Word 0 and class 0 are the pause: punctuation, or the edge of a sentence."""

    words: list[str]
    """The commonest first."""
    counts: Ints
    classes: Ints
    bigrams: Floats
    """How often each class stands before each class."""


def induce_classes(corpus: Corpus) -> WordClasses:
    """Cluster the words under a class bigram model, moving all of them at once in each round.

    The commonest words each found a class, and ever rarer ones are let in round by round.
    Counts are damped, so that no single collocation decides. Nothing is random.
    """
    words, counts, ids = _vocabulary(corpus)
    first, second, pair_counts = corpus.bigrams(ids, ids)
    weights = np.log1p(pair_counts)
    n = min(_N_CLASSES, len(words))
    features = [_number(column) for column in zip(*map(endings, ["0", *words[1:]]), strict=True)]
    classes = np.minimum(np.arange(len(words)), n)  # class n holds the words not yet let in
    for i in range(_ROUNDS if n > 1 else 0):
        bigrams = _tally(classes[first], classes[second], weights, n + 1, n + 1) + 0.1
        following = _tally(first, classes[second], weights, len(words), n + 1)
        scores = following @ np.log(bigrams / bigrams.sum(1, keepdims=True)).T
        preceding = _tally(second, classes[first], weights, len(words), n + 1)
        scores += preceding @ np.log(bigrams / bigrams.sum(0))
        if i > 1:
            scores += _spelling_scores(features, classes, n + 1)
        admitted = slice(1, int(_FIRST_ADMITTED * _ADMISSION_GROWTH**i))
        classes[admitted] = scores[admitted, 1:n].argmax(1) + 1
    classes = np.unique(classes, return_inverse=True)[1]
    n = classes.max() + 1
    bigrams = _tally(classes[first], classes[second], pair_counts, n, n)
    bigrams[EDGE, EDGE] = 0
    return WordClasses(words, counts, classes, bigrams)


def _vocabulary(corpus: Corpus) -> tuple[list[str], Ints, Ints]:
    """Return the commonest spellings, their counts, and each corpus word's place among them or -1.

    A word keeps its capitals if it has them two times in three when it does not follow a pause.
    """
    spellings = list(map(spell, corpus.words))
    is_pause = np.array([not spelling for spelling in spellings])
    _, openers, opened = corpus.bigrams(np.where(is_pause, 0, -1), np.arange(len(spellings)))
    inside = corpus.counts - np.bincount(openers, opened, len(spellings))
    totals: Counter[str] = Counter()
    insides: Counter[str] = Counter()
    for spelling, total, count in zip(
        spellings, corpus.counts.tolist(), inside.tolist(), strict=True
    ):
        totals[spelling] += total
        insides[spelling] += count
    keys = [w if insides[w] > 2 * totals[w.lower()] else w.lower() for w in spellings]
    counts: Counter[str] = Counter()
    for key, total in zip(keys, corpus.counts.tolist(), strict=True):
        counts[key] += total
    words = ["", *(word for word, _ in counts.most_common(_MAX_WORDS) if word)]
    places = {word: i for i, word in enumerate(words)}
    return words, np.array([counts[w] for w in words]), np.array([places.get(k, -1) for k in keys])


def _spelling_scores(features: list[Ints], classes: Ints, n: int) -> Floats:
    """Return the log probability of each class and of each word's endings and shape in it."""
    sizes = np.bincount(classes, minlength=n)
    scores = np.log(sizes + 1)
    for values, weight in zip(features, _SPELLING_WEIGHTS, strict=True):
        seen = _tally(values, classes, None, values.max() + 1, n)
        prior = _SPELLING_PRIOR * seen.sum(1, keepdims=True) / len(classes)
        scores = scores + (weight * np.log((seen + prior) / (sizes + _SPELLING_PRIOR)))[values]
    return scores


def _number(values: tuple[str, ...]) -> Ints:
    return np.array(list(map(Numbering().__getitem__, values)))


def _tally(
    rows: Ints, columns: Ints, weights: np.ndarray | None, height: int, width: int
) -> Floats:
    cells = np.bincount(rows * width + columns, weights, height * width)
    return cells.reshape(height, width).astype(np.float64, copy=False)
