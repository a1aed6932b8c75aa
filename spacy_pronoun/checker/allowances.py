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
NAME_AS_RESOLVED = 0.9
"""The share of the resolver's probability for a name that the network cannot take from it."""
WHOLE_COORDINATION = 0.7
"""How often a plural pronoun that seems to stand for one conjunct stands for them all."""
UNSEEN_WORDS = 0.45
"""The probability of a placeholder just before the pronoun, whose words no one can read."""
ANOTHER_NAME = 0.2
"""How often a person lets a pronoun agree with the other one of two nouns that name one thing."""
OTHER_ROLES = 0.1
"""Stressed, demonstrative and relative pronouns gave mostly false alarms in people's text. This
much doubt keeps them from being reported there."""
UNNAMED_PEOPLE = 0.1
"""In speech, "they" often stands for people whom the listener knows and the text does not name."""
EARLIER_TOPIC = 0.15
"""How often a pronoun goes on about the same thing as an earlier one, past the likeliest noun."""
UNNAMED_SUBJECT = 0.1
"""In a description that leaves out its subject, "it" may well be that subject."""
_CLOSE = 2
_SPEECH_WORDS = 25
_TOPIC_TOKENS = 60


def with_allowances(
    mentions: Mentions,
    question: Question,
    candidates: Candidates,
    probabilities: np.ndarray,
    resolution: Resolution | None,
) -> np.ndarray:
    """Return the probability of each candidate, from those that the network gave."""
    chances = probabilities[: len(candidates.fits)].astype(float)
    if not candidates.phrases:
        return chances
    rows = {row: mentions.phrases[i] for row, i in enumerate(candidates.phrases, FIRST_PHRASE)}
    token = question.pronoun.token
    if resolution:
        chances = _with_names_as_resolved(mentions, candidates, chances, resolution)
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


def _with_names_as_resolved(
    mentions: Mentions, candidates: Candidates, chances: np.ndarray, resolution: Resolution
) -> np.ndarray:
    """Give each name nearly the resolver's probability, or more.

    The network learns from genders. A name fits any, so the network cannot learn when it is right.
    The same holds for every other phrase that allows several genders.
    """
    names = {
        row: resolution.direct.get(index, 0.0)
        for row, index in enumerate(candidates.phrases, FIRST_PHRASE)
        if mentions.phrases[index].allows_several_genders
    }
    for row, resolved in names.items():
        if (least := NAME_AS_RESOLVED * resolved) > chances[row]:
            chances = _mixed(chances, [row], (least - chances[row]) / (1 - chances[row]))
    return chances


def freely_translated(
    mentions: Mentions, question: Question, candidates: Candidates, resolution: Resolution
) -> float:
    """Return the chance that a person wrote this pronoun rightly, for a reason of their own."""
    chance = ANOTHER_NAME * _by_another_name(mentions, candidates, resolution)
    if question.pronoun.role not in ("subject", "object"):
        chance += OTHER_ROLES
    if question.source_word in ("they", "them") and _is_spoken(mentions, question):
        chance += UNNAMED_PEOPLE
    if _repeats_earlier_pronoun(mentions, question, resolution):
        chance += EARLIER_TOPIC
    if question.source_word == "it" and _describes_something_unnamed(mentions, question):
        chance += UNNAMED_SUBJECT
    return chance


def _by_another_name(mentions: Mentions, candidates: Candidates, resolution: Resolution) -> float:
    """Return the probability that the pronoun fits some name of what the resolver picked.

    That is the phrase itself, which the network may have passed over. It is also either noun of
    "X is a kingdom", and the first noun of "the title of the section".
    """
    fits = dict(zip(candidates.phrases, candidates.fits[FIRST_PHRASE:].tolist(), strict=True))
    direct = resolution.direct
    to_itself = sum(fit * direct.get(index, 0.0) for index, fit in fits.items())
    to_predicate = (fit * resolution.equated.get(index, 0.0) for index, fit in fits.items())
    to_subject = sum(direct.get(index, 0.0) for index in resolution.equated)
    to_governor = sum(
        fit * direct.get(index + 1, 0.0)
        for index, fit in fits.items()
        if mentions.has_complement(index)
    )
    return to_itself + max(to_predicate, default=0.0) + to_subject + to_governor


def _repeats_earlier_pronoun(
    mentions: Mentions, question: Question, resolution: Resolution
) -> bool:
    """Whether a like pronoun has gone before, which cannot stand for the resolver's noun."""
    if not resolution.direct:
        return False
    pronoun = question.pronoun
    noun = mentions.phrases[max(resolution.direct, key=resolution.direct.__getitem__)]
    for other in mentions.questions_between(pronoun.token - _TOPIC_TOKENS, pronoun.token):
        earlier = other.pronoun
        if earlier.impersonal or not earlier.allowed & pronoun.allowed:
            continue
        # In "the farmers use them", the object is not the subject.
        is_its_object = noun.role == "subject" and earlier.role == "object"
        if earlier.token < noun.head or (is_its_object and earlier.token - noun.end <= _CLOSE):
            return True
    return False


def _describes_something_unnamed(mentions: Mentions, question: Question) -> bool:
    """Whether the segment opens with a verb and no subject: "Doubles the gold where it stands"."""
    bitext = mentions.bitext
    assert bitext is not None
    segment = bitext.segment_of(question.pronoun.token)
    first_word = bitext.source_norms[bitext.source_starts[segment]]
    first_token = mentions.doc[int(bitext.target_starts[segment])]
    return first_word.endswith("s") and first_token.pos_ == "VERB"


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
