"""The pretrained encoder itself. It is loaded on first use, never trained and never saved."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import ceil
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers
from spacy.util import minibatch

from ...util.devices import require_torch_device
from ...util.errors import InputError
from .pretrained import load_pretrained, quickest_precision

_PIECES_AT_ONCE = 1024
_MASKS_AT_ONCE = 32
_LENGTH_STEP = 8
"""A window is padded to a multiple of this."""
_EDGE_PIECES = 2
"""The encoder's own pieces for the start and the end of a text."""

Query = tuple[list[int], list[int]]
"""A window's pieces, and the places of the masks to report on."""


class Reading(NamedTuple):
    """What the encoder makes of one window's masks. Each array has a row for each mask."""

    states: np.ndarray
    spellings: np.ndarray
    """The log-probabilities of the pieces that were asked about."""
    attention: np.ndarray
    """For each piece of the window, the weight that each head of each layer gives it."""


class Encoder:
    """A masked language model and its tokenizer. It takes and gives NumPy arrays on any device.

    name: Its name on the Hugging Face hub, or its folder.
    dtype: The precision that it computes in.
    device: Where it runs, as torch names it.
    """

    def __init__(self, name: str, dtype: torch.dtype, device: str) -> None:
        require_torch_device(device)
        self.name = name
        self.device = device
        self.tokenizer, model = _load(name, dtype)
        self.model = model.to(device).eval()
        # RoBERTa and its kin leave out the positions up to the number of their padding piece.
        embeddings = getattr(model.base_model, "embeddings", None)
        unused = getattr(embeddings, "padding_idx", -1) + 1
        positions = model.config.max_position_embeddings - unused
        self.longest = min(self.tokenizer.model_max_length, positions)
        self._lock = Lock()

    def check_window(self, window: int) -> None:
        """Raise an InputError if the encoder cannot read so many pieces at once."""
        if window > (limit := self.longest - _EDGE_PIECES):
            raise InputError(f"{self.name} reads {limit} pieces at most; window is {window}")

    def read(self, windows: Sequence[Query], spellings: list[int]) -> list[Reading]:
        """Read some windows.

        windows: The pieces and the masks of each.
        spellings: The pieces whose probability in place of each mask is wanted.
        RETURNS: A Reading for each window, in half precision.
        """
        if not windows:
            return []
        # In bfloat16 padding moves the answers, so a window's padding must not depend on its batch.
        by_length = defaultdict(list)
        for i, (ids, _) in enumerate(windows):
            padded = _LENGTH_STEP * ceil((len(ids) + _EDGE_PIECES) / _LENGTH_STEP)
            by_length[min(padded, self.longest)].append(i)
        read: dict[int, list[np.ndarray]] = {}
        for length, waiting in by_length.items():
            for batch in minibatch(waiting, max(1, _PIECES_AT_ONCE // length)):
                found = self._read_batch([windows[i] for i in batch], length)
                read.update(zip(batch, found, strict=True))
        states, outputs, attention = zip(*(read[i] for i in range(len(windows))), strict=True)
        scores = _by_window(self._spell(np.concatenate(outputs), spellings), windows)
        return [
            Reading(*(array.astype(np.float16) for array in arrays))
            for arrays in zip(states, scores, attention, strict=True)
        ]

    def _read_batch(self, windows: list[Query], length: int) -> list[list[np.ndarray]]:
        """Pad some windows to one length, and return the results of `_read_masks` for each."""
        tokenizer = self.tokenizer
        pieces = np.full((len(windows), length), tokenizer.pad_token_id)
        present = np.zeros_like(pieces)
        for i, (ids, _) in enumerate(windows):
            with_edges = [tokenizer.cls_token_id, *ids, tokenizer.sep_token_id]
            pieces[i, : len(with_edges)] = with_edges
            present[i, : len(with_edges)] = 1
        masks = np.array([(i, 1 + mark) for i, (_, marks) in enumerate(windows) for mark in marks])
        inputs = (torch.from_numpy(array).to(self.device) for array in (pieces, present, masks))
        results = self._read_masks(*inputs)
        parts = [_by_window(result.float().cpu().numpy(), windows) for result in results]
        return [
            [states, outputs, attention[:, 1 : 1 + len(ids)].astype(np.float16)]
            for (ids, _), states, outputs, attention in zip(windows, *parts, strict=True)
        ]

    @torch.no_grad()
    def _read_masks(self, pieces: Any, present: Any, masks: Any) -> tuple[Any, Any, Any]:
        """Return each mask's last state, its input to the output layer, and its attention."""
        rows, places = masks.T
        outputs = []

        def hold_back(_layer: Any, inputs: tuple[Any, ...]) -> Any:
            """Keep the masks' inputs for `_spell`, and give the output layer nothing to do."""
            outputs.append(inputs[0][rows, places])
            return outputs[0][:0]

        # The hook changes the model, which other threads share.
        with self._lock, self.model.get_output_embeddings().register_forward_pre_hook(hold_back):
            result = self.model(
                pieces, attention_mask=present, output_attentions=True, output_hidden_states=True
            )
        states = result.hidden_states[-1][rows, places]
        attention = torch.cat([layer[rows, :, places] for layer in result.attentions], dim=1)
        return states, outputs[0], attention.transpose(1, 2).contiguous()

    @torch.no_grad()
    def _spell(self, outputs: np.ndarray, spellings: list[int]) -> np.ndarray:
        """Run the output layer for many masks at once, as it is twice the size of all the rest."""
        layer = self.model.get_output_embeddings()
        inputs = torch.from_numpy(outputs).to(self.device, layer.weight.dtype)
        scores = []
        for part in inputs.split(_MASKS_AT_ONCE):
            # Calling the layer itself would run the hook of another thread's `_read_masks`.
            logits = torch.nn.functional.linear(part, layer.weight, layer.bias)
            scores.append(logits.float().log_softmax(dim=1)[:, spellings])
        return torch.cat(scores).cpu().numpy()


def _by_window(rows: np.ndarray, windows: Sequence[Query]) -> list[np.ndarray]:
    return np.split(rows, np.cumsum([len(marks) for _, marks in windows])[:-1])


def get_encoder(name: str, precision: str, device: str) -> Encoder:
    """Return the one copy of an encoder that all components on a device share.

    name, precision: As for `EncoderEvidence`.
    device: The device of the model that asks, from `device_of`.
    """
    dtype = quickest_precision(device) if precision == "auto" else getattr(torch, precision)
    return _get_encoder(name, dtype, device)


@cache
def _get_encoder(name: str, dtype: torch.dtype, device: str) -> Encoder:
    return Encoder(name, dtype, device)


def _load(name: str, dtype: torch.dtype) -> tuple[Any, Any]:
    tokenizer, model = load_pretrained(name, transformers.AutoModelForMaskedLM, dtype=dtype)
    special = ("mask_token", "cls_token", "sep_token", "pad_token")
    if missing := [token for token in special if not getattr(tokenizer, token)]:
        raise InputError(f"{name!r} is not a whole masked language model: it lacks {missing[0]}")
    return tokenizer, model
