"""The network of Callin, Hardmeier and Tiedemann (2015)."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from spacy.util import registry
from thinc.api import Model, glorot_uniform_init, to_numpy
from thinc.types import Floats3d

from ..features import Features
from ..features.paper import PaperFeatures
from .embed import SparseEmbed

EMBEDDING_SCALE = 0.05
"""Embeddings start uniform between this and its negative."""


@registry.architectures("spacy_pronoun.PaperNetwork.v1")
def PaperNetwork(
    target_window: list[int] | None,
    source_window: list[int] | None,
    nouns: int,
    determiners: int,
    width: int,
    hidden_width: int,
    min_count: int,
    glorot_embeddings: bool = False,
) -> Model[Features, Floats3d]:
    """Concatenated embeddings, tanh, one hidden layer, tanh, and the logits of a softmax.

    target_window, source_window: Words to the left and right, or None to leave a side out.
    nouns, determiners: How many of each that precede the source pronoun are translated and read.
    width, hidden_width: The sizes of an embedding and of the hidden layer.
    min_count: Words that are seen less often than this share one embedding.
    glorot_embeddings: Start the embeddings within Glorot's bound, as the paper does. That bound
        shrinks as the vocabulary grows.
    RETURNS: The model, for a `pronoun_classifier`.
    """
    extract = PaperFeatures(target_window, source_window, nouns, determiners)
    return Model(
        "paper_network",
        forward,
        init=partial(init, glorot_embeddings=glorot_embeddings),
        dims={"nI": extract.width * width, "nH": hidden_width},
        params={"W1": None, "b1": None, "W2": None, "b2": None},
        layers=[SparseEmbed(width, min_count=min_count, scale=EMBEDDING_SCALE)],
        attrs={"extract": extract},
    )


def forward(model: Model, features: Features, is_train: bool) -> tuple[Floats3d, Callable]:
    xp = model.ops.xp
    W1, b1, W2, b2 = map(model.get_param, ("W1", "b1", "W2", "b2"))
    vectors, backprop_vectors = model.layers[0](features["words"].reshape(-1, 1), is_train)
    inputs = xp.tanh(vectors, out=vectors).reshape(len(features["words"]), -1)
    hidden = xp.tanh(inputs @ W1 + b1)

    def backprop(d_logits: Any) -> None:
        d_logits = d_logits[:, 0]
        d_hidden = d_logits @ W2.T * (1 - hidden * hidden)
        model.inc_grad("W2", hidden.T @ d_logits)
        model.inc_grad("b2", d_logits.sum(axis=0))
        model.inc_grad("W1", inputs.T @ d_hidden)
        model.inc_grad("b1", d_hidden.sum(axis=0))
        d_inputs = d_hidden @ W1.T
        slope = xp.square(inputs, out=inputs)
        d_inputs *= xp.subtract(1, slope, out=slope)
        backprop_vectors(d_inputs.reshape(vectors.shape))

    return (hidden @ W2 + b2)[:, None], backprop


def init(model: Model, X: Features, Y: Any, *, glorot_embeddings: bool) -> None:
    embed = model.layers[0]
    if glorot_embeddings:
        _, counts = np.unique(to_numpy(X["words"]), return_counts=True)
        vocabulary = int((counts >= embed.attrs["min_count"]).sum())
        embed.attrs["scale"] = (6 / (vocabulary + embed.get_dim("nO"))) ** 0.5
    embed.initialize(X=X["words"])
    nI, nH, nO = model.get_dim("nI"), model.get_dim("nH"), Y.shape[1]
    for name, shape in (("1", (nI, nH)), ("2", (nH, nO))):
        model.set_param(f"W{name}", glorot_uniform_init(model.ops, shape))
        model.set_param(f"b{name}", model.ops.alloc1f(shape[1]))
