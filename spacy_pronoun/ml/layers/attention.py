"""A network that scores every pairing of a class with a candidate antecedent, or with none.

One softmax runs over all the pairings, and training sums over the antecedents, so the network
learns to attend to the right noun from the pronoun labels alone.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.util import registry
from thinc.api import Linear, Model, Relu, chain
from thinc.types import Floats3d

from ..features import Features
from ..features.antecedent import AntecedentFeatures
from .embed import SparseEmbed

_AGREEMENT_PRIOR = 3.0
"""How far each step away from agreement lowers a logit, before any training."""
IMPOSSIBLE = -1e4
"""The logit of a pairing with a candidate that is not there."""


@registry.architectures("spacy_pronoun.AntecedentAttention.v1")
def AntecedentAttention(
    candidates: int, blind: bool, width: int, hidden_width: int, pair_width: int, min_count: int
) -> Model[Features, Floats3d]:
    """Build the network.

    candidates: The most nouns that a slot may refer to.
    blind: Whether to hide the gender of the pronoun and of the words that agree with it.
    width: The size of a feature's vector.
    hidden_width: The size of the layer that encodes a slot's context.
    pair_width: The size of the layers that compare a slot with a candidate.
    min_count: Features that are seen less often share one vector. Those of candidates must be
        seen twice as often.
    RETURNS: The model. Its logits have the axes slot, antecedent and class, and the first
        antecedent stands for none.

    >>> AntecedentAttention(18, False, 32, 128, 48, 5).name
    'antecedent_attention'
    """
    refs: dict[str, Any] = {
        "embed_context": SparseEmbed(width, min_count=min_count, scale=0.1),
        "embed_candidates": SparseEmbed(width, min_count=2 * min_count, scale=0.05),
        "encode": Relu(hidden_width, dropout=0.0),
        "classify": Linear(),
        "query": Linear(pair_width),
        "project": Linear(pair_width),
        "score": chain(Relu(pair_width), Linear(1)),
    }
    return Model(
        "antecedent_attention",
        forward,
        init=init,
        params={"agreement": None},
        layers=list(refs.values()),
        refs=refs,
        attrs={"extract": AntecedentFeatures(candidates, blind)},
    )


def forward(model: Model, features: Features, is_train: bool) -> tuple[Floats3d, Callable]:
    ops: Any = model.ops
    agreement: Any = model.get_param("agreement")
    n_slots, n_candidates = features["kinds"].shape
    n_classes = agreement.shape[1]
    # The candidates that are there are picked out on the CPU, which spares a GPU a wait.
    present = features["antecedents"] >= 0
    slots, places = (ops.asarray1i(index) for index in np.nonzero(present))
    kinds = ops.asarray1i(features["kinds"][present])

    def run(name: str, X: Any) -> tuple[Any, Callable]:
        return model.get_ref(name)(X, is_train)

    columns, backprop_columns = run("embed_context", features["context"].reshape(-1, 2))
    context, backprop_context = run("encode", columns.reshape(n_slots, -1))
    classes, backprop_classes = run("classify", context)
    without_noun, with_noun = classes[:, :n_classes], classes[:, n_classes:]
    logits = ops.xp.full((n_slots, 1 + n_candidates, n_classes), IMPOSSIBLE, "float32")
    logits[:, 0] = without_noun
    if len(slots):
        queries, backprop_queries = run("query", context)
        nouns, backprop_nouns = run("embed_candidates", features["candidates"][present])
        projected, backprop_projected = run("project", nouns)
        pairs = ops.xp.maximum(projected + queries[slots], 0)
        scores, backprop_scores = run("score", pairs)
        logits[slots, 1 + places] = scores + with_noun[slots] + agreement[kinds]

    def backprop(d_logits: Any) -> None:
        d_without_noun, d_with_noun = d_logits[:, 0], d_logits[:, 1:].sum(axis=1)
        d_context = backprop_classes(ops.xp.hstack([d_without_noun, d_with_noun]))
        if len(slots):
            d_pairings = d_logits[slots, 1 + places]
            model.inc_grad("agreement", sum_by(ops, d_pairings, kinds, len(agreement)))
            d_pairs = backprop_scores(d_pairings.sum(axis=1, keepdims=True)) * (pairs > 0)
            backprop_nouns(backprop_projected(d_pairs))
            d_context += backprop_queries(sum_by(ops, d_pairs, slots, n_slots))
        backprop_columns(backprop_context(d_context).reshape(columns.shape))

    return logits, backprop


def init(model: Model, X: Features, Y: Any) -> None:
    """Y is the agreement table: a row for each kind of noun and a column for each class."""
    ref, blank = model.get_ref, model.ops.alloc2f
    ref("embed_context").initialize(X=X["context"])
    ref("embed_candidates").initialize(X=X["candidates"][X["antecedents"] >= 0])
    width = ref("embed_context").get_dim("nO")
    ref("encode").initialize(X=blank(1, X["context"].shape[1] * width))
    context = blank(1, ref("encode").get_dim("nO"))
    ref("classify").initialize(X=context, Y=blank(1, 2 * Y.shape[1]))
    ref("query").initialize(X=context)
    ref("project").initialize(X=blank(1, width))
    ref("score").initialize(X=blank(1, ref("project").get_dim("nO")))
    model.set_param("agreement", model.ops.asarray2f(_AGREEMENT_PRIOR * (Y - 1)))


def sum_by(ops: Any, values: Any, groups: Any, n_groups: int) -> Any:
    """Sum the rows of `values` by the group that `groups` gives each, into `n_groups` rows."""
    sums = ops.alloc2f(n_groups, values.shape[1])
    ops.scatter_add(sums, groups, values)
    return sums
