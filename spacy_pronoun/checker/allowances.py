"""Allowances for what the network underrates, because its training text holds too little of it."""

import numpy as np

from ..formats.records import PLACEHOLDER
from ..ml.resolver.resolving import Resolution
from .candidates import FIRST_PHRASE, Candidates
from .mentions import Mentions
from .questions import Question

DOUBT = 0.03
"""This much is spread evenly over the noun phrases, since the network is sometimes quite wrong."""
WHOLE_COORDINATION = 0.7
"""How often a plural pronoun that seems to stand for one conjunct stands for them all."""
UNSEEN_WORDS = 0.45
"""The probability of a placeholder just before the pronoun, whose words no one can read."""
PREDICATE = 0.2
"""How often a person lets a pronoun agree with a predicate noun, and not with the subject."""
OTHER_ROLES = 0.1
"""Stressed, demonstrative and relative pronouns gave mostly false alarms in people's text. This
much doubt keeps them from being reported there."""


def with_allowances(
    mentions: Mentions, question: Question, candidates: Candidates, probabilities: np.ndarray
) -> np.ndarray:
    """Return the probability of each candidate, from those that the network gave."""
    chances = probabilities[: len(candidates.fits)].astype(float)
    if not candidates.phrases:
        return chances
    rows = {row: mentions.phrases[i] for row, i in enumerate(candidates.phrases, FIRST_PHRASE)}
    token = question.pronoun.token
    for row, phrase in rows.items():
        if phrase.kind == "coordination" and question.number == "Plur" and phrase.end <= token:
            parts = [i for i in rows if i != row and phrase.start <= rows[i].head < phrase.end]
            chances[row] += WHOLE_COORDINATION * chances[parts].sum()
            chances[parts] *= 1 - WHOLE_COORDINATION
    unseen = [
        row
        for row, phrase in rows.items()
        if mentions.doc[phrase.head].text == PLACEHOLDER and phrase.head < token
        if mentions.sentences[token] - mentions.sentences[phrase.head] <= 1
    ]
    if unseen and question.number != "Plur":
        chances = _mixed(chances, unseen, UNSEEN_WORDS)
    return _mixed(chances, list(rows), DOUBT)


def freely_translated(question: Question, candidates: Candidates, resolution: Resolution) -> float:
    """Return the chance that a person wrote this pronoun rightly, for a reason of their own."""
    is_personal = question.pronoun.role in ("subject", "object")
    return _by_another_name(candidates, resolution) + (0.0 if is_personal else OTHER_ROLES)


def _by_another_name(candidates: Candidates, resolution: Resolution) -> float:
    """Return the chance that the pronoun follows a predicate, as after "X is a kingdom"."""
    fits = zip(candidates.phrases, candidates.fits[FIRST_PHRASE:].tolist(), strict=True)
    chances = (fit * resolution.equated.get(index, 0.0) for index, fit in fits)
    return PREDICATE * max(chances, default=0.0)


def _mixed(chances: np.ndarray, rows: list[int], share: float) -> np.ndarray:
    """Take a share from all the candidates, and spread it evenly over some."""
    mixed = chances * (1 - share)
    mixed[rows] += share / len(rows)
    return mixed
