"""Aligns every draft with its input, as the memory's entries were aligned."""

import numpy as np

from ...alignment.aligner import THRESHOLD
from ...alignment.counts import Floats
from ...alignment.hashing import slot
from ...alignment.kernels import Model, find_links, weigh
from ...alignment.text import Ints
from ...util.jit import kernel
from .corpus import UNLINKED
from .query import Query

FEATURES = (
    *("lexical forward", "lexical reverse", "stray target words", "stray source words"),
    *("usual target links", "unlinked target words", "sure target links"),
    *("usual source links", "unlinked source words", "sure source links"),
    *("jumps", "cognates", "rare links"),
)
LAST_RESORT = 0.01
"""A link this likely will do between two words that have no other. Repeated words share theirs."""


class DraftLinks:
    """The links of some drafts, whose running `words` and `spans` of them are given."""

    def __init__(self, query: Query, words: Ints, spans: Ints) -> None:
        self._query, self._words, self._starts = query, words, spans[:, 0]
        size, model = len(query.words), query.lookup.aligner.model
        source, target = query.units(words)
        windows = np.zeros((len(spans), 6), np.int32)
        windows[:, [1, 5]], windows[:, 2:4] = size, spans
        self._lexical = weigh(source, target, windows[:, :4].copy(), model)
        links, products, _ = find_links(source, target, windows, model, LAST_RESORT)
        places, self._target_weights, self._source_weights, attested, self._counts = _summarize(
            links, products, source, target, spans, model
        )
        self.places = places
        """The first place in the input that each running word is linked to."""
        self.attested = attested
        """For each draft and each word of the input, how often the memory links its stem so.
        That is infinite for a stem that both languages have, and for a word without a link."""

    def is_linked(self, draft: int, place: int) -> bool:
        """Has the input's word a link in this draft?"""
        return bool(self._source_weights[draft, place])

    def features(self) -> list[np.ndarray]:
        """Return the columns of `FEATURES`, with a row for each draft."""
        lookup = self._query.lookup
        target_shares = lookup.target_unlinked.take(self._words, mode="clip")
        target = np.add.reduceat(_describe(self._target_weights, target_shares), self._starts, 1)
        source = _describe(self._source_weights, lookup.source_unlinked[self._query.words])
        rarity = (1 / (1 + self.attested)).sum(axis=1)
        return [self._lexical, target.T, source.sum(axis=2).T, self._counts, rarity]


def _describe(weights: Floats, unlinked_shares: Floats) -> np.ndarray:
    """Return, for each word: how usual its state is, whether it is unlinked, and how sure."""
    is_unlinked = weights == 0
    usual = np.where(is_unlinked, unlinked_shares, 1 - unlinked_shares)
    return np.array([np.log(usual), is_unlinked, np.log(weights + unlinked_shares)])


@kernel
def _summarize(
    links: Ints, products: Floats, source: Ints, target: Ints, spans: Ints, model: Model
) -> tuple[Ints, Floats, Floats, Floats, Floats]:
    """Gather the links by word and by draft.

    Returns `places`, the probability that each running word and each word of the input has a
    link, `attested`, and each draft's jumps and cognates.
    """
    places = np.full(len(target), UNLINKED, np.int32)
    target_weights = np.zeros(len(target), np.float32)
    source_weights = np.zeros((len(spans), len(source)), np.float32)
    attested = np.full((len(spans), len(source)), np.inf, np.float32)
    counts = np.zeros((len(spans), 2), np.float32)
    drafts = np.empty(len(target), np.int32)
    for draft in range(len(spans)):
        drafts[spans[draft, 0] : spans[draft, 1]] = draft
    for turn in range(2 * len(links)):
        link = turn % len(links)
        i, j = links[link, 0], links[link, 1]
        draft, is_sure = drafts[j], products[link] > THRESHOLD
        # The sure links are taken in a first round, and the others in a second.
        if is_sure != (turn == link):
            continue
        if not is_sure and (target_weights[j] or source_weights[draft, i]):
            continue
        if places[j] == UNLINKED:
            places[j] = i
        times = model.values[slot(model.keys, np.int64(source[i, 1]) << 32 | target[j, 1])]
        if source[i, 1] == target[j, 1]:
            times = np.inf
            counts[draft, 1] += 1
        if not source_weights[draft, i] or times > attested[draft, i]:
            attested[draft, i] = times
        target_weights[j] += products[link]
        source_weights[draft, i] += products[link]
    for draft in range(len(spans)):
        last = -1
        for j in range(spans[draft, 0], spans[draft, 1]):
            if places[j] != UNLINKED:
                counts[draft, 0] += np.log1p(abs(places[j] - last - 1))
                last = places[j]
    return places, target_weights, source_weights, attested, counts
