"""A linear head over an encoder's evidence, scoring the same pairings as the network under it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Dropout, Linear, Model, zero_init
from thinc.types import Floats3d

from ...util.errors import InputError
from ..features import Features, take
from ..layers.attention import sum_by

_AGREEMENT_PRIOR = 2.25
"""How far each step away from agreement lowers a logit, before any training."""
_FLOOR = -9.0
"""The lowest log-probability that the head tells apart."""
_TYPICAL_FIT = -3
"""Subtracted from the classes' log-probabilities, to centre them."""
_LEAST_DEVIATION = 1e-3
# Adam moves every weight at one rate, so an input's scale sets how fast it is trusted.
_STATE_SCALE = 0.03
_ATTENTION_SCALE = 4.0
_SOURCE_SCALE = 3


def EncoderHead() -> Model[Features, Floats3d]:
    """Build the head. A pairing's logit is the sum of three scores.

    The class is scored by the slot's state and the encoder's own guess, the candidate by the
    attention that the slot pays it, and the two together by whether they agree.
    """
    refs: dict[str, Any] = {
        "dropout": Dropout(),
        "classify": Linear(init_W=zero_init),
        "attend": Linear(1, init_W=zero_init),
    }
    params = dict.fromkeys(["mean", "deviation", "agreement"])
    return Model(
        "encoder_head", forward, init=init, params=params, layers=list(refs.values()), refs=refs
    )


def forward(model: Model, features: Features, is_train: bool) -> tuple[Floats3d, Callable]:
    ops: Any = model.ops
    sizes = features["states"].shape[1], features["attention"].shape[2]
    if sizes != (len(model.get_param("mean")), model.get_ref("attend").get_dim("nI")):
        raise InputError("this head was trained on another encoder; name that one, or train again")
    agreement = model.get_param("agreement")
    # The first antecedent stands for none, and its kind is the last row of the table.
    kinds = ops.asarray2i(np.insert(features["kinds"], 0, len(agreement) - 1, axis=1))
    attention = _ATTENTION_SCALE * ops.asarray3f(features["attention"])
    classify, attend = model.get_ref("classify"), model.get_ref("attend")
    classes, backprop_classes = classify(_inputs(model, features, is_train), is_train)
    scores, backprop_scores = attend(attention.reshape(-1, attention.shape[2]), is_train)
    logits = agreement[kinds] + classes[:, None]
    logits[:, 1:] += scores.reshape(len(kinds), -1, 1)

    def backprop(d_logits: Any) -> None:
        backprop_classes(d_logits.sum(axis=1))
        backprop_scores(d_logits[:, 1:].sum(axis=2).reshape(-1, 1))
        d_pairings = d_logits.reshape(kinds.size, -1)
        model.inc_grad("agreement", sum_by(ops, d_pairings, kinds.ravel(), len(agreement)))

    return logits, backprop


def init(model: Model, X: Features, Y: Any) -> None:
    """Y is the agreement table: a row for each kind of noun and a column for each class."""
    ops: Any = model.ops
    states = ops.asarray2f(X["states"])
    model.set_param("mean", states.mean(axis=0))
    model.set_param("deviation", states.std(axis=0) + _LEAST_DEVIATION)
    no_antecedent = np.zeros(Y.shape[1])
    table = ops.asarray2f(np.vstack([_AGREEMENT_PRIOR * (Y - 1), no_antecedent]))
    model.set_param("agreement", table)
    model.get_ref("classify").initialize(X=_inputs(model, take(X, slice(1)), False), Y=table)
    model.get_ref("attend").initialize(X=ops.alloc2f(1, X["attention"].shape[2]))


def _inputs(model: Model, features: Features, is_train: bool) -> Any:
    """Return which pronoun fits, whether any does, the source pronoun and the state."""
    ops: Any = model.ops
    xp = ops.xp
    fits = ops.asarray2f(features["fits"])
    total = xp.log(xp.exp(fits).sum(axis=1, keepdims=True))
    states = ops.asarray2f(features["states"]) - model.get_param("mean")
    states, _ = model.get_ref("dropout")(states / model.get_param("deviation"), is_train)
    return xp.hstack(
        [
            xp.maximum(fits - total, _FLOOR) - _TYPICAL_FIT,
            xp.maximum(total, _FLOOR),
            _SOURCE_SCALE * ops.asarray2f(features["source"]),
            _STATE_SCALE * states,
        ]
    )
