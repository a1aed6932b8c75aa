"""Reasons to withhold a draft: it loses a word's meaning, adds some, or has a made-up word."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from rapidfuzz import fuzz

from .candidates import Candidates, end_to_end
from .cues import SMALL_MEMORY, least_common_count
from .draft_links import DraftLinks
from .glossary import LEAST_SUPPORT, support
from .lookup import RARE
from .query import Query
from .tokens import needs_translation, source_key

FEATURES = (
    *("lost words", "source support", "weakest source word"),
    *("added words", "target support", "weakest target word"),
    *("made-up words", "foreign names"),
    *("rarest link", "rarest source word"),
)
ANOTHER_SOURCE = "translates another source"
CONVINCING_VOTES = 2
SHORT_LABEL = 2
"""The most words of an input that gives its words no context."""
ONCE = 1.3
"""The aligner's count of a pair of words that it met once is less than this."""
ALIKE = 60
"""Two words with this percentage of their letters in common confirm each other."""
_FLOOR = 0.02
"""Is added to a word's support, so that its logarithm is finite."""


class Safeguards:
    """Compares all the drafts of one input with it, word by word.

    query: The input.
    found: Its drafts, of which there must be one at least.
    """

    def __init__(self, query: Query, found: Candidates) -> None:
        words, spans = end_to_end(list(found))
        self.query, self.words, self.spans = query, words, spans
        self.links = DraftLinks(query, words, spans)
        lookup = query.lookup
        source, target, forms = lookup.memory.glossary
        is_new = words >= len(forms)
        self._forms = np.where(is_new, words, forms.take(words, mode="clip"))

        # The input's words, by draft.
        self._kept, self._kept_times = support(source, query.words, self._forms, spans, len(forms))
        # The drafts' running words.
        distinct, places = np.unique(self._forms, return_inverse=True)
        whole = np.array([[0, len(query.words)]], np.int32)
        backed, times = support(target, distinct, query.words, whole, len(source.cues))
        self._backed, self._backed_times = backed[places, 0], times[places, 0]

        self._is_made_up = is_new.copy()
        for i, copy in query.copies().items():
            is_copy = words == copy
            self._is_made_up &= ~is_copy
            if i in query.names or i not in query.translatable:
                self._backed[is_copy] = 1
                self._kept[i, np.logical_or.reduceat(is_copy, spans[:, 0])] = 1

        self._must_keep = np.zeros(len(query.words), bool)
        self._must_keep[query.translatable] = True
        is_known = query.words < len(source.meaningful)
        self._must_keep[is_known] &= source.meaningful[query.words[is_known]]
        self._is_lost = (self._kept < LEAST_SUPPORT) & self._must_keep[:, None]
        self._must_back = target.meaningful.take(self._forms, mode="clip") & ~is_new
        self._is_added = (self._backed < LEAST_SUPPORT) & self._must_back
        is_foreign = self._is_added & lookup.is_copied_name.take(words, mode="clip")
        self.foreign_names = np.add.reduceat(is_foreign, spans[:, 0], dtype=np.int32)
        """How many names each draft has kept from another entry."""

    def features(self) -> list[np.ndarray]:
        """Return the columns of `FEATURES`, with a row for each draft."""
        starts, lookup = self.spans[:, 0], self.query.lookup
        counts = lookup.source_counts[self.query.words[self._must_keep]]
        attested = self.links.attested[:, self._must_keep]
        return [
            self._is_lost.sum(axis=0),
            np.log(self._kept + _FLOOR).sum(axis=0),
            np.log(self._kept[self._must_keep].min(axis=0, initial=1) + _FLOOR),
            np.add.reduceat(self._is_added, starts, dtype=np.int32),
            np.add.reduceat(np.log(self._backed + _FLOOR), starts),
            np.log(
                np.minimum.reduceat(np.where(self._must_back, self._backed, 1), starts) + _FLOOR
            ),
            np.add.reduceat(self._is_made_up, starts, dtype=np.int32),
            self.foreign_names,
            1 / (1 + attested.min(axis=1, initial=np.inf)),
            np.full(len(starts), 1 / (1 + counts.min(initial=len(lookup.memory)))),
        ]

    def doubts(self, draft: int, votes: float) -> tuple[str, ...]:
        """Say what speaks against one draft.

        votes: How many equations it solves. An analogy accounts for every letter on both sides,
            so one outweighs the glossary on a rare word, and several do on any. But its terms may
            have left a word out, so a known word still needs a link or some support.
        """
        query, lookup = self.query, self.query.lookup
        rows = range(*self.spans[draft].tolist())
        spelt = {row: query.token(self.words[row]).strip() for row in rows}
        made_up = [word for row, word in spelt.items() if self._is_made_up[row]]
        lost, added = self._lost(draft), self._added(rows)
        if votes:
            excused = RARE if votes < CONVINCING_VOTES else np.inf
            lost = [i for i in lost if not self._is_excused(draft, i, excused, spelt.values())]
            added = [row for row in added if lookup.target_counts[self.words[row]] > excused]
        doubts = [
            *(f"unknown word: {word}" for word in made_up if needs_translation(word)),
            *(f"not translated: {query.tokens[i]}" for i in lost),
            *(f"not in the source: {spelt[row]}" for row in added),
            *(
                f"seen only once: {query.tokens[i]}"
                for i in self._unconfirmed(draft, spelt.values())
            ),
        ]
        doubts += self._parted_words()
        if self._is_anothers(rows):
            doubts.append(ANOTHER_SOURCE)
        return tuple(dict.fromkeys(doubts))

    def _parted_words(self) -> list[str]:
        """Name the words that lack the common word whose meaning their translations took on.

        If "could" hardly occurs without "not", then all that translates it is negative.
        """
        query, lookup = self.query, self.query.lookup
        followers = lookup.concordance.missing_followers(query.words)
        least = least_common_count(len(lookup.source.running))
        matters = lookup.memory.glossary.source.meaningful[followers]
        matters &= lookup.source_counts[followers] >= least
        return [
            f'known only before "{lookup.source.words[followers[i]]}": {query.tokens[i]}'
            for i in np.flatnonzero(matters & self._must_keep).tolist()
            if followers[i] not in query.words
        ]

    def _is_anothers(self, rows: range) -> bool:
        query, own = self.query, slice(rows.start, rows.stop)
        source, draft = query.words[self._must_keep], self._forms[own][self._must_back[own]]
        if query.unknown in source or not len(draft):
            return False
        return query.lookup.translations.is_anothers(source, draft)

    def _is_excused(self, draft: int, i: int, most: float, written: Iterable[str]) -> bool:
        """Does an analogy account for the input's word, if that occurs at `most` so often?"""
        query = self.query
        if query.words[i] == query.unknown:
            # An equation may also carry an unknown word across as it is.
            return query.keys[i] not in map(source_key, written)
        has_trace = self._kept[i, draft] > 0 or self.links.is_linked(draft, i)
        return has_trace and query.lookup.source_counts[query.words[i]] <= most

    def _unconfirmed(self, draft: int, written: Iterable[str]) -> list[int]:
        """Return the places of a short label's words whose translation rests on one longer entry.

        The link may be wrong, or the sense that entry's own, and no neighbour shows which.
        """
        query, memory = self.query, self.query.lookup.memory
        if len(query.translatable) > SHORT_LABEL or len(memory) < SMALL_MEMORY:
            return []
        return [
            i
            for i in np.flatnonzero(self._must_keep & (self.links.attested[draft] < ONCE)).tolist()
            if query.words[i] != query.unknown
            and query.keys[i] not in memory.sentences.numbers
            and not any(fuzz.ratio(query.keys[i], word.lower()) >= ALIKE for word in written)
        ]

    def _lost(self, draft: int) -> list[int]:
        """Return the places of the input's words that have no counterpart, or too few."""
        keys = self.query.keys
        times = Counter(keys)
        is_lost, counterparts = self._is_lost[:, draft], self._kept_times[:, draft]
        return [
            i
            for i in np.flatnonzero(self._must_keep).tolist()
            if is_lost[i] or 0 < counterparts[i] < times[keys[i]]
        ]

    def _added(self, rows: range) -> list[int]:
        """Return the rows of a draft's words that the input does not call for, or not so often."""
        times = Counter(self._forms[rows.start : rows.stop].tolist())
        return [
            row
            for row in rows
            if self._must_back[row]
            and (self._is_added[row] or 0 < self._backed_times[row] < times[self._forms[row]])
        ]
