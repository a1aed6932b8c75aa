"""Lets a language model of the target language speak for or against each suspect pronoun."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from .mentions import Mentions
from .verdicts import Verdict

if TYPE_CHECKING:
    from ..ml.encoder.network import Encoder

WEIGHT = 0.5
"""How much the model's log-odds count, since the resolver has seen the same nouns."""
USUAL_LOG_ODDS = 0.7
"""A suspect has a noun of another gender nearby, so the model leans that way by this much."""
MOST_LOG_ODDS = 6.0


def with_second_opinion(
    mentions: Mentions, found: Sequence[Verdict], get_encoder: Callable[[], "Encoder"]
) -> list[Verdict]:
    """Return the verdicts, with the evidence on the suspects weighed anew.

    get_encoder: Loads the language model. A Doc without a suspect does not need it.
    """
    suspects = [verdict for verdict in found if verdict.is_suspect]
    if not suspects:
        return list(found)
    from ..ml.encoder.preference import Choice, log_odds

    pronouns = {question.pronoun.token: question.pronoun for question in mentions.questions}
    choices = []
    for verdict in suspects:
        assert verdict.expected is not None
        pronoun = pronouns[verdict.token]
        suggestion = mentions.spell(pronoun, verdict.expected)
        choices.append(Choice(verdict.token, pronoun.as_written(mentions.doc), suggestion))
    answers = log_odds(get_encoder(), mentions.doc, mentions.grammar, choices)
    opinions = {choice.token: answer for choice, answer in zip(choices, answers, strict=True)}
    return [_weighed_anew(verdict, opinions.get(verdict.token)) for verdict in found]


def _weighed_anew(verdict: Verdict, log_odds: float | None) -> Verdict:
    if log_odds is None or verdict.evidence is None:
        return verdict
    lean = max(-MOST_LOG_ODDS, min(log_odds - USUAL_LOG_ODDS, MOST_LOG_ODDS))
    return replace(verdict, evidence=verdict.evidence.with_odds_times(math.exp(WEIGHT * lean)))
