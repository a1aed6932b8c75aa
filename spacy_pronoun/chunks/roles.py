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


def learn_phrases(corpus: Corpus) -> PhraseModel:
    found = induce_classes(corpus)
    roles = list(map(Role, _class_roles(found)[found.classes].tolist()))
    rows = list(zip(found.words, roles, found.counts.tolist(), strict=True))[1:]
    return PhraseModel(
        {word: role for word, role, count in rows[:_STORED_WORDS] if count > 1},
        _ending_roles([(word, role) for word, role, _ in rows[len(rows) // 20 :]]),
    )


def _class_roles(found: WordClasses) -> Ints:
    bigrams = found.bigrams + 0.01
    share = bigrams.sum(1) / bigrams.sum()
    following = bigrams / bigrams.sum(1, keepdims=True)
    preceding = (bigrams / bigrams.sum(0)).T
    within = found.counts / np.bincount(found.classes, found.counts).clip(1)[found.classes]
    shapes = np.array(list(map(shape, found.words)))

    def lift(neighbours: Floats, kind: Mask) -> Floats:
        return neighbours @ kind / (share @ kind + 1e-9)

    def mostly(words: Mask) -> Mask:
        return np.bincount(found.classes, within * words) > 0.5

    pause = np.arange(len(share)) == EDGE
    ends, starts = lift(following, pause), lift(preceding, pause)
    numbers = mostly(shapes == "0")
    entropy = np.bincount(found.classes, -within * np.log2(within.clip(1e-9)))
    closed = (entropy < 4) & ~numbers
    # A class that is often followed by what opens sentences can end a phrase.
    closes = lift(following, pause | closed & (starts > 1))

    # Articles, or what a language has instead, neither close nor stand before a function word.
    freedom = closes + lift(following, pause | closed & (ends < 1))
    order = np.argsort(freedom, kind="stable")
    articles = freedom < 0.4
    articles[order[: np.searchsorted(share[order].cumsum(), 0.05) + 1]] = True

    nominal = (lift(preceding, articles) > 1) | numbers | mostly(shapes == "A") & (ends > 1)
    nominal |= (preceding @ nominal > 0.6) & (ends > 1)  # units, and adjectives after their noun
    modifier = articles | (following @ nominal > 0.6) & (closes < 0.6)
    other = ~nominal & ~modifier
    # Subjects start sentences, prepositions close, and finite verbs follow what can end one.
    auxiliary = other & (ends < 1) & (starts < 1) & (closes < 0.75)
    verbal = other & (starts < 1.5) & (lift(preceding, pause | (ends > 1)) < 1)
    return ~pause * (
        modifier * Role.MODIFIER
        + nominal * Role.NOMINAL
        + auxiliary * Role.AUXILIARY
        + verbal * Role.VERBAL
        + (~closed & ~nominal) * Role.CONTENT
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
