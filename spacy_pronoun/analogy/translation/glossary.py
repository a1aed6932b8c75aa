"""What the memory shows about each word, and how far a text bears that out.

Each use of a word is stored with its link and with the cues that its entry had. It speaks for a
new use of the word only if that link and all of those cues are there again.
"""

from typing import NamedTuple

import numpy as np

from ...alignment.counts import Floats
from ...alignment.text import Ints
from ...util.jit import kernel
from .corpus import EDGE
from .cues import CUES, NO_CUE, Flags

NO_PARTNER = EDGE
"""In place of a linked word: the row rests on its cues alone."""
LEAST_SUPPORT = 0.06
"""A word is accounted for if this share of its occurrences, or of its partner's, speak for it."""


class Glosses(NamedTuple):
    """The words of one language. Rows `starts[word] : starts[word + 1]` are a word's uses."""

    meaningful: Flags
    cues: Ints
    starts: Ints
    partners: Ints
    """Each row's word of the other language, in rising order."""
    patterns: Ints
    """Each row's cues, as bits."""
    weights: Floats


class Glossary(NamedTuple):
    source: Glosses
    target: Glosses
    forms: Ints
    """The number under which each target word is listed: that of its first spelling."""


@kernel
def support(
    glosses: Glosses, words: Ints, other: Ints, spans: Ints, other_size: int
) -> tuple[Floats, Ints]:
    """Weigh each word against each of several texts in the other language.

    words: Words of the glosses' language. One that the memory lacks has no support.
    other, spans: The texts' running words, and each text's span of them.
    other_size: How many distinct words the memory has in that language.
    RETURNS: Two arrays of words by texts. The first has the share of the word's uses that the text
        bears out, and the second how many of the text's words are its partners.
    """
    # Give the few words that the texts have a row each. Row 0 is for all the others.
    row_of = np.zeros(other_size, np.int32)
    times = np.zeros((len(other) + 2, len(spans)), np.int16)
    row_of[NO_PARTNER], rows = 1, 2
    for text in range(len(spans)):
        times[1, text] = 1
        for i in range(spans[text, 0], spans[text, 1]):
            if other[i] < other_size:
                if row_of[other[i]] == 0:
                    row_of[other[i]] = rows
                    rows += 1
                times[row_of[other[i]], text] += 1
    shares = np.zeros((len(words), len(spans)), np.float32)
    partners = np.zeros((len(words), len(spans)), np.int32)
    absent = np.empty(len(spans), np.int32)
    own_share = np.zeros(len(spans), np.float32)
    for w in range(len(words)):
        word = words[w]
        if word >= len(glosses.cues):
            continue
        absent[:] = 0
        for bit in range(CUES):
            if glosses.cues[word, bit] != NO_CUE:
                for text in range(len(spans)):
                    if times[row_of[glosses.cues[word, bit]], text] == 0:
                        absent[text] |= 1 << bit
        end = glosses.starts[word + 1]
        for use in range(glosses.starts[word], end):
            partner = glosses.partners[use]
            row = row_of[partner]
            if row == 0:
                continue
            for text in range(len(spans)):
                if times[row, text] and not glosses.patterns[use] & absent[text]:
                    own_share[text] += glosses.weights[use]
            if use + 1 == end or glosses.partners[use + 1] != partner:
                for text in range(len(spans)):
                    shares[w, text] = max(shares[w, text], min(own_share[text], 1))
                    if partner != NO_PARTNER and own_share[text] >= LEAST_SUPPORT / 2:
                        partners[w, text] += times[row, text]
                    own_share[text] = 0
    return shares, partners
