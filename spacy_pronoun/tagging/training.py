"""Learn a tagger from sentences that a teacher has labelled."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from typing import Any

import numpy as np

from ..util.errors import InputError
from ..util.words import normalize, normalize_all
from .features import cut
from .labels import PRONOUN, SPACE
from .lexicon import find_open_labels, learn_lexicon
from .nouns import mend_nouns, noun_genders
from .tagger import Tagger, lay_out

Sentence = tuple[Sequence[str], Sequence[str]]
"""Words, and a label for each."""

_FOLDS = 6
_PRUNE = 3.5
"""Smaller weights, on the scale of a byte, are dropped to keep the file small."""


def train_tagger(
    sentences: Iterable[Sentence],
    raw: Iterable[str] = (),
    *,
    lang: str,
    blind: Iterable[str] = (),
    size: int = 1 << 21,
    epochs: int = 5,
) -> Tagger:
    """Return a tagger that labels words as the sentences do. The same input gives the same one.

    raw: Unlabelled sentences, whose determiners show the genders of nouns.
    blind: Words that must have the same effect, as each other and as `REPLACE`, on other words.
    size: The number of weights. Each takes up to a byte on disk.
    """
    taught = [sentence for sentence in sentences if sentence[0]]
    if not taught:
        raise InputError("there is no text to learn a tagger from")
    random.Random(0).shuffle(taught)
    masked = frozenset(map(normalize, blind))
    norms = [normalize_all(words) for words, _ in taught]
    gold = [labels for _, labels in taught]
    genders = noun_genders(_count_votes(norms, gold, masked), raw)
    if genders:
        gold = [mend_nouns(*sentence, genders) for sentence in zip(norms, gold, strict=True)]
    labels = sorted({SPACE, *[PRONOUN] * bool(masked), *chain.from_iterable(gold)})
    numbers = {label: i for i, label in enumerate(labels)}
    numbered = [[numbers[label] for label in sentence] for sentence in gold]
    votes = _count_votes(norms, numbered, masked)
    opens = find_open_labels(votes, labels)

    # Each fold is read with a lexicon of the other folds, so that the weights learn how far to
    # trust an entry, and how to tag a word that has none.
    weights = np.zeros(size, np.int16)
    folds = []
    for k in range(min(_FOLDS, len(taught))):
        fold = slice(k, None, _FOLDS)
        own = _count_votes(norms[fold], numbered[fold], masked)
        others = votes | {word: votes[word] - counts for word, counts in own.items()}
        others = {word: counts for word, counts in others.items() if counts}
        reader = Tagger(learn_lexicon(others, labels, opens, {}, masked), weights, lang)
        folds.append(_prepare(reader, [words for words, _ in taught[fold]], numbered[fold]))
    learned = _learn(folds, weights, epochs)
    return Tagger(learn_lexicon(votes, labels, opens, genders, masked), learned, lang)


def _count_votes(
    norms: Sequence[Sequence[str]], labels: Sequence[Sequence[Any]], blind: frozenset[str]
) -> dict[str, Counter[Any]]:
    votes: dict[str, Counter[Any]] = defaultdict(Counter)
    pairs = Counter(zip(chain.from_iterable(norms), chain.from_iterable(labels), strict=True))
    for (norm, label), count in pairs.items():
        for piece in cut(norm, blind)[0]:
            votes[piece][label] += count
    return dict(votes)


def _prepare(
    reader: Tagger, sentences: Sequence[Sequence[str]], labels: Sequence[Sequence[int]]
) -> tuple[Any, ...]:
    rows, heads = reader.encode(list(chain.from_iterable(sentences)))
    seen, starts = lay_out(rows, heads, list(accumulate(map(len, sentences))))
    gold = np.full(len(rows), -1, np.int32)
    gold[heads] = list(chain.from_iterable(labels))
    return (rows[seen], starts, *reader.tables), gold[seen]


def _learn(folds: Sequence[tuple[Any, ...]], weights: Any, epochs: int) -> Any:
    """Return the averaged weights, scaled to fit a byte, with the smallest set to zero."""
    from .perceptron import run

    sums = np.zeros(len(weights), np.int64)
    step = 1
    for inputs, gold in list(folds) * epochs:
        run(*inputs, weights, gold, sums, step)
        step += len(gold)
    averaged = weights - sums / step
    averaged *= 127 / max(np.abs(averaged).max(), 1)
    averaged[np.abs(averaged) < _PRUNE] = 0
    return np.round(averaged).astype(np.int16)
