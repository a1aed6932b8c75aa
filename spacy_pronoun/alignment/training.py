"""Expectation-maximisation by agreement (Liang, Taskar and Klein 2006).

Both directions learn from one set of counts: the products of their posteriors. The many early
rounds read only a sample, since rare words are placed well once the frequent ones are known.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..util.errors import InputError
from ..util.words import Numbering
from .aligner import Aligner
from .counts import FAR, REACH, Counts, Floats, Keys, pack, unpack
from .text import Ints, Pair, count_cells, cut_windows, encode, over_windows, stem

if TYPE_CHECKING:
    from .kernels import Model

SAMPLE_CELLS = 4_000_000
"""The size of the sample, in pairs of a source word and a target word."""


class Round(NamedTuple):
    sample: bool
    """Read a sample, and count the square root of each product, which commits more slowly."""
    ordered: bool
    """Use and learn word order; without it this is IBM Model 1."""


ROUNDS = 3 * [Round(True, False)] + 3 * [Round(True, True)] + 2 * [Round(False, True)]
LEAST_PRODUCT = 0.002
"""Once word order counts, a link on which the directions agree less is not counted."""
LEAST_COUNT = 0.01
"""A pair of words that is linked less often than this in a round is forgotten."""


def train(
    pairs: Iterable[Pair],
    *,
    languages: tuple[str, str] = ("xx", "xx"),
    threads: int | None = None,
    track: Callable[[Sequence[Round]], Iterable[Round]] = iter,
) -> Aligner:
    """Learn an aligner from pairs of word lists, which are read once.

    pairs: For each pair, a list of source words and a list of target words.
    languages: The codes of the source and the target language.
    threads: By default one for each core. The result is the same for any number.
    track: Wraps the rounds, for a progress bar.
    RETURNS: The aligner. It raises an InputError if no pair has words on both sides.

    >>> pairs = [(["red"], ["rot"]), (["door"], ["Tür"])] * 20
    >>> train(pairs).align([(["red", "door"], ["rot", "Tür"])])[0].tolist()
    [[0, 0], [1, 1]]
    """
    from .kernels import build_model

    words, source, target, starts = encode(pairs)
    windows = cut_windows(starts)
    if not len(windows):
        raise InputError("nothing to train the aligner on: no segment has words on both sides")
    stems = Numbering()
    stem_of = np.array([stems[stem(word)] for word in words], np.int32) + len(words)
    source, target = (np.column_stack([side, stem_of[side]]) for side in (source, target))
    stride = count_cells(windows).sum() // SAMPLE_CELLS + 1
    sample = windows[::stride].copy()
    zeros = np.zeros((2, len(words) + len(stems) + 1), np.float32)
    seen = {
        is_sample: _count_units(source, target, rows, zeros.shape[1])
        for is_sample, rows in [(True, sample), (False, windows)]
    }
    anywhere = _normalized(np.arange(FAR + 1) == FAR)
    # At first a step to the next word is the likeliest jump, and each word further halves that.
    short_jumps = np.arange(-REACH, REACH + 1)
    onward = _normalized(np.append(0.5 ** abs(short_jumps - 1), 1))
    counts = Counts(
        languages=list(languages),
        words=words,
        stems=list(stems),
        stem_of=stem_of,
        seen=seen[True],
        linked=zeros,
        pairs=np.zeros(0, np.int64),
        together=np.zeros(0, np.float32),
        jumps=onward,
    )
    for step in track(ROUNDS):
        model = build_model(counts if step.ordered else replace(counts, jumps=anywhere))
        job = partial(_expect, source, target, model, step)
        keys, values, jumps = zip(
            *over_windows(job, sample if step.sample else windows, threads), strict=True
        )
        counts = _maximize(replace(counts, seen=seen[step.sample]), keys, values)
        if step.sample and step.ordered:
            counts = replace(counts, jumps=_normalized(sum(jumps) + onward))
    return Aligner(counts)


def _expect(
    source: Ints, target: Ints, model: "Model", step: Round, windows: Ints
) -> tuple[Keys, Floats, Floats]:
    """Return the expected counts of word pairs and of jumps in some windows."""
    from .kernels import find_links

    least = LEAST_PRODUCT if step.ordered else 0.0
    learn = step.sample and step.ordered
    links, products, jumps = find_links(source, target, windows, model, least, learn)
    keys = pack(source[links[:, 0], 0], target[links[:, 1], 0])
    return *_total(keys, np.sqrt(products) if step.sample else products), jumps


def _maximize(counts: Counts, keys: Sequence[Keys], values: Sequence[Floats]) -> Counts:
    """Sum the counts of word pairs, and add those of their stems."""
    pairs, together = _total(np.concatenate(keys), np.concatenate(values))
    source, target = unpack(pairs)
    stem_keys = pack(counts.stem_of[source], counts.stem_of[target])
    stem_pairs, stems_together = _total(stem_keys, together)
    pairs, together = np.append(pairs, stem_pairs), np.append(together, stems_together)
    linked = [np.bincount(side, together, counts.seen.shape[1]) for side in unpack(pairs)]
    kept = together > LEAST_COUNT
    return replace(
        counts, linked=np.array(linked, np.float32), pairs=pairs[kept], together=together[kept]
    )


def _total(keys: Keys, values: Floats) -> tuple[Keys, Floats]:
    """Sum the values of equal keys."""
    distinct, which = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(which, values).astype(np.float32)


def _count_units(source: Ints, target: Ints, windows: Ints, units: int) -> Floats:
    """Count each word and stem on each side, once even where windows overlap."""
    rows = []
    for words, (starts, ends) in [(source, windows.T[:2]), (target, windows.T[2:4])]:
        depth = np.zeros(len(words) + 1, np.int8)
        np.add.at(depth, starts, 1)
        np.add.at(depth, ends, -1)
        inside = np.cumsum(depth[:-1], dtype=np.int8) > 0
        rows.append(sum(np.bincount(column[inside], minlength=units) for column in words.T))
    return np.array(rows, np.float32)


def _normalized(weights: np.ndarray) -> Floats:
    """Return the jump probabilities of both sides."""
    rows = np.broadcast_to(weights, (2, FAR + 1))
    return np.ascontiguousarray(rows / rows.sum(axis=1, keepdims=True), np.float32)
