"""Verdicts from a blind slot network, such as `AntecedentAttention.v1` with `blind = true`.

Saved pipelines hold such checkers. They know subject pronouns alone, take single nouns as
candidates, and give a confidence that does not depend on the origin of the text.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from spacy.tokens import Doc

from ..bitext import Bitext
from ..formats.placeholders import UNKNOWN
from ..ml.features.sides import gender_and_number
from ..pronouns.pairs import LanguagePair
from ..pronouns.slots import NOWHERE, Slot, linked_pronoun
from ..util.tokens import token_norms
from .mentions import Mentions
from .verdicts import Verdict
from .weighing import plain_verdict

DEFAULT_MIN_CONFIDENCE = 0.9
_SURELY_IMPERSONAL = 0.9


def subject_slots(doc: Doc, pair: LanguagePair) -> dict[Slot, str]:
    """Find the subject pronouns that show a gender, with the source pronouns they translate."""
    bitext = Bitext.of(doc)
    slots = {
        Slot(i, linked_pronoun(bitext, i, pair.source_pronouns)): pronoun
        for i, norm in enumerate(token_norms(doc))
        if (pronoun := norm.rpartition("-")[2]) in pair.agreement
    }
    return {slot: label for slot, label in slots.items() if slot.source != NOWHERE or not bitext}


def judge_slots(
    mentions: Mentions,
    pair: LanguagePair,
    slots: Sequence[Slot],
    antecedents: np.ndarray,
    joint: np.ndarray,
    min_confidence: float,
) -> list[Verdict]:
    """Give every subject pronoun a verdict. The arrays have a row for each of `slots`."""
    rows = {slot.token: row for row, slot in enumerate(slots)}
    found = []
    for question in mentions.questions:
        verdict = plain_verdict(mentions, question)
        if verdict.pronoun not in pair.agreement:
            continue
        if verdict.token not in rows:
            verdict = replace(verdict, skipped=verdict.skipped or "unaligned")
        elif not verdict.skipped:
            row = rows[verdict.token]
            verdict = _weigh(mentions, pair, verdict, antecedents[row], joint[row])
        if verdict.confidence > 0.5 and not verdict.skipped:
            if question.pronoun.impersonal:
                verdict = plain_verdict(mentions, question)
            else:
                doubt = _doubt(mentions, verdict, min_confidence)
                verdict = replace(verdict, skipped=doubt, wrong=doubt is None)
        found.append(verdict)
    return found


def _weigh(
    mentions: Mentions, pair: LanguagePair, verdict: Verdict, tokens: np.ndarray, joint: np.ndarray
) -> Verdict:
    """Find how likely the pronoun is to be wrong. Only nouns of the other gender count for that."""
    labels = list(pair.agreement)
    gender, number = pair.agreement[verdict.pronoun][0].split()
    rival = next(
        label
        for label in labels
        if label != verdict.pronoun and pair.agreement[label][0].endswith(number)
    )
    right, wrong = joint[:, labels.index(verdict.pronoun)], joint[:, labels.index(rival)]
    total = float(right.sum() + wrong.sum()) or 1.0
    kinds = [
        "" if token == NOWHERE else " ".join(gender_and_number(str(mentions.doc[token].morph)))
        for token in tokens.tolist()
    ]
    against = wrong * [kind in pair.agreement[rival] for kind in kinds]
    verdict = replace(verdict, confidence=round(float(against.sum()) / total, 4))
    best = int(tokens[(against if verdict.confidence > 0.5 else right + wrong).argmax()])
    if best != NOWHERE:
        return replace(verdict, antecedent=best)
    may_be_impersonal = (gender, number) == (mentions.grammar.default_gender, "Sing")
    if may_be_impersonal and right.sum() > _SURELY_IMPERSONAL * total:
        return verdict
    return replace(verdict, skipped="no antecedent")


def _doubt(mentions: Mentions, verdict: Verdict, min_confidence: float) -> str | None:
    """Look for a reason not to call a pronoun wrong."""
    assert verdict.antecedent is not None
    for phrase in mentions.phrases:
        may_be_anyone = phrase.kind != "thing" and phrase.allows_several_genders
        if phrase.head == verdict.antecedent and may_be_anyone:
            return "person"
        if phrase.kind == "name" and phrase.head < verdict.token and mentions.bitext is None:
            return "person"
    sentence_start = mentions.sentences.index(mentions.sentences[verdict.antecedent])
    if UNKNOWN.search(mentions.doc[sentence_start : verdict.token].text):
        return "no antecedent"
    return "unsure" if verdict.confidence < min_confidence else None
