"""Learns the glossary: which words carry meaning, and what stands for each in a translation."""

from typing import NamedTuple

import numpy as np

from ...alignment.counts import Floats
from ...alignment.text import STEM_LENGTH, Ints, stem
from .corpus import EDGE, Corpus
from .cues import CUES, Flags, Text, find_cues
from .glossary import NO_PARTNER, Glossary, Glosses
from .vocabulary import Side, norms

LEAST_EXPLAINED = 0.8
"""A common word carries meaning if it has a link or a cue in this share of its occurrences."""
LEAST_LOYALTY = 0.3
"""Or if its partners are mostly its own."""
BOTH_ENDS, LAST = 0.02, 0.12
"""Or if it starts and ends entries in this share of its occurrences each, or ends them in this one.
An article does not, but a noun that the other language hides in compounds does."""
LEAST_PARTNERED = 0.4
"""It does not if fewer of its occurrences are linked to words that do, as with "the"."""
LEAST_CUED = 0.6
"""If it has a telling cue in this share, then where it has none a neighbour has absorbed it."""
NEARBY = -2, -1, 1, 2
"""Where the words stand whose translation may have absorbed another word's meaning."""
VERY_RARE = 2
"""One link is trusted if the partner occurs no more often than this."""


class _Reading(NamedTuple):
    """One side of the corpus, with what its cues show."""

    text: Text
    cues: Ints
    patterns: Ints
    """The cues that each running word's entry has."""
    needs: Ints
    """Those of them that its link depends on."""
    is_cued: Flags
    """Whether one of them is telling."""
    meaningful: Flags


def learn_glossary(corpus: Corpus, source: Side, target: Side) -> Glossary:
    """Learn the glossary of a linked corpus, whose two sides are `source` and `target`."""
    first: dict[str, int] = {}
    forms = np.array([first.setdefault(n, i) for i, n in enumerate(norms(target.words))], np.int32)
    texts = (
        Text.of(source.running, corpus.source, source.words),
        Text.of(forms[target.running], corpus.target, target.words),
    )
    stems = [np.array([stem(word) for word in norms(side.words)]) for side in (source, target)]
    left, right = _read(*texts, *stems), _read(*texts[::-1], *stems[::-1])
    left, right = _without_followers(left, right), _without_followers(right, left)
    absorbed = _absorbed(left, right), _absorbed(right, left)
    return Glossary(_glosses(left, right, *absorbed), _glosses(right, left, *absorbed[::-1]), forms)


def _read(text: Text, other: Text, stems: np.ndarray, other_stems: np.ndarray) -> _Reading:
    cues, patterns, needs, telling = find_cues(text, other)
    is_cued = patterns & telling[text.words] > 0
    is_linked = text.links[:, 0] >= 0
    is_filler = text.is_common & (text.share(is_cued | is_linked) < LEAST_EXPLAINED)
    is_filler &= (_loyalty(text, other) < LEAST_LOYALTY) & ~_stands_free(text)
    # A link between words that are spelt alike is right, whatever else their entry has.
    is_cognate = stems[text.words] == other_stems[other.words[text.links[:, 0]]]
    is_cognate &= is_linked & (np.char.str_len(stems) == STEM_LENGTH)[text.words]
    needs = np.where(is_cognate, 0, needs)
    return _Reading(text, cues, patterns, needs, is_cued, text.is_word & ~is_filler)


def _loyalty(text: Text, other: Text) -> Floats:
    """Return, for each word, how likely a link from it and a link back are to lead to it again."""
    rows = np.flatnonzero(text.links[:, 0] >= 0)
    pairs = text.words[rows].astype(np.int64) << 32 | other.words[text.links[rows, 0]]
    _, which, counts = np.unique(pairs, return_inverse=True, return_counts=True)
    chances = np.zeros(len(text.words))
    chances[rows] = counts[which] / other.counts[pairs & 0xFFFFFFFF]
    return text.share(chances)


def _stands_free(text: Text) -> Flags:
    """Say which words stand at the ends of entries as often as nouns and verbs do."""
    words = text.words[text.is_word[text.words] | (text.words == EDGE)]
    edges = np.flatnonzero(words == EDGE)
    first = np.bincount(words[edges[:-1] + 1], minlength=len(text.counts))
    last = np.bincount(words[edges[1:] - 1], minlength=len(text.counts))
    return (np.minimum(first, last) >= BOTH_ENDS * text.counts) | (last >= LAST * text.counts)


def _without_followers(own: _Reading, other: _Reading) -> _Reading:
    """Take the common words that mostly translate filler words for fillers too."""
    text = own.text
    lowest = text.links[:, 0]
    has_partner = (lowest >= 0) & other.meaningful[other.text.words[lowest]]
    follows = text.is_common & (text.share(has_partner) < LEAST_PARTNERED) & ~_stands_free(text)
    return own._replace(meaningful=own.meaningful & ~follows)


def _absorbed(own: _Reading, other: _Reading) -> Ints:
    """Find the common words that were translated within a neighbour, as in "not valid": "invalid".

    Returns pairs of rows: such a word's, and that of a neighbour's translation.
    """
    text = own.text
    lowest = text.links[:, 0]
    partners_links = other.text.links[lowest]
    has_own_word = (
        (lowest >= 0)
        & other.meaningful[other.text.words[lowest]]
        & (partners_links[:, 0] == partners_links[:, 1])
    )
    is_watched = own.meaningful & text.is_common & (text.share(own.is_cued) >= LEAST_CUED)
    rows = np.flatnonzero(is_watched[text.words] & ~own.is_cued & ~has_own_word)
    pairs = []
    for offset in NEARBY:
        neighbours = np.clip(rows + offset, 0, len(lowest) - 1)
        links = lowest[neighbours]
        kept = (links >= 0) & (text.entries[neighbours] == text.entries[rows])
        kept &= other.meaningful[other.text.words[links]]
        pairs.append(np.column_stack([rows[kept], links[kept]]))
    return np.concatenate(pairs)


def _glosses(own: _Reading, other: _Reading, absorbed: Ints, others_absorbed: Ints) -> Glosses:
    """Gather every word's uses.

    A word that has absorbed one of the other side counts only as a translation of that word too.
    """
    text = own.text
    is_plain = text.words != EDGE
    is_plain[others_absorbed[:, 1]] = False
    low, high = text.links.T
    by_cues = np.flatnonzero(is_plain & own.is_cued)
    by_low = np.flatnonzero(is_plain & (low >= 0))
    by_high = np.flatnonzero(is_plain & (high > low))
    guessed = np.concatenate([absorbed, others_absorbed[:, ::-1]])
    rows = np.concatenate([by_cues, by_low, by_high, guessed[:, 0]])
    linked = other.text.words[np.concatenate([low[by_low], high[by_high], guessed[:, 1]])]
    partners = np.concatenate([np.full(len(by_cues), NO_PARTNER), linked])

    # Of a common word's uses without a telling cue, a single one may well be a wrong link.
    is_unsure = text.is_common[text.words[rows]] & ~own.is_cued[rows]
    is_unsure &= other.text.counts[partners] > VERY_RARE
    # The same goes for a filler word as the translation of one that carries meaning.
    is_filler = own.meaningful[text.words[rows]] & ~other.meaningful[partners]
    is_unsure |= is_filler & (partners != NO_PARTNER)
    is_unsure[len(rows) - len(guessed) :] = True

    shape = len(text.counts), len(other.text.counts), 1 << CUES
    is_sure_link = (partners != NO_PARTNER) & (np.arange(len(rows)) < len(rows) - len(guessed))
    needed = np.where(is_sure_link, own.needs[rows], own.patterns[rows])
    packed = np.ravel_multi_index((text.words[rows], partners, needed), shape)
    distinct, firsts, counts = np.unique(packed, return_index=True, return_counts=True)
    words, partners, patterns = np.unravel_index(distinct, shape)
    totals = text.counts[words]
    # For a rare partner it is enough that this word is its usual translation.
    totals = np.where(is_filler[firsts], totals, np.minimum(totals, other.text.counts[partners]))
    weights = (counts - is_unsure[firsts]) / totals
    kept = weights > 0
    starts = np.searchsorted(words[kept], np.arange(len(text.counts) + 1))
    return Glosses(
        own.meaningful,
        own.cues,
        starts.astype(np.int32),
        partners[kept].astype(np.int32),
        patterns[kept].astype(np.int32),
        weights[kept].astype(np.float32),
    )
