"""Finds each word's *cues*: the words of the other language that often come with it.

Word links alone cannot tell whether a draft is faithful. An aligner happily links an auxiliary
verb to half of a negation, so a draft may have a link for every word and still say the opposite.
Cues need no links. Nothing here knows a language, or which words are negations.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...alignment.counts import Keys
from ...alignment.text import Ints
from ...util.jit import kernel
from .corpus import EDGE, HIGH, LOW
from .tokens import needs_translation

Flags = NDArray[np.bool_]

CUES = 12
"""The most cues of one word. Each has a bit in a pattern."""
SAMPLE = 300
"""How many of a word's entries are read to find them."""
LEAST_RECALL = 0.04
"""A cue is in at least this share of the word's entries."""
LEAST_PRECISION = 0.08
"""The word is in at least this share of its cue's entries."""
LEAST_LIFT = 2.0
"""And the two meet this many times more often than by chance."""
CLOSE, INSEPARABLE = 0.5, 0.9
"""Dice coefficients at which a single meeting makes a cue, and at which no lift is needed."""
LEAST_OWN_PRECISION = 0.12
"""A cue is *telling* if the word is in this share of its entries that have no better cue. An
auxiliary verb is a cue of a negation, but tells nothing once the real negation is set aside."""
SMALL_MEMORY = 200
"""With fewer entries than this, two meetings are often chance and the links are guesses. A cue must
then be close, or be in all of the word's entries, even if that is one."""
STEADY_SHARE, STEADY_COUNT = 0.5, 3
"""A cue that comes with this many of a word's uses is never a mere bystander."""
NO_CUE = -1

COMMON_SHARE, COMMON_COUNT = 0.002, 8
"""A common word makes up this share of the running words, and occurs at least this often."""


def least_common_count(running_words: int) -> float:
    """Return how often a common word occurs at the least, in a text of this many words."""
    return max(COMMON_COUNT, COMMON_SHARE * running_words)


@dataclass
class Text:
    """One side of the corpus."""

    words: Ints
    links: Ints
    """Each running word's lowest and highest link. A negative one is none."""
    counts: Keys
    is_word: Flags
    """For each distinct token, whether it is a word and not a mark or a number."""
    edges: Keys
    entries: Keys
    """The entry of each running word."""

    @classmethod
    def of(cls, words: Ints, rows: Ints, spellings: list[str]) -> "Text":
        counts = np.bincount(words, minlength=len(spellings))
        is_word = np.array([needs_translation(word) for word in spellings])
        is_edge = words == EDGE
        entries = np.cumsum(is_edge) - 1
        return cls(words, rows[:, [LOW, HIGH]], counts, is_word, np.flatnonzero(is_edge), entries)

    @property
    def is_common(self) -> Flags:
        return self.counts >= least_common_count(len(self.words))

    def share(self, values: np.ndarray) -> np.ndarray:
        """Return each word's mean of some values of the running words."""
        return np.bincount(self.words, values, len(self.counts)) / np.maximum(self.counts, 1)

    @cached_property
    def entries_by_word(self) -> tuple[Keys, Keys]:
        """The entries of every word, end to end, and where each word's entries start."""
        packed = np.unique(self.words[:-1].astype(np.int64) << 32 | self.entries[:-1])
        return packed & 0xFFFFFFFF, np.searchsorted(packed >> 32, np.arange(len(self.counts) + 1))


class Cues(NamedTuple):
    words: Ints
    """Each word's cues, padded with NO_CUE."""
    patterns: Ints
    """The cues that each running word's entry has, as bits."""
    needs: Ints
    """Those of them that are no mere bystanders."""
    telling: Keys
    """Each word's telling cues, as bits."""


def find_cues(text: Text, other: Text) -> Cues:
    """Return the cues that `other` has for the words of `text`."""
    other_counts = np.diff(other.entries_by_word[1])
    cues = _find_cues(*text.entries_by_word, other.words, other.edges, other_counts, other.is_word)
    patterns = _find_patterns(
        text.words, text.edges, cues, other.words, other.edges, len(other.counts)
    )
    needs = patterns if len(text.edges) <= SMALL_MEMORY else _needs(text, other, cues, patterns)
    return Cues(cues, patterns, needs, _telling_cues(text, patterns, other_counts[cues]))


def _needs(text: Text, other: Text, cues: Ints, patterns: Ints) -> Ints:
    """Return the patterns without the bystanders: cues that translate another word of the entry.

    Neither word may be common, since the halves of a negation are often linked apart.
    """
    unlinked = np.where(other.links[:, 0] >= 0, EDGE, other.words).astype(np.int32)
    kept = _find_patterns(text.words, text.edges, cues, unlinked, other.edges, len(other.counts))
    is_linked = text.links[:, 0] >= 0
    lowest, highest = other.words[text.links].T
    for bit, cue in enumerate(cues.T):
        share = text.share(patterns >> bit & 1)
        is_steady = (share >= STEADY_SHARE) & (share * text.counts >= STEADY_COUNT - 0.5)
        always = is_steady | text.is_common | other.is_common[cue]
        is_partner = (cue[text.words] == lowest) | (cue[text.words] == highest)
        kept |= (always[text.words] | is_partner | ~is_linked).astype(np.int32) << bit
    return patterns & kept


def _telling_cues(text: Text, patterns: Ints, cue_counts: Keys) -> Keys:
    """Return each word's telling cues as bits. `cue_counts` has the entries of each of its cues."""
    size, bits = len(text.counts), 1 << np.arange(CUES)
    packed, counts = np.unique(text.words.astype(np.int64) << CUES | patterns, return_counts=True)
    words, patterns = np.divmod(packed, 1 << CUES)
    meetings = np.column_stack(
        [np.bincount(words, counts * (patterns & b > 0), size) for b in bits]
    )
    telling = np.zeros(size, np.int64)
    better = np.zeros(size, np.int64)
    every_word = np.arange(size)
    for place in np.argsort(-meetings / np.maximum(cue_counts, 1), axis=1, kind="stable").T:
        bit = bits[place]
        is_alone = (patterns & bit[words] > 0) & (patterns & better[words] == 0)
        alone = np.bincount(words, counts * is_alone, size)
        chances = cue_counts[every_word, place] - meetings[every_word, place] + alone
        is_telling = (alone > 0) & (alone >= LEAST_OWN_PRECISION * chances)
        # A cue that never comes without a better one tells as much as it does with it.
        is_telling |= (alone == 0) & (chances <= 0)
        telling |= bit * is_telling
        better |= bit
    return telling


@kernel
def _find_cues(
    entries: Keys, starts: Keys, other: Ints, edges: Keys, other_counts: Keys, is_word: Flags
) -> Ints:
    """Return each word's cues, given its entries and the running words of the other side."""
    size = len(edges) - 1
    cues = np.full((len(starts) - 1, CUES), NO_CUE, np.int32)
    meetings = np.zeros(len(other_counts), np.int32)
    last_entry = np.full(len(other_counts), -1, np.int64)
    met = np.empty(len(other_counts), np.int32)
    strengths = np.empty(CUES)
    for word in range(EDGE + 1, len(cues)):
        count = starts[word + 1] - starts[word]
        sampled, found = min(count, SAMPLE), 0
        for k in range(sampled):
            entry = entries[starts[word] + k * count // sampled]
            for row in range(edges[entry] + 1, edges[entry + 1]):
                cue = other[row]
                if meetings[cue] == 0:
                    met[found] = cue
                    found += 1
                elif last_entry[cue] == entry:
                    continue
                meetings[cue] += 1
                last_entry[cue] = entry
        strengths[:] = 0
        for k in range(found):
            cue = met[k]
            recall = meetings[cue] / sampled
            precision = recall * count / other_counts[cue]
            dice = 2 * recall * count / (count + other_counts[cue])
            is_frequent = recall >= LEAST_RECALL and precision >= LEAST_PRECISION
            is_repeated = meetings[cue] > 1 or dice >= CLOSE
            if size < SMALL_MEMORY:
                is_repeated = meetings[cue] == sampled or dice >= CLOSE
            is_no_chance = recall * size >= LEAST_LIFT * other_counts[cue] or dice >= INSEPARABLE
            meetings[cue] = 0
            if is_word[cue] and is_frequent and is_repeated and is_no_chance:
                weakest = 0
                for place in range(CUES):
                    if strengths[place] < strengths[weakest]:
                        weakest = place
                if dice > strengths[weakest]:
                    cues[word, weakest], strengths[weakest] = cue, dice
    return cues


@kernel
def _find_patterns(
    words: Ints, edges: Keys, cues: Ints, other: Ints, other_edges: Keys, other_size: int
) -> Ints:
    """Return, for each running word, a bit for each of its cues that its entry has."""
    patterns = np.zeros(len(words), np.int32)
    last_entry = np.full(other_size, -1, np.int64)
    for entry in range(len(edges) - 1):
        for row in range(other_edges[entry] + 1, other_edges[entry + 1]):
            last_entry[other[row]] = entry
        for row in range(edges[entry] + 1, edges[entry + 1]):
            for bit in range(CUES):
                cue = cues[words[row], bit]
                if cue != NO_CUE and last_entry[cue] == entry:
                    patterns[row] |= 1 << bit
    return patterns
