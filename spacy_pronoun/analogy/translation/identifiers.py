"""Tells a name that must be copied, such as `adb`, from a word that the memory has yet to learn.

Markup cannot show the difference, and a small memory lacks most words. For an English source, the
shipped aligners show which words translators translate. For another, only the spelling can.
"""

import re
from collections import defaultdict
from collections.abc import Container
from functools import cache, cached_property

import numpy as np

from ...alignment import Aligner
from .corpus import WORD
from .memory import Memory

ALIGNERS = "en-fr", "en-de"
"""Few ordinary words are spelt alike in all three of these languages."""
MOSTLY = 0.5
"""A word is copied if at least this share of its uses are."""
OFTEN = 0.25
"""The same for the aligners. It is lower, since German hides many copies in compounds."""
SHORTEST_ROOT, LONGEST_ENDING = 4, 3
"""An unknown word is an ordinary one if it only adds an ending to a known one."""
ENOUGH_WORDS = 1000
"""With this many source words, the memory shows which runs of letters its language has."""

_LETTERS = re.compile(r"[^\W\d_]+")


class Identifiers:
    """Says whether a text, which has no white space, is one: `"adb" in identifiers`."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def __contains__(self, text: str) -> bool:
        """One part is enough, as in `src/main`."""
        return any(len(word) > 1 and self._is_one(word) for word in _LETTERS.findall(text.lower()))

    def may_be_one(self, text: str) -> bool:
        """The milder test for a text in a name's place: the memory must not translate it."""
        return text.islower() and text not in self._translated

    def _is_one(self, word: str) -> bool:
        if word in self._translated:
            return False
        if self._memory.languages[0] == "en":
            return not _is_form_of(word, _english_words())
        trigrams = _trigrams(word)
        is_spelt_oddly = 3 * len(trigrams - self._known_trigrams) >= len(trigrams)
        return is_spelt_oddly and len(self._memory.source_words) >= ENOUGH_WORDS

    @cached_property
    def _translated(self) -> set[str]:
        """The source words that the memory's translators did not copy."""
        memory = self._memory
        uses: defaultdict[str, float] = defaultdict(float)
        for words, rows, weight in [
            (memory.source_words, memory.corpus.source, MOSTLY),
            (memory.target_words, memory.corpus.target, -1),
        ]:
            for word, count in zip(words, np.bincount(rows[:, WORD]).tolist(), strict=False):
                uses[word.lower()] += weight * count
        return {word for word, balance in uses.items() if balance > 0}

    @cached_property
    def _known_trigrams(self) -> set[str]:
        return set().union(*map(_trigrams, filter(str.isalpha, self._translated)))


@cache
def _english_words() -> frozenset[str]:
    """Return the words that are mostly translated into either language, or that have a plural."""
    ordinary = set()
    for name in ALIGNERS:
        counts = Aligner.load(name).counts
        uses = dict(zip(counts.words, counts.seen.T.tolist(), strict=False))
        for word, (in_source, in_target) in uses.items():
            has_plural = uses.get(word + "s", [0])[0] > 1
            if in_source and (has_plural or in_target < OFTEN * in_source):
                ordinary.add(word)
    return frozenset(ordinary)


def _is_form_of(word: str, words: Container[str]) -> bool:
    lengths = range(max(SHORTEST_ROOT, len(word) - LONGEST_ENDING), len(word))
    return word in words or any(word[:length] in words for length in lengths)


def _trigrams(word: str) -> set[str]:
    padded = f" {word} "
    return {padded[i : i + 3] for i in range(len(word))}
