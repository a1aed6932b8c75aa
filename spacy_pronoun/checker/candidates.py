"""The things that a pronoun might stand for, and the clues that speak for each.

No clue shows the pronoun's gender or is particular to one language. Trained weights depend on the
clues and their order, so a change here needs a new version of the architecture.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Sequence
from functools import cache
from typing import NamedTuple, get_args

import numpy as np

from ..lang import Agreement
from ..lang.en import pronouns as english
from ..lang.grammar import GenderEvidence, PhraseKind, PhraseRole, PronounRole
from ..ml.features import Features
from ..ml.resolver.resolving import Resolution
from .mentions import Mentions
from .questions import Question

LOOKBACK = 120
"""How many tokens before a pronoun its antecedent is looked for."""
MOST_BEFORE = 28
MOST_AFTER = 2
NO_NOUN, UNKNOWN, FIRST_PHRASE = 0, 1, 2
"""The rows of a pronoun's candidates: no noun at all, something unnamed, and the noun phrases."""
ROWS = FIRST_PHRASE + MOST_BEFORE + MOST_AFTER

_DEFAULT_GENDER_WEIGHT = 1.5
"""Where several genders are possible, the default one is this much likelier than another."""
_DEFAULT_NAME_WEIGHT = 3.0
"""The same for a name, which mostly has the default gender."""
_OTHER_NUMBER_WEIGHT = 0.03
"""How likely an unnamed thing is to change its number in translation."""
_LEAST_PROBABILITY = 1e-3
_NOT_RESOLVED = Resolution(0.0, 0.0, {}, {}, {}, {}, {})
_PHRASE_ROLES = get_args(PhraseRole)
_PHRASE_KINDS = get_args(PhraseKind)
_GENDER_EVIDENCE = get_args(GenderEvidence)[2:]


class Candidates(NamedTuple):
    """The candidates for one pronoun. The arrays have a row for each."""

    phrases: list[int]
    """The indices of the noun phrases, which fill the rows from FIRST_PHRASE on."""
    clues: np.ndarray
    fits: np.ndarray
    """The chance that a correct pronoun for the candidate is the one that is written."""


def list_candidates(
    mentions: Mentions, question: Question, resolution: Resolution | None
) -> Candidates:
    """Describe a pronoun's candidates, with or without the resolver's answer."""
    token = question.pronoun.token
    heads, sentences = mentions.heads, mentions.sentences
    here = bisect_left(heads, token)
    first = max(bisect_left(heads, token - LOOKBACK), here - MOST_BEFORE)
    after = range(bisect_right(heads, token), len(heads))[:MOST_AFTER]
    indices = [*reversed(range(first, here))]
    indices += [i for i in after if sentences[heads[i]] == sentences[token]]

    answer = resolution or _NOT_RESOLVED
    unnamed = answer.outside + sum(answer.lost.values())
    rows = [
        [1.0, 0.0, *_strength(answer.no_noun)],
        [0.0, 1.0, *_strength(unnamed)],
    ]
    rivals = 0
    for index in indices:
        rows.append(_phrase_clues(mentions, question, answer, index, rivals))
        rivals += _has_number(mentions, index, question.number) and heads[index] < token
    shared = _pronoun_clues(mentions, question, resolution, rivals)
    clues = np.zeros((len(rows), len(shared) + PHRASE_CLUES), np.float32)
    for row, own in zip(clues, rows, strict=True):
        row[: len(shared) + len(own)] = shared + own
    return Candidates(indices, clues, _fits(mentions, question, indices))


def stack(all_candidates: Sequence[Candidates]) -> Features:
    """Pad the candidates of several pronouns into the arrays that the network takes."""
    shape = len(all_candidates), ROWS
    clues = np.zeros((*shape, all_candidates[0].clues.shape[1]), np.float32)
    fits = np.zeros(shape, np.float32)
    present = np.zeros(shape, bool)
    for i, candidates in enumerate(all_candidates):
        count = len(candidates.fits)
        clues[i, :count], fits[i, :count], present[i, :count] = *candidates[1:], True
    return {"clues": clues, "fits": fits, "present": present}


def _pronoun_clues(
    mentions: Mentions, question: Question, resolution: Resolution | None, rivals: int
) -> list[float]:
    """The clues that all candidates of a pronoun share."""
    answer = resolution or _NOT_RESOLVED
    return [
        float(resolution is not None),
        float(mentions.bitext is None),
        *_one_of(question.pronoun.role, get_args(PronounRole)),
        float(question.number == "Plur"),
        float(question.source_word in english.STAND_INS),
        answer.no_noun,
        answer.outside,
        sum(answer.lost.values()),
        *_one_of(min(rivals, 3), range(3)),
        float(question.pronoun.token < LOOKBACK / 3),
        sum(answer.guessed.values()),
    ]


def _phrase_clues(
    mentions: Mentions, question: Question, answer: Resolution, index: int, rivals: int
) -> list[float]:
    """The clues of one noun phrase. `rivals` counts the nearer ones of the pronoun's number."""
    phrase = mentions.phrases[index]
    token = question.pronoun.token
    sentence = mentions.sentences[phrase.head]
    source_number = mentions.source_numbers[index]
    # A phrase that translates no English noun may be the translation of a lost one.
    lost = 0.0
    if mentions.bitext and not source_number:
        lost = answer.lost.get(mentions.bitext.segment_of(phrase.head), 0.0)
    # A translator may add a noun: "the section" becomes "the title of the section".
    of_complement = answer.direct.get(index + 1, 0.0) if mentions.has_complement(index) else 0.0
    opens_sentence = index == 0 or mentions.sentences[mentions.heads[index - 1]] != sentence
    return [
        0.0,
        0.0,
        *_strength(answer.direct.get(index, 0.0)),
        *_strength(answer.indirect.get(index, 0.0)),
        *_strength(answer.equated.get(index, 0.0)),
        *_strength(of_complement),
        *_strength(lost),
        *_strength(answer.guessed.get(index, 0.0)),
        *_strength(_to_same_noun(mentions, answer, index)),
        float(_has_number(mentions, index, question.number)),
        float(source_number == question.number),
        float(not source_number),
        *_one_of(min(mentions.sentences[token] - sentence, 3), range(4)),
        *_one_of(min(rivals, 3), range(3)),
        math.log1p(rivals) / 2,
        math.log(abs(token - phrase.head)) / 3,
        float(0 < token - phrase.head <= 4),
        float(phrase.head > token),
        float(opens_sentence),
        float(phrase.start < phrase.head),
        *_one_of(phrase.role, _PHRASE_ROLES),
        *_one_of(phrase.kind, _PHRASE_KINDS),
        *_one_of(phrase.evidence, _GENDER_EVIDENCE),
    ]


PHRASE_CLUES = 43
"""The length of that list."""


def _to_same_noun(mentions: Mentions, answer: Resolution, index: int) -> float:
    """Return the probability of the other mentions of a phrase's noun, which may lack a link."""
    nouns = mentions.nouns
    others = (other for other in answer.direct if other != index and nouns[other] == nouns[index])
    return sum(answer.direct[other] for other in others)


def _strength(probability: float) -> tuple[float, float]:
    """Return a probability, and its logarithm scaled to start at 0."""
    return probability, math.log1p(probability / _LEAST_PROBABILITY) / 2


@cache
def _one_of(value: Hashable, values: Sequence[Hashable]) -> tuple[float, ...]:
    return tuple(float(value == other) for other in values)


def _has_number(mentions: Mentions, index: int, number: str) -> bool:
    """Whether a phrase has this number, or is the plural translation of a singular."""
    if not number or number == mentions.source_numbers[index] == "Sing":
        return True
    return any(agreement.number == number for agreement in mentions.phrases[index].allowed)


def _fits(mentions: Mentions, question: Question, indices: list[int]) -> np.ndarray:
    grammar = mentions.grammar
    number = question.number or "Sing"
    anything = [Agreement(gender, own) for gender in grammar.genders for own in ("Sing", "Plur")]
    default = Agreement(grammar.default_gender, number)
    written = question.pronoun.allowed
    fits = [
        _share(frozenset(allowed), written, default, _DEFAULT_GENDER_WEIGHT)
        for allowed in ([default], anything)
    ]
    for phrase in (mentions.phrases[index] for index in indices):
        weight = _DEFAULT_NAME_WEIGHT if phrase.kind == "name" else _DEFAULT_GENDER_WEIGHT
        fits.append(_share(phrase.allowed, written, default, weight))
    return np.array(fits, np.float32)


@cache
def _share(
    allowed: frozenset[Agreement], written: frozenset[Agreement], default: Agreement, weight: float
) -> float:
    """Return the share of the allowed agreements that the written pronoun could show."""
    weights = {
        agreement: (weight if agreement.gender == default.gender else 1)
        * (1 if agreement.number == default.number else _OTHER_NUMBER_WEIGHT)
        for agreement in sorted(allowed)
    }
    return sum(weights[own] for own in weights if own in written) / sum(weights.values())
