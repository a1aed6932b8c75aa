"""Choosing between classes that differ only in register, one formal and one casual.

A corpus cannot teach that choice: a parliament uses one word where a talk uses the other. So the
network scores such classes as one, and the document's own habit and the encoder's guess share that
score out. A network without an encoder has its own guess corrected by the habit.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from spacy.tokens import Doc

from ...pronouns.pairs import LanguagePair
from ...pronouns.slots import Slot
from ...util.tokens import token_norms
from ..features import Features

_TRUST_IN_ENCODER = 0.5
_TINY = 1e-100


def shares(doc: Doc, slots: Sequence[Slot], pair: LanguagePair, fits: np.ndarray) -> np.ndarray:
    """Find how the interchangeable classes divide their common score.

    doc, slots, pair: The document, its slots and its language pair.
    fits: For each slot and class, the encoder's log-probability.
    RETURNS: For each slot and label, its share. A label that is not interchangeable has 0.
    """
    table = np.zeros((len(slots), len(pair.labels)), np.float32)
    uses = _count_uses(doc, slots, pair)
    if not uses:
        return table
    for column, count in uses.items():
        table[:, column] = (1 + count) * np.exp(_TRUST_IN_ENCODER * fits[:, column])
    return table / table.sum(axis=1, keepdims=True)


def follow_habit(
    weight: float, doc: Doc, pair: LanguagePair, slots: Sequence[Slot], joint: np.ndarray
) -> np.ndarray:
    """Move probability among the interchangeable classes, to those that the document prefers.

    weight: From 0 to 1, how much the habit counts against the classifier.
    doc, pair: The Doc and its language pair.
    slots, joint: From a classifier's `Prediction` for it.
    RETURNS: The new `joint`. It is the old one if the Doc has no such pronoun outside its slots.
    """
    uses = _count_uses(doc, slots, pair)
    if not any(uses.values()):
        return joint
    columns, counts = list(uses), np.array(list(uses.values()))
    joint = joint.astype(np.float64)
    before = joint[:, :, columns].sum(axis=1) + _TINY
    after = before ** (1 - weight) * (1 + counts) ** weight
    after *= before.sum(axis=1, keepdims=True) / after.sum(axis=1, keepdims=True)
    joint[:, :, columns] *= (after / before)[:, None]
    return joint


def _count_uses(doc: Doc, slots: Sequence[Slot], pair: LanguagePair) -> dict[int, int]:
    """For each interchangeable class by its column, count its words outside the slots."""
    merges = [merge for merge in pair.coarse.items() if set(merge) <= set(pair.classes)]
    if not merges:
        return {}
    masked = {slot.token for slot in slots}
    used = Counter(pair.classify(w) for i, w in enumerate(token_norms(doc)) if i not in masked)
    return {pair.classes.index(label): used[label] for merge in merges for label in merge}


def share_out(ops: Any, logits: Any, features: Features) -> tuple[Any, Callable]:
    """Pool the logits of the interchangeable classes, and divide them by their shares."""
    if "shares" not in features or not features["shares"].any():
        return logits, lambda d_logits: d_logits
    xp = ops.xp
    columns = ops.asarray1i(np.flatnonzero(features["shares"][0]))
    own = logits[:, :, columns]
    highest = own.max(axis=2, keepdims=True)
    weights = xp.exp(own - highest)
    total = weights.sum(axis=2, keepdims=True)
    portions = ops.asarray2f(features["shares"])[:, None, columns]
    logits[:, :, columns] = highest + xp.log(total * portions)

    def backprop(d_logits: Any) -> Any:
        d_logits = d_logits.copy()
        d_logits[:, :, columns] = (
            d_logits[:, :, columns].sum(axis=2, keepdims=True) * weights / total
        )
        return d_logits

    return logits, backprop
