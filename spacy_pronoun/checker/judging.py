"""From a blind network's probabilities to verdicts on the pronouns that are really there."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ..bitext import KEY, Bitext
from ..formats.placeholders import UNKNOWN
from ..lang.fr import stems as french
from ..lang.fr.repair.single import refers_to_nothing, sentence_bounds
from ..ml.features.sides import gender_and_number
from ..pronouns.pairs import LanguagePair
from ..pronouns.slots import NOWHERE, Slot, linked_pronoun
from ..util.tokens import token_norms
from ..util.words import normalize
from .verdicts import Verdict

_OPPOSITE = {"il": "elle", "elle": "il", "ils": "elles", "elles": "ils"}
_SOURCE_PERSONS = frozenset(["he", "she", "him", "her"])


def gendered_pronouns(doc: Doc, pair: LanguagePair) -> dict[Slot, str]:
    """Find il, elle, ils and elles, in inversions too, with the source pronouns they translate."""
    bitext = Bitext.of(doc)
    return {
        Slot(i, linked_pronoun(bitext, i, pair.source_pronouns)): pronoun
        for i, norm in enumerate(token_norms(doc))
        if (pronoun := norm.rpartition("-")[2]) in pair.agreement
    }


def is_checkable(doc: Doc, slot: Slot) -> bool:
    return slot.source != NOWHERE or KEY not in doc.spans


def judge(
    doc: Doc,
    pair: LanguagePair,
    slots: Sequence[Slot],
    antecedents: np.ndarray,
    joint: np.ndarray,
    min_confidence: float,
) -> list[Verdict]:
    """Give every gendered pronoun a verdict. The arrays have a row for each of `slots`."""
    bitext = Bitext.of(doc)
    rows = {slot: i for i, slot in enumerate(slots)}
    found = []
    for slot, pronoun in gendered_pronouns(doc, pair).items():
        if (i := rows.get(slot)) is None:
            person = linked_pronoun(bitext, slot.token, _SOURCE_PERSONS) != NOWHERE
            weighed = _Weighed("person" if person else "unaligned")
        elif bitext and bitext.source_norm(slot.source) == "they" and not pronoun.endswith("s"):
            weighed = _Weighed("person")
        else:
            weighed = _weigh(doc, pair, pronoun, antecedents[i], joint[i])
            if weighed.confidence > 0.5:
                weighed = _doubt(doc, slot, weighed, antecedents[i], min_confidence)
        found.append(
            Verdict(
                token=slot.token,
                segment=bitext.segment_of(slot.token) if bitext else 0,
                pronoun=pronoun,
                source=None if slot.source == NOWHERE else slot.source,
                wrong=weighed.skipped is None and weighed.confidence > 0.5,
                **weighed._asdict(),
            )
        )
    return found


class _Weighed(NamedTuple):
    skipped: str | None
    confidence: float = 0.0
    antecedent: int | None = None


def _weigh(
    doc: Doc, pair: LanguagePair, pronoun: str, candidates: np.ndarray, joint: np.ndarray
) -> _Weighed:
    """Find how likely the pronoun is to be wrong. Only nouns of the other gender count for that."""
    labels = list(pair.agreement)
    right, wrong = (joint[:, labels.index(label)] for label in (pronoun, _OPPOSITE[pronoun]))
    total = float(right.sum() + wrong.sum()) or 1.0
    kinds = [
        "" if token == NOWHERE else " ".join(gender_and_number(str(doc[token].morph)))
        for token in candidates.tolist()
    ]
    against = wrong * [kind in pair.agreement[_OPPOSITE[pronoun]] for kind in kinds]
    confidence = round(float(against.sum()) / total, 4)
    best = int(candidates[(against if confidence > 0.5 else right + wrong).argmax()])
    if best == NOWHERE:
        impersonal = pronoun == "il" and right.sum() > 0.9 * total
        return _Weighed(None if impersonal else "no antecedent", confidence)
    is_person = _is_name(doc, best) or french.names_anyone(normalize(doc[best].text))
    return _Weighed("person" if is_person else None, confidence, best)


def _doubt(
    doc: Doc, slot: Slot, weighed: _Weighed, candidates: np.ndarray, min_confidence: float
) -> _Weighed:
    """Look for a reason not to call a pronoun wrong."""
    if weighed.skipped or weighed.antecedent is None:
        return weighed
    if refers_to_nothing(doc, slot.token):
        return _Weighed(None)
    if UNKNOWN.search(doc[sentence_bounds(doc, weighed.antecedent).start : slot.token].text):
        return weighed._replace(skipped="no antecedent")
    # Only a source can tell that a pronoun after a name does not stand for that person.
    if slot.source == NOWHERE and any(_is_name(doc, i) for i in candidates.tolist() if i >= 0):
        return weighed._replace(skipped="person")
    return weighed._replace(skipped="unsure") if weighed.confidence < min_confidence else weighed


def _is_name(doc: Doc, i: int) -> bool:
    before = i - 1 - (i > 0 and doc[i - 1].is_space)
    return doc[i].pos_ == "PROPN" and (before < 0 or doc[before].pos_ != "DET")
