"""The attention network, with its answers corrected by the resolver.

The network finds antecedents poorly, since it learns them from pronoun labels alone. Here the
resolver's probabilities are multiplied into its own. This adds no weights, so a trained
`AntecedentAttention.v1` loads as it is. How much each clue counts is a setting, to be chosen on
held-out text: a network knows its own training text too well to show what the resolver is worth.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats3d

from ...util.errors import InputError
from ..features import Features
from ..layers import attention
from .features import ResolverFeatures
from .loading import get_resolver


class _Weights(NamedTuple):
    candidate: float
    gender: float
    no_noun: float


@registry.architectures("spacy_pronoun.ResolvedAttention.v1")
def ResolvedAttention(
    candidates: int,
    blind: bool,
    width: int,
    hidden_width: int,
    pair_width: int,
    min_count: int,
    resolver: str | None,
    candidate_weight: float,
    gender_weight: float,
    no_noun_weight: float,
) -> Model[Features, Floats3d]:
    """Build the network. It trains as `AntecedentAttention.v1` does, and only predicts otherwise.

    candidates, blind, width, hidden_width, pair_width, min_count: As for that architecture.
    resolver: A shipped resolver, or a resolver's folder. With None, this is the plain network.
    candidate_weight: How much the resolver counts in the choice among the candidate nouns.
    gender_weight: How much the genders of the phrases that it points to count for the classes.
    no_noun_weight: How much it counts in the choice between a noun and none.
    RETURNS: The model, for a `pronoun_classifier`.

    >>> ResolvedAttention(18, False, 32, 128, 48, 5, "small-1", 0.5, 1.5, 1.5).name
    'antecedent_attention'
    """
    network = attention.AntecedentAttention(
        candidates, blind, width, hidden_width, pair_width, min_count
    )
    if resolver is None:
        return network
    if blind:
        raise InputError("a blind network cannot use a resolver; set its `resolver` to null")
    get_resolver(resolver, "cpu", None)  # This refuses an unknown one now, not at the first Doc.
    # Wrapping the network in another layer would change the form of its saved weights.
    return Model(
        network.name,
        partial(forward, _Weights(candidate_weight, gender_weight, no_noun_weight)),
        init=attention.init,
        params=dict.fromkeys(network.param_names),
        layers=network.layers,
        refs={name: network.get_ref(name) for name in network.ref_names},
        attrs={"extract": ResolverFeatures(network.attrs["extract"], resolver)},
    )


def forward(
    weights: _Weights, model: Model, features: Features, is_train: bool
) -> tuple[Floats3d, Callable]:
    logits: Any
    logits, backprop = attention.forward(model, features, is_train)
    if is_train:
        return logits, backprop
    ops: Any = model.ops
    by_candidate = weights.candidate * ops.asarray2f(features["candidate_clues"])
    logits[:, 1:] = _redistribute(ops.xp, logits[:, 1:], by_candidate[:, :, None], axes=(1, 2))
    logits[:, 0] += weights.no_noun * ops.asarray1f(features["no_noun_clues"])[:, None]
    logits += weights.gender * ops.asarray2f(features["gender_clues"])[:, None]

    # Between classes that differ only in register, the document's habit has a say.
    habits = features["habits"]
    if len(variants := np.flatnonzero(habits.any(axis=0))):
        shares = np.where(habits > 0, habits, 1)[:, None, variants]
        columns = ops.asarray1i(variants)
        bonus = ops.asarray3f(np.log(shares))
        logits[:, :, columns] = _redistribute(ops.xp, logits[:, :, columns], bonus, axes=(2,))
    return logits, backprop


def _redistribute(xp: Any, logits: Any, bonus: Any, axes: tuple[int, ...]) -> Any:
    """Add a bonus to some logits, but leave their total probability along `axes` as it was."""

    def total(values: Any) -> Any:
        highest = values.max(axis=axes, keepdims=True)
        return highest + xp.log(xp.exp(values - highest).sum(axis=axes, keepdims=True))

    raised = logits + bonus
    return raised - (total(raised) - total(logits))
