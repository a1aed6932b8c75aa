"""The accurate architecture: the attention network, and beside it a head on a frozen encoder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.util import registry
from thinc.api import Model
from thinc.types import Floats3d

from ...bundled import BUNDLED
from ...util.errors import InputError
from ..features import Features
from ..layers.attention import IMPOSSIBLE
from .features import EncoderFeatures
from .head import EncoderHead
from .register import share_out
from .requirements import require_transformers

_PRECISIONS = ("auto", "bfloat16", "float32")


@registry.architectures("spacy_pronoun.EncoderEvidence.v1")
def EncoderEvidence(
    base: Model, base_weight: float, encoder: str, precision: str, context: int, window: int
) -> Model[Features, Floats3d]:
    """Add a head's logits to those of `base`, which brings the candidates and reads the source.

    base_weight: What the base's logits are multiplied by.
    encoder: A masked language model, by its name on the Hugging Face hub or its folder.
    precision: "auto" is bfloat16 on a CPU that computes in it, and float32 elsewhere.
    context: How many of the encoder's pieces before a slot its window starts.
    window: How many pieces the encoder reads at once, at most.
    RETURNS: The model, for a `pronoun_classifier`.
    """
    require_transformers()
    if precision not in _PRECISIONS:
        raise InputError(f"precision must be one of {', '.join(_PRECISIONS)}, not {precision!r}")
    if not 0 < context < window:
        raise InputError(f"context must be above 0 and below the window, {window}, not {context}")
    refs: dict[str, Any] = {"base": base, "head": EncoderHead()}
    inner = base.attrs["extract"]
    extract = EncoderFeatures(inner, encoder, precision, context, window, inner.blind)
    return Model(
        "encoder_evidence",
        partial(forward, base_weight),
        init=init,
        layers=list(refs.values()),
        refs=refs,
        attrs={"extract": extract, "train_base": True},
    )


def forward(
    base_weight: float, model: Model, features: Features, is_train: bool
) -> tuple[Floats3d, Callable]:
    ops: Any = model.ops
    train_base = is_train and model.attrs["train_base"]
    base, backprop_base = model.get_ref("base")(features, train_base)
    head, backprop_head = model.get_ref("head")(features, is_train)
    logits, backprop_shares = share_out(ops, head + base_weight * base, features)
    # Assigning through a boolean mask would make the CPU wait for a GPU.
    absent = ops.asarray(features["antecedents"][..., None] < 0)
    logits[:, 1:] = ops.xp.where(absent, np.float32(IMPOSSIBLE), logits[:, 1:])

    def backprop(d_logits: Any) -> None:
        d_logits = backprop_shares(d_logits)
        backprop_head(d_logits)
        if train_base:
            backprop_base(base_weight * d_logits)

    return logits, backprop


def init(model: Model, X: Features, Y: Any) -> None:
    if "kinds" not in X:
        raise InputError("an encoder's base must list candidates, as AntecedentAttention.v1 does")
    for layer in model.layers:
        layer.initialize(X=X, Y=Y)
    model.attrs["train_base"] = True


@registry.callbacks("spacy_pronoun.FreezeBase.v1")
def create_freeze_base(pipeline: str | None, component: str) -> Callable[[Language], None]:
    """Give a component a base that is trained already, so that only its head learns.

    pipeline: A shipped name or a folder, whose component of the same name has the base's weights.
        With None, the base and the head are trained together.
    component: The component's name.
    RETURNS: A callback for `initialize.after_init`.
    """
    return partial(_freeze_base, pipeline, component)


def _freeze_base(pipeline: str | None, component: str, nlp: Language) -> None:
    pipe: Any = nlp.get_pipe(component)
    if pipeline is None or not pipe.model.attrs["train_base"]:
        return
    folder = Path(pipeline) if Path(pipeline, "config.cfg").is_file() else BUNDLED / pipeline
    if not (weights := folder / component / "model").is_file():
        raise InputError(f"the base must be en-fr or a pipeline folder with {component}", pipeline)
    try:
        if srsly.read_json(folder / "meta.json")["labels"][component] != list(pipe.labels):
            raise ValueError("other classes")
        pipe.model.get_ref("base").from_disk(weights)
    except ValueError as error:
        raise InputError(
            f"its {component} has other classes or settings than this base; set --paths.base to "
            "a pipeline that efficiency.cfg trained for this pair, or to null",
            pipeline,
        ) from error
    pipe.model.attrs["train_base"] = False
