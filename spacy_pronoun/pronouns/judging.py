"""From a blind network's probabilities to verdicts on the pronouns that are really there."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Doc

from ..bitext import KEY, Bitext, token_norms
from ..words import normalize
from . import french
from .features.sides import gender_and_number
from .pairs import LanguagePair
from .slots import NOWHERE, Slot, linked_pronouns
from .verdicts import Verdict

_OPPOSITE = {"il": "elle", "elle": "il", "ils": "elles", "elles": "ils"}
_SOURCE_PERSONS = frozenset(["he", "she", "him", "her"])
_UNKNOWN = "\ufffc"


def gendered_pronouns(doc: Doc, pair: LanguagePair) -> dict[Slot, str]:
    """Find il, elle, ils and elles, in inversions too, with the source pronouns they translate."""
    linked = linked_pronouns(Bitext.of(doc), pair)
    return {
        Slot(i, linked.get(i, NOWHERE)): pronoun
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
    bitext = Bitext.of(doc)
    rows = {slot: i for i, slot in enumerate(slots)}
    persons = _linked_to_persons(bitext)
    found = []
    for slot, pronoun in gendered_pronouns(doc, pair).items():
        skipped: str | None = "person" if slot.token in persons else "unaligned"
        confidence, antecedent = 0.0, None
        if slot in rows:
            i = rows[slot]
            skipped, confidence, antecedent = _weigh(doc, pair, pronoun, antecedents[i], joint[i])
            if skipped is None and 0.5 < confidence < min_confidence:
                skipped = "unsure"
            if bitext and _is_singular_they(bitext.source_norms[slot.source], pronoun):
                skipped = "person"
            elif antecedent is not None and _has_placeholder(doc, antecedent, slot.token):
                skipped = "no antecedent"
        found.append(
            Verdict(
                token=slot.token,
                segment=bitext.segment_of(slot.token) if bitext else 0,
                pronoun=pronoun,
                source=None if slot.source == NOWHERE else slot.source,
                skipped=skipped,
                wrong=skipped is None and confidence >= min_confidence,
                confidence=round(confidence, 4),
                antecedent=antecedent,
            )
        )
    return found


def _weigh(
    doc: Doc, pair: LanguagePair, pronoun: str, candidates: np.ndarray, joint: np.ndarray
) -> tuple[str | None, float, int | None]:
    """Return why to skip the pronoun, the probability that it is wrong, and the noun to blame."""
    labels = list(pair.agreement)
    right, wrong = (joint[:, labels.index(label)] for label in (pronoun, _OPPOSITE[pronoun]))
    total = float(right.sum() + wrong.sum()) or 1.0
    kinds = [
        "" if token == NOWHERE else " ".join(gender_and_number(str(doc[token].morph)))
        for token in candidates.tolist()
    ]
    # Only a noun that shows the other gender counts against the pronoun.
    against = wrong * [kind in pair.agreement[_OPPOSITE[pronoun]] for kind in kinds]
    confidence = float(against.sum()) / total
    best = int(candidates[(against if confidence > 0.5 else right + wrong).argmax()])
    if best == NOWHERE:
        return (
            (None if pronoun == "il" and right[0] > 0.9 * total else "no antecedent"),
            confidence,
            None,
        )
    if french.names_anyone(normalize(doc[best].text)):
        return "person", confidence, best
    return None, confidence, best


def _is_singular_they(source: str, pronoun: str) -> bool:
    return source == "they" and not pronoun.endswith("s")


def _has_placeholder(doc: Doc, antecedent: int, pronoun: int) -> bool:
    """Whether something unknown, which may be the real antecedent, stands near the noun."""
    return any(_UNKNOWN in token.text for token in doc[max(0, antecedent - 1) : pronoun])


def _linked_to_persons(bitext: Bitext | None) -> set[int]:
    if bitext is None:
        return set()
    norms = bitext.source_norms
    return {t for source, t in bitext.require_links().tolist() if norms[source] in _SOURCE_PERSONS}
