"""What is known of each word type: the labels it takes and, for a noun, its gender."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .labels import PRONOUN, SPACE, parse

UNKNOWN, WHITESPACE, SLOT = range(3)
"""The first entries of every lexicon."""

_WELL_KNOWN = 25
"""A word that the teacher tagged this often takes only the labels that it was given."""
_MIN_SHARE = 0.02
"""A label below this share of such a word's votes is taken for the teacher's mistake."""
_FEWEST_VOTES, _ENOUGH_VOTES = 2, 50
"""Whatever its share, a label needs the first number of votes, and is kept with the second."""
_MIN_BLIND_SHARE = 0.15
_MIN_OPEN_SHARE = 0.0003
"""The share of rare words that must have a label before an unknown word may take it."""
_PLURAL_ENDINGS = ("s", "x")
"""Saved taggers of every language depend on these."""


class Entry(NamedTuple):
    labels: tuple[int, ...]
    """The commonest first."""
    closed: bool
    """Whether the word was met so often that it takes no other label."""
    gender: str
    """Its gender as a noun, such as `Fem` or `Masc,Fem`, or empty if unknown."""


@dataclass(frozen=True)
class Lexicon:
    labels: list[str]
    open_labels: list[int]
    """Those that a rare word may take."""
    entries: list[Entry]
    words: dict[str, int]
    """The entry of each normalised word."""
    blind: frozenset[str]
    """Words that look alike to their neighbours."""

    def entry(self, word: str) -> Entry:
        return self.entries[self.words.get(word, UNKNOWN)]

    def find(self, word: str) -> int:
        """Return a word's entry number. An unknown plural takes just its singular's gender."""
        if word in self.words or not word.endswith(_PLURAL_ENDINGS):
            return self.words.get(word, UNKNOWN)
        return self._bare.get(self.entry(word[:-1]).gender, UNKNOWN)

    @cached_property
    def _bare(self) -> dict[str, int]:
        return {entry.gender: i for i, entry in enumerate(self.entries) if not entry.labels}

    def candidates(self) -> NDArray[np.bool_]:
        """Return the labels allowed for each entry: as usual, and when it may be a name."""
        allowed = np.zeros((len(self.entries), 2, len(self.labels)), np.bool_)
        rows = [i for i, entry in enumerate(self.entries) for _ in entry.labels]
        allowed[rows, :, [label for entry in self.entries for label in entry.labels]] = True
        by_gender = {gender: self._open_to(gender) for gender in {e.gender for e in self.entries}}
        opens = np.array([by_gender[entry.gender] for entry in self.entries])
        allowed[:, 0] |= opens & ~np.array([entry.closed for entry in self.entries])[:, None]
        allowed[:, 1] |= opens
        return allowed

    def _open_to(self, gender: str) -> NDArray[np.bool_]:
        opens = np.zeros(len(self.labels), np.bool_)
        for label in self.open_labels:
            tag, features = parse(self.labels[label])
            opens[label] = tag != "NOUN" or not gender or features.get("Gender", "?") in gender
        return opens


def learn_lexicon(
    votes: Mapping[str, Counter[int]],
    labels: list[str],
    open_labels: list[int],
    genders: Mapping[str, str],
    blind: frozenset[str],
) -> Lexicon:
    """Pool the labels that a teacher gave to each word."""
    fixed = [(), (labels.index(SPACE),), (labels.index(PRONOUN if blind else SPACE),)]
    entries = [Entry(only, bool(only), "") for only in fixed]
    numbers: dict[Entry, int] = {}
    words = {}
    for word in sorted(votes.keys() | genders.keys()):
        counts = votes.get(word, Counter())
        total = counts.total()
        if word in blind:
            least = total * _MIN_BLIND_SHARE
        elif total >= _WELL_KNOWN:
            least = min(max(total * _MIN_SHARE, _FEWEST_VOTES), _ENOUGH_VOTES)
        else:
            least = 0
        ranked = [label for label, _ in counts.most_common()]
        kept = ranked[:1] + sorted(label for label in ranked[1:] if counts[label] >= least)
        closed = bool(kept) and (total >= _WELL_KNOWN or word in blind)
        entry = Entry(tuple(kept), closed, genders.get(word, ""))
        words[word] = numbers.setdefault(entry, len(entries) + len(numbers))
    return Lexicon(labels, open_labels, [*entries, *numbers], words, blind)


def find_open_labels(votes: Mapping[str, Counter[int]], labels: Sequence[str]) -> list[int]:
    """Return the labels that rare words take, or all of them if no word is rare."""
    rare: Counter[int] = Counter()
    for counts in votes.values():
        if counts.total() < _WELL_KNOWN:
            rare.update(counts)
    least = rare.total() * _MIN_OPEN_SHARE
    return [i for i, label in enumerate(labels) if rare[i] >= least and label != SPACE]
