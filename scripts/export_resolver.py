"""Turn what train_resolver.py saved into the folder of a resolver.

    python scripts/export_resolver.py small training/resolver.pt FOLDER
    python scripts/export_resolver.py large training/resolver-large.pt FOLDER --small small-1

A small resolver is the whole network in ONNX, with 8-bit weights. A large one is a head and a
low-rank change for an encoder that is loaded by name, and it is heard together with a small one.
"""

import json
import tempfile
from pathlib import Path

import onnx
import torch
import typer
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.torch import save_file
from train_resolver import load_encoder, make_head
from transformers import AutoTokenizer

from spacy_pronoun.ml.resolver.large import CHANGE_FILE, HEAD_FILE
from spacy_pronoun.ml.resolver.loading import VERSION
from spacy_pronoun.ml.resolver.pointer import Pointer

app = typer.Typer()


@app.command()
def small(weights: Path, folder: Path, weight: float = 0.7):
    saved = torch.load(weights)
    encoder = load_encoder(saved["name"], saved["layers"])
    encoder.load_state_dict(saved["encoder"], strict=False)
    head = make_head(encoder)
    head.load_state_dict(saved["head"])
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch, "exact.onnx")
        torch.onnx.export(
            Pointer(encoder, head).eval(),
            (torch.arange(1000, 1020), torch.tensor([5, 9])),
            exact,
            input_names=["pieces", "places"],
            output_names=["scores"],
            dynamic_axes={"pieces": {0: "length"}, "places": {0: "pronouns"}},
            dynamo=False,
        )
        in_head = [node.name for node in onnx.load(exact).graph.node if "/head/" in node.name]
        # With all 8 bits, sums overflow on processors that have AVX2 but not VNNI.
        quantize_dynamic(
            exact,
            folder / "model.onnx",
            op_types_to_quantize=["MatMul", "Gather"],
            nodes_to_exclude=in_head,
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
        )
    tokenizer = AutoTokenizer.from_pretrained(saved["name"]).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    describe(folder, {"weight": weight})


@app.command()
def large(
    weights: Path,
    folder: Path,
    small: str = typer.Option(help="The small resolver's shipped name or folder."),
    weight: float = 1.0,
    small_weight: float = 0.45,
):
    saved = torch.load(weights)
    folder.mkdir(parents=True, exist_ok=True)
    for part, file in (("head", HEAD_FILE), ("encoder", CHANGE_FILE)):
        save_file({name: weights.half() for name, weights in saved[part].items()}, folder / file)
    own = {"encoder": saved["name"], "weight": weight}
    describe(folder, own | {"small": small, "small_weight": small_weight})


def describe(folder, settings):
    settings = {"version": VERSION, **settings}
    (folder / "resolver.json").write_text(json.dumps(settings, indent=2) + "\n")


if __name__ == "__main__":
    app()
