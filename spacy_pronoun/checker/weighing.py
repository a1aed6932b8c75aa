"""From the probabilities of a pronoun's candidates to the evidence for and against it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..lang import Agreement, NounPhrase, Pronoun
from ..ml.resolver.resolving import Resolution
from ..util.words import normalize
from .allowances import freely_translated, with_allowances
from .candidates import FIRST_PHRASE, NO_NOUN, UNKNOWN, Candidates
from .evidence import Evidence
from .mentions import Mentions
from .questions import Question
from .verdicts import Verdict

SUSPECT = 0.3
"""A pronoun is a suspect when antecedents that it cannot stand for have this much probability."""
_WORTH_KEEPING = 0.03
"""A less likely candidate is not stored in the verdict."""


def plain_verdict(mentions: Mentions, question: Question) -> Verdict:
    """Return the verdict on a pronoun before any antecedent has been looked for."""
    pronoun = question.pronoun
    return Verdict(
        token=pronoun.token,
        segment=mentions.bitext.segment_of(pronoun.token) if mentions.bitext else 0,
        pronoun=normalize(pronoun.as_written(mentions.doc)),
        source=question.source,
        skipped=question.skipped,
    )


def weigh(
    mentions: Mentions,
    question: Question,
    candidates: Candidates,
    probabilities: np.ndarray,
    resolution: Resolution | None,
) -> Verdict:
    """Return a verdict that holds the evidence. One that looks wrong is "unsure" as yet."""
    pronoun = question.pronoun
    chances = with_allowances(mentions, question, candidates, probabilities, resolution)
    fitting = chances * candidates.fits
    rows = dict(enumerate(candidates.phrases, FIRST_PHRASE))
    phrases = {row: mentions.phrases[index] for row, index in rows.items()}
    sentence = mentions.sentences[pronoun.token]
    far = {row for row, phrase in phrases.items() if mentions.sentences[phrase.head] != sentence}

    against: dict[Agreement, list[int]] = defaultdict(list)
    for row, phrase in phrases.items():
        if expected := _expected(mentions, question, phrase, rows[row]):
            against[expected].append(row)
    expected = max(against, key=lambda own: chances[against[own]].sum(), default=None)
    accusers = against[expected] if expected else []

    is_default = any(own.gender == mentions.grammar.default_gender for own in pronoun.allowed)
    right = float(fitting.sum())
    wrong_far = float(sum(chances[row] for row in accusers if row in far))
    wrong_near = float(sum(chances[row] for row in accusers if row not in far))
    reworded = free = 0.0
    if resolution:
        reworded = max(0.0, float(fitting[NO_NOUN]) - resolution.no_noun)
        free = freely_translated(mentions, question, candidates, resolution)
    elif mentions.bitext is None:
        # No source says that the pronoun has no antecedent, and the grammar sees no sign of it.
        reworded = float(fitting[NO_NOUN])
    # With no noun at all, the pronoun should be the default one, which may be the suggestion too.
    is_suggested = expected == (mentions.grammar.default_gender, question.number)
    as_suggested = float(chances[NO_NOUN]) if is_suggested else 0.0
    evidence = Evidence(
        right=right + free,
        wrong_near=wrong_near,
        wrong_far=wrong_far,
        unknown=max(0.0, 1 - right - wrong_near - wrong_far - as_suggested),
        right_far=0.0 if is_default else float(sum(fitting[row] for row in far)),
        reworded=reworded + free,
        is_default=is_default,
    )
    likely = [(phrase.head, round(float(chances[row]), 3)) for row, phrase in phrases.items()]
    verdict = replace(
        plain_verdict(mentions, question),
        evidence=evidence,
        candidates=tuple(pair for pair in likely if pair[1] >= _WORTH_KEEPING),
    )
    if evidence.suspicion >= SUSPECT:
        phrase = phrases[max(accusers, key=chances.__getitem__)]
        doubt = "person" if _may_be_a_person(mentions, phrases.values(), pronoun) else "unsure"
        return replace(_resting_on(verdict, phrase), skipped=doubt, expected=expected)
    best = int(fitting.argmax())
    if best == UNKNOWN:
        return replace(verdict, skipped="no antecedent")
    return verdict if best == NO_NOUN else _resting_on(verdict, phrases[best])


def _expected(
    mentions: Mentions, question: Question, phrase: NounPhrase, index: int
) -> Agreement | None:
    """Return what the pronoun should be for a phrase, if that is clear and is not what it is."""
    pronoun = question.pronoun
    if phrase.allowed & pronoun.allowed:
        return None
    numbers = {agreement.number for agreement in pronoun.allowed}
    options = sorted(own for own in phrase.allowed if own.number in numbers)
    # A number goes wrong where a noun such as "data" became a plural and its pronoun did not.
    # The other way round is no error: "they" often stands for the people of a singular noun.
    was_singular = question.number == mentions.source_numbers[index] == "Sing"
    if not options and was_singular and numbers == {"Sing"}:
        options = sorted(phrase.allowed)
    if len(options) > 1:
        spellings = {mentions.spell(pronoun, own) for own in options}
        return options[0] if len(spellings) == 1 else None
    return options[0] if options else None


def _resting_on(verdict: Verdict, phrase: NounPhrase) -> Verdict:
    return replace(verdict, antecedent=phrase.head, phrase=(phrase.start, phrase.end))


def _may_be_a_person(mentions: Mentions, phrases: Iterable[NounPhrase], pronoun: Pronoun) -> bool:
    """Only a source can tell that a pronoun after a name does not stand for that person."""
    names = (phrase for phrase in phrases if phrase.kind == "name" and phrase.head < pronoun.token)
    return mentions.bitext is None and any(names)
