"""The softmax over (antecedent, class) pairings that every architecture's logits go through."""

from typing import Any

from thinc.api import Ops
from thinc.types import Floats3d


def joint_probabilities(ops: Ops, logits: Floats3d) -> Any:
    """Turn logits of (slot, antecedent, class) into probabilities that sum to 1 for each slot."""
    flat: Any = logits.reshape((len(logits), -1))
    shifted = ops.xp.exp(flat - flat.max(axis=1, keepdims=True))
    shifted /= shifted.sum(axis=1, keepdims=True)
    return shifted.reshape(logits.shape)


def marginal_cross_entropy(ops: Ops, logits: Floats3d, labels: Any) -> tuple[float, Floats3d]:
    """Return the summed loss of the gold classes over all antecedents, and its gradient."""
    gradient = joint_probabilities(ops, logits)
    slots, labels = ops.xp.arange(len(logits)), ops.asarray(labels)
    gold = gradient[slots, :, labels]
    likelihood = gold.sum(axis=1, keepdims=True) + 1e-30
    gradient[slots, :, labels] = gold - gold / likelihood
    return float(-ops.xp.log(likelihood).sum()), gradient
