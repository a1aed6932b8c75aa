"""The target language's own n-grams: an interpolated Kneser-Ney model over hashed keys."""

from typing import NamedTuple

import numpy as np

from ...alignment.counts import Floats, Keys
from ...alignment.hashing import extend, slot
from ...alignment.text import Ints
from ...util.jit import inner, kernel
from .corpus import EDGE

ORDER = 4
DISCOUNT = 0.8
UNKNOWN = -1
"""As a word of the history: nothing is known of what comes before."""


class Ngrams(NamedTuple):
    """Hashed from the last word backwards, as far as an EDGE. Either lists or a hash table."""

    keys: Keys
    values: Floats
    """Each n-gram's own share of probability; as a history, the share that it keeps."""


def count_ngrams(words: Ints) -> Ngrams:
    keys = _keys(words)
    all_keys, all_values = [], []
    suffixes = np.zeros(0, np.int64)
    history_keys, history_kept = np.zeros(0, np.int64), np.zeros(0)
    for n in range(ORDER, 0, -1):
        # Only the longest n-grams count occurrences. The others count the words that precede them.
        longest = keys[n] != 0 if n == ORDER else (keys[n] != 0) & (keys[n + 1] == 0)
        rows = np.append(suffixes, np.flatnonzero(longest))
        distinct, first, counts = np.unique(keys[n, rows], return_index=True, return_counts=True)
        suffixes = rows[first]
        histories, which = np.unique(keys[n - 1, suffixes - 1], return_inverse=True)
        totals = np.bincount(which, counts)
        values = np.zeros((len(distinct), 2), np.float32)
        values[:, 0] = (counts - (n > 1) * DISCOUNT) / totals[which]
        values[np.searchsorted(distinct, history_keys), 1] = history_kept
        history_keys, history_kept = histories, 1 - DISCOUNT * np.bincount(which) / totals
        all_keys.append(distinct)
        all_values.append(values)
    return Ngrams(np.concatenate(all_keys), np.concatenate(all_values))


@kernel
def _keys(words: Ints) -> Keys:
    """Return the key of the n-gram that ends at each word, or 0 where it would cross an EDGE."""
    keys = np.zeros((ORDER + 1, len(words)), np.int64)
    for i in range(len(words)):
        key = 0
        for n in range(1, min(ORDER, i + 1) + 1):
            keys[n, i] = key = extend(key, words[i + 1 - n])
            if n > 1 and words[i + 1 - n] == EDGE:
                break
    return keys


@inner
def advance(model: Ngrams, history: Ints, word: int) -> tuple[float, int]:
    """Return the word's log-probability and the length of its longest known n-gram.

    history: The words before it, the nearest first. The word is pushed onto it.
    """
    keys, values = model
    key, context = extend(0, word), 0
    own = values[slot(keys, key), 0]
    probability, matched = own + 1e-7, int(own > 0)
    for n in range(ORDER - 1):
        context = extend(context, history[n])
        kept = values[slot(keys, context), 1]
        if not kept:
            break
        probability *= 1 - kept
        if matched > n:
            key = extend(key, history[n])
            own = values[slot(keys, key), 0]
            probability += own
            matched += int(own > 0)
        if history[n] == EDGE:
            break
    for n in range(ORDER - 2, 0, -1):
        history[n] = history[n - 1]
    history[0] = word
    return np.log(probability), matched


@kernel
def fluency(model: Ngrams, words: Ints, spans: Ints, whole: bool) -> Floats:
    """Return each span's log-probability, and how many of its 1- to 4-grams are unknown."""
    out = np.zeros((len(spans), 1 + ORDER), np.float32)
    history = np.empty(ORDER - 1, np.int32)
    for s in range(len(spans)):
        start, end = spans[s, 0], spans[s, 1]
        history[:] = EDGE if whole else UNKNOWN
        for i in range(start, end + whole):
            score, matched = advance(model, history, words[i] if i < end else EDGE)
            out[s, 0] += score
            for n in range(matched, min(ORDER, i - start + 1 + whole)):
                out[s, 1 + n] += 1
    return out
