"""A small network that predicts each word of a translation (Devlin et al. 2014).

It reads the words before that one, and the source words around its link. Words that end alike
share what was learned of them, so it sees agreement in phrases that the n-grams have never met.
"""

from typing import NamedTuple

import numpy as np

from ...alignment.counts import Floats
from ...alignment.hashing import extend, slot
from ...alignment.text import Ints
from ...util.jit import kernel
from .corpus import EDGE

HISTORY = 4
"""How many target words it reads."""
WINDOW = 2
"""How many source words it reads on each side of the link."""
WIDTH = HISTORY + 2 * WINDOW + 2
"""A context also has the source word after the last one that was translated."""


class Predictor(NamedTuple):
    inputs: Floats
    """A vector for each target word, an unknown one, each source word and an unknown one."""
    hidden: Floats
    bias: Floats
    projection: Floats
    outputs: Floats
    """A vector for each target word, and an unknown one."""
    priors: Floats
    """The log of each one's share of the running words."""


def foresee(model: Predictor, words: Ints, spans: Ints, links: Ints, source: Ints) -> Floats:
    """Return, for each draft, the sum of its words' log-probabilities, and the lowest.

    words, spans: The drafts' running words, and each draft's span of them.
    links: The place in `source` of each running word's link. A negative one is none.
    """
    size = len(model.outputs)
    windows = np.zeros((len(spans), 4), np.int32)
    windows[:, 1], windows[:, 2:] = len(source), spans
    rows = contexts(np.minimum(words, size - 1), links, source, windows, size)
    # Drafts differ in few words, so most contexts come many times.
    firsts, places = _distinct(rows)
    rows = rows[firsts]
    vectors = model.inputs.take(rows[:, :WIDTH], axis=0).reshape(len(rows), -1)
    states = np.maximum(vectors @ model.hidden + model.bias, 0) @ model.projection
    predicted = rows[:, WIDTH]
    scores = np.einsum("ij,ij->i", states, model.outputs[predicted]) + model.priors[predicted]
    scores, starts = scores[places], spans[:, 0] + np.arange(len(spans))
    return np.column_stack([np.add.reduceat(scores, starts), np.minimum.reduceat(scores, starts)])


@kernel
def contexts(words: Ints, links: Ints, source: Ints, windows: Ints, offset: int) -> Ints:
    """Return a row for each word and each sentence's end: its context, and then the word itself.

    windows: Each sentence's span of the source words, and then of the target words.
    offset: Is added to the source words.
    """
    size = 0
    for window in windows:
        size += window[3] - window[2] + 1
    out = np.empty((size, WIDTH + 1), np.int32)
    row = 0
    for window in windows:
        start, end, first, after = window[0], window[1], window[2], window[3]
        last_link = start - 1
        for j in range(first, after + 1):
            for k in range(HISTORY):
                out[row, k] = words[j - 1 - k] if j - 1 - k >= first else EDGE
            # A word without a link belongs to the next one that has one, as an article does.
            linked = j
            while linked < after and links[linked] < 0:
                linked += 1
            link = links[linked] if linked < after else end
            for k in range(2 * WINDOW + 2):
                i = link + k - WINDOW if k <= 2 * WINDOW else last_link + 1
                out[row, HISTORY + k] = offset + (source[i] if start <= i < end else EDGE)
            out[row, WIDTH] = words[j] if j < after else EDGE
            if linked == j:
                last_link = link
            row += 1
    return out


@kernel
def _distinct(rows: Ints) -> tuple[Ints, Ints]:
    """Return the first row of each kind, and each row's place among those."""
    slots = 16
    while slots < 2 * len(rows):
        slots *= 2
    keys, numbers = np.full(slots, -1, np.int64), np.empty(slots, np.int32)
    firsts, places = np.empty(len(rows), np.int32), np.empty(len(rows), np.int32)
    found = 0
    for row in range(len(rows)):
        key = 0
        for word in rows[row]:
            key = extend(key, word)
        place = slot(keys, key)
        if keys[place] != key:
            keys[place], numbers[place], firsts[found] = key, found, row
            found += 1
        places[row] = numbers[place]
    return firsts[:found], places
