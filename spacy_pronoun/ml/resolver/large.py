"""Runs a large resolver through torch: a pretrained encoder, slightly changed, under a head."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
import transformers
from safetensors.torch import load_file

from ...util.devices import require_torch_device
from ...util.errors import InputError
from ..encoder.pretrained import load_pretrained, quickest_precision
from .pieces import cut_into_pieces
from .pointer import Pointer, PointerHead

HEAD_FILE = "head.safetensors"
CHANGE_FILE = "change.safetensors"
DOWN, UP = ".down", ".up"
"""These end the names of the two thin matrices whose product is added to a layer's weights."""


class LargeNetwork:
    """A `Pointer` whose encoder is loaded by name, and whose own weights lie in a folder."""

    def __init__(self, folder: Path, name: str, device: str) -> None:
        require_torch_device(device)
        tokenizer, encoder = load_pretrained(name, transformers.AutoModel, add_pooling_layer=False)
        config = encoder.config
        head = PointerHead(
            config.hidden_size, config.num_hidden_layers * config.num_attention_heads
        )
        try:
            head.load_state_dict(load_file(folder / HEAD_FILE))
            _add_change(encoder, load_file(folder / CHANGE_FILE))
        except (AttributeError, RuntimeError) as error:
            raise InputError(f"was trained on another encoder than {name!r}", folder) from error
        self.tokenizer = tokenizer.backend_tokenizer
        self.device = device
        self.pointer = Pointer(encoder.to(quickest_precision(device)), head).to(device).eval()

    def __call__(self, text: str, pronouns: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        pieces, characters, places = cut_into_pieces(self.tokenizer, text, pronouns)
        inputs = (torch.from_numpy(array).to(self.device) for array in (pieces, places))
        with torch.inference_mode():
            return characters, self.pointer(*inputs).cpu().numpy()


@torch.no_grad()
def _add_change(encoder: torch.nn.Module, factors: dict[str, torch.Tensor]) -> None:
    layers = (name.removesuffix(UP) for name in factors if name.endswith(UP))
    for layer in layers:
        change = factors[layer + UP].float() @ factors[layer + DOWN].float()
        encoder.get_parameter(f"{layer}.weight").add_(change)
