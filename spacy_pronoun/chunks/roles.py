"""Learning the phrase model: the roles of word classes, read off the company that they keep.

The marker hypothesis again: a few small classes show where constructions begin. Most tests here
are a lift: how much more often than chance a class has a certain kind of neighbour.
"""

from collections import Counter, defaultdict

import numpy as np
from numpy.typing import NDArray

from .classes import Floats, WordClasses, induce_classes
from .corpus import EDGE, Corpus, Ints
from .phrases import PhraseModel, Role
from .spelling import endings, shape

Mask = NDArray[np.bool_]

_STORED_WORDS = 8_000
"""The model keeps the roles of this many words, and judges the others by their endings."""
_COMMON_SHARE = 0.05
"""This share of the vocabulary, its commonest words, has no say in the roles of endings."""

# The thresholds below were chosen against the labels of the CoNLL-2000 training set.
_CHANCE = 1.0
"""The lift of a neighbour that is exactly as common as chance would have it."""
_CLOSED_ENTROPY = 4.0
"""A class is closed, as function words are, if choosing one of its words takes fewer bits."""
_ARTICLE_FREEDOM = 0.4
"""Articles have at most this lift of standing at a phrase's end or before a function word."""
_LEAST_ARTICLES = 0.05
"""In a language without articles, the least free classes stand in, up to this share of the text."""
_MOSTLY = 0.6
"""A class mostly has a kind of neighbour if this share of its neighbours is of that kind."""
_MODIFIER_CLOSES = 0.6
_AUXILIARY_CLOSES = 0.75
"""Modifiers and auxiliaries end a phrase with at most these lifts."""
_VERB_STARTS = 1.5
"""A verb starts a sentence with at most this lift."""


def learn_phrases(corpus: Corpus) -> PhraseModel:
    """Cluster a corpus's words, and give each word and each ending the roles of its class."""
    found = induce_classes(corpus)
    roles = list(map(Role, _class_roles(found)[found.classes].tolist()))
    rows = list(zip(found.words, roles, found.counts.tolist(), strict=True))[1:]
    rare = rows[int(len(rows) * _COMMON_SHARE) :]
    return PhraseModel(
        {word: role for word, role, count in rows[:_STORED_WORDS] if count > 1},
        _ending_roles([(word, role) for word, role, _ in rare]),
    )


def _class_roles(found: WordClasses) -> Ints:
    """Return the roles of each class, as the sum of their flags."""
    bigrams = found.bigrams + 0.01
    share = bigrams.sum(1) / bigrams.sum()
    following = bigrams / bigrams.sum(1, keepdims=True)
    preceding = (bigrams / bigrams.sum(0)).T
    class_counts = np.bincount(found.classes, found.counts).clip(1)
    within_class = found.counts / class_counts[found.classes]
    shapes = np.array(list(map(shape, found.words)))

    def lift(neighbours: Floats, kind: Mask) -> Floats:
        return neighbours @ kind / (share @ kind + 1e-9)

    def made_of(words: Mask) -> Mask:
        return np.bincount(found.classes, within_class * words) > 0.5

    pause = np.arange(len(share)) == EDGE
    ends, starts = lift(following, pause), lift(preceding, pause)
    often_ends, seldom_ends = ends > _CHANCE, ends < _CHANCE
    numbers, names = made_of(shapes == "0"), made_of(shapes == "A")
    entropy = np.bincount(found.classes, -within_class * np.log2(within_class.clip(1e-9)))
    closed = (entropy < _CLOSED_ENTROPY) & ~numbers
    # A class that is often followed by what opens sentences can end a phrase.
    closes = lift(following, pause | (closed & (starts > _CHANCE)))

    # Articles, or what a language has instead, neither close nor stand before a function word.
    freedom = closes + lift(following, pause | (closed & seldom_ends))
    articles = freedom < _ARTICLE_FREEDOM
    least_free = np.argsort(freedom, kind="stable")
    enough = np.searchsorted(share[least_free].cumsum(), _LEAST_ARTICLES) + 1
    articles[least_free[:enough]] = True

    nominal = (lift(preceding, articles) > _CHANCE) | numbers | (names & often_ends)
    # Units, and adjectives that follow their noun, are nominal too.
    nominal |= (preceding @ nominal > _MOSTLY) & often_ends
    modifier = articles | ((following @ nominal > _MOSTLY) & (closes < _MODIFIER_CLOSES))
    other = ~nominal & ~modifier
    # Subjects start sentences, prepositions close, and finite verbs follow what can end one.
    auxiliary = other & seldom_ends & (starts < _CHANCE) & (closes < _AUXILIARY_CLOSES)
    verbal = other & (starts < _VERB_STARTS) & (lift(preceding, pause | often_ends) < _CHANCE)
    content = ~closed & ~nominal
    return ~pause * (
        modifier * Role.MODIFIER
        + nominal * Role.NOMINAL
        + auxiliary * Role.AUXILIARY
        + verbal * Role.VERBAL
        + content * Role.CONTENT
    )


def _ending_roles(rare_words: list[tuple[str, Role]]) -> dict[str, Role]:
    """Give each ending its usual role, where that differs from the next shorter ending's."""
    roles: dict[str, Role] = {}
    rows = [(endings(word), role) for word, role in rare_words]
    for i in reversed(range(4)):
        votes: defaultdict[tuple[str, ...], Counter[Role]] = defaultdict(Counter)
        for ends, role in rows:
            votes[tuple(ends[i:])][role] += 1
        for (ending, *shorter), counts in votes.items():
            role, count = counts.most_common(1)[0]
            inherited = next((roles[end] for end in shorter if end in roles), None)
            if inherited is None or count > counts[inherited] + 1:
                roles[ending] = role
    return roles
