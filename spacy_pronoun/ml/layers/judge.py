"""A small network that weighs a pronoun's candidate antecedents against each other.

It never sees the pronoun's gender. It learns from correct translations alone: each candidate
allows some genders, and the candidates that allow the one which the translator wrote should
together get a high probability.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.util import registry
from thinc.api import Linear, Model, Relu, chain, concatenate, noop
from thinc.types import Floats3d

from ..features import Features
from .attention import IMPOSSIBLE

_SLIP = 0.004
"""The training text is not quite correct, so no pronoun is impossible for any candidate."""


@registry.architectures("spacy_pronoun.MentionJudge.v1")
def MentionJudge(width: int) -> Model[Features, Floats3d]:
    """Build the checker's network.

    width: The size of the hidden layer.
    RETURNS: A model whose logits have a row for each pronoun and candidate. The first column is
        for the pronoun as it is written, and the second for any other.
    """
    hidden: Any = Relu(width, dropout=0.0)
    score: Any = chain(concatenate(noop(), hidden), Linear(1))
    return Model("mention_judge", forward, init=init, layers=[score])


def forward(model: Model, features: Features, is_train: bool) -> tuple[Floats3d, Callable]:
    ops: Any = model.ops
    present = features["present"]
    pronouns, candidates = (ops.asarray1i(index) for index in np.nonzero(present))
    fits = features["fits"][present].clip(_SLIP, 1 - _SLIP)
    spellings = ops.asarray2f(np.log(np.column_stack([fits, 1 - fits])))
    scores, backprop_scores = model.layers[0](ops.asarray2f(features["clues"][present]), is_train)
    logits = ops.xp.full((*present.shape, 2), IMPOSSIBLE, "float32")
    logits[pronouns, candidates] = scores + spellings

    def backprop(d_logits: Any) -> None:
        backprop_scores(d_logits[pronouns, candidates].sum(axis=1, keepdims=True))

    return logits, backprop


def init(model: Model, X: Features, Y: Any = None) -> None:
    model.layers[0].initialize(X=model.ops.asarray2f(X["clues"][0]))
