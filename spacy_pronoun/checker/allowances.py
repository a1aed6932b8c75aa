"""Allowances for what the network underrates, because its training text holds too little of it."""

import numpy as np

from ..formats.records import PLACEHOLDER
from ..lang.en.pronouns import FIRST_PERSON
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
"""How often a person lets a pronoun agree with the other one of two nouns that name one thing."""
OTHER_ROLES = 0.1
"""Stressed, demonstrative and relative pronouns gave mostly false alarms in people's text. This
much doubt keeps them from being reported there."""
UNNAMED_PEOPLE = 0.1
"""In speech, "they" often stands for people whom the listener knows and the text does not name."""
_SPEECH_WORDS = 25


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


def freely_translated(
    mentions: Mentions, question: Question, candidates: Candidates, resolution: Resolution
) -> float:
    """Return the chance that a person wrote this pronoun rightly, for a reason of their own."""
    chance = _by_another_name(candidates, resolution)
    if question.pronoun.role not in ("subject", "object"):
        chance += OTHER_ROLES
    if question.source_word in ("they", "them") and _is_spoken(mentions, question):
        chance += UNNAMED_PEOPLE
    return chance


def _by_another_name(candidates: Candidates, resolution: Resolution) -> float:
    """After "X is a kingdom", a pronoun may follow either noun, whichever the resolver picks."""
    fits = zip(candidates.phrases, candidates.fits[FIRST_PHRASE:].tolist(), strict=True)
    to_predicate = (fit * resolution.equated.get(index, 0.0) for index, fit in fits)
    to_subject = sum(resolution.direct.get(index, 0.0) for index in resolution.equated)
    return PREDICATE * (max(to_predicate, default=0.0) + to_subject)


def _is_spoken(mentions: Mentions, question: Question) -> bool:
    """Whether someone speaks in the first person near an English pronoun."""
    assert mentions.bitext is not None and question.source is not None
    near = slice(max(0, question.source - _SPEECH_WORDS), question.source + _SPEECH_WORDS)
    return not FIRST_PERSON.isdisjoint(mentions.bitext.source_norms[near])


def _mixed(chances: np.ndarray, rows: list[int], share: float) -> np.ndarray:
    """Take a share from all the candidates, and spread it evenly over some."""
    mixed = chances * (1 - share)
    mixed[rows] += share / len(rows)
    return mixed
