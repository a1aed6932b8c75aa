"""The softmax over (antecedent, class) pairings that every architecture's logits go through."""

from typing import Any

from thinc.api import Ops
from thinc.types import Floats3d

_LEAST_LIKELIHOOD = 1e-30


def joint_probabilities(ops: Ops, logits: Floats3d) -> Any:
    """Turn logits of (slot, antecedent, class) into probabilities that sum to 1 for each slot."""
    flat: Any = logits.reshape((len(logits), -1))
    probabilities = ops.xp.exp(flat - flat.max(axis=1, keepdims=True))
    probabilities /= probabilities.sum(axis=1, keepdims=True)
    return probabilities.reshape(logits.shape)


def marginal_cross_entropy(ops: Ops, logits: Floats3d, labels: Any) -> tuple[float, Floats3d]:
    """Score the gold classes, whichever antecedent they come with.

    ops: The model's backend.
    logits: The model's output, with the axes slot, antecedent and class.
    labels: The index of each slot's gold class.
    RETURNS: The loss, summed over the slots, and its gradient.

    >>> from thinc.api import NumpyOps
    >>> loss, gradient = marginal_cross_entropy(NumpyOps(), NumpyOps().alloc3f(1, 2, 2), [0])
    >>> round(loss, 3), gradient.tolist()
    (0.693, [[[-0.25, 0.25], [-0.25, 0.25]]])
    """
    gradient = joint_probabilities(ops, logits)
    slots, labels = ops.xp.arange(len(logits)), ops.asarray(labels)
    gold = gradient[slots, :, labels]
    likelihood = gold.sum(axis=1, keepdims=True) + _LEAST_LIKELIHOOD
    gradient[slots, :, labels] = gold - gold / likelihood
    return float(-ops.xp.log(likelihood).sum()), gradient
