"""Scores a checker on text that is taken to be correct."""

from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from .verdicts import Verdict, verdicts

_UNJUDGED = 0.3
"""The plausibility of a pronoun that could not be checked."""


def checker_score(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """Tell how often a checker foresees the pronoun that is written, and how often it objects.

    A pronoun on which it abstains counts against its accuracy.
    """
    found = [verdict for example in examples for verdict in verdicts(example.predicted)]
    asked = [verdict for verdict in found if verdict.skipped not in ("unaligned", "person")]
    return {
        "checker_accuracy": sum(map(_is_foreseen, asked)) / max(len(asked), 1),
        "checker_false_alarms": sum(verdict.wrong for verdict in found) / max(len(found), 1),
    }


def plausibility(doc: Doc, segment: int) -> float:
    """Return the probability of one segment's pronouns as they are written.

    Of translations that differ only in a pronoun, the checker prefers the most plausible. Set its
    `screen` to 0 first, so that the resolver is asked about all of them.
    """
    probability = 1.0
    for verdict in verdicts(doc):
        if verdict.segment == segment:
            if verdict.evidence:
                probability *= verdict.evidence.right
            else:
                probability *= _UNJUDGED if verdict.skipped else 1 - verdict.confidence
    return probability


def _is_foreseen(verdict: Verdict) -> bool:
    if verdict.skipped or verdict.wrong:
        return False
    return verdict.evidence is None or verdict.evidence.right > 0.5
