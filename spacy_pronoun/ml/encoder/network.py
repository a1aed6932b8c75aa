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
from thinc.api import PyTorchWrapper, get_current_ops, to_numpy

from ...util.errors import InputError
from .pretrained import load_pretrained

_PIECES_AT_ONCE = 1024
_MASKS_AT_ONCE = 32
_STEP = 8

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
    def __init__(self, name: str, dtype: torch.dtype) -> None:
        self.name = name
        self.tokenizer, model = _load(name, dtype)
        self.reader = PyTorchWrapper(_MaskReader(model))
        self.speller = PyTorchWrapper(_Speller(model.get_output_embeddings()))
        self.limit = min(self.tokenizer.model_max_length, model.config.max_position_embeddings) - 2

    def check_window(self, window: int) -> None:
        if window > self.limit:
            raise InputError(f"{self.name} reads {self.limit} pieces at most; window is {window}")

    def read(self, windows: Sequence[Query], spellings: list[int]) -> list[Reading]:
        # In bfloat16 padding moves the answers, so a window's must not depend on its batch.
        by_length = defaultdict(list)
        for i, (ids, _) in enumerate(windows):
            by_length[min(_STEP * ceil((len(ids) + 2) / _STEP), self.limit + 2)].append(i)
        read: dict[int, list[np.ndarray]] = {}
        for length, waiting in by_length.items():
            for batch in minibatch(waiting, max(1, _PIECES_AT_ONCE // length)):
                found = self._read_batch([windows[i] for i in batch], length)
                read.update(zip(batch, found, strict=True))
        if not read:
            return []
        states, outputs, attention = zip(*(read[i] for i in range(len(windows))), strict=True)
        scores = _by_window(self._spell(np.concatenate(outputs), spellings), windows)
        return [
            Reading(*(array.astype(np.float16) for array in arrays))
            for arrays in zip(states, scores, attention, strict=True)
        ]

    def _spell(self, outputs: np.ndarray, spellings: list[int]) -> np.ndarray:
        """The output layer is twice the size of the rest, so it is read for many masks at once."""
        move: Any = self.speller.ops.asarray
        parts = np.split(outputs, range(_MASKS_AT_ONCE, len(outputs), _MASKS_AT_ONCE))
        scores = (self.speller.predict([move(part), move(spellings)]) for part in parts)
        return np.concatenate(list(map(to_numpy, scores)))

    def _read_batch(self, windows: list[Query], length: int) -> list[list[np.ndarray]]:
        tokenizer = self.tokenizer
        pieces = np.full((len(windows), length), tokenizer.pad_token_id)
        present = np.zeros_like(pieces)
        for i, (ids, _) in enumerate(windows):
            pieces[i, : len(ids) + 2] = [tokenizer.cls_token_id, *ids, tokenizer.sep_token_id]
            present[i, : len(ids) + 2] = 1
        masks = [(i, 1 + mark) for i, (_, marks) in enumerate(windows) for mark in marks]
        inputs: Any = pieces, present, np.array(masks)
        arrays = self.reader.predict([self.reader.ops.asarray(array) for array in inputs])
        parts = [_by_window(to_numpy(array), windows) for array in arrays]
        return [
            [states, outputs, attention[:, 1 : 1 + len(ids)].astype(np.float16)]
            for (ids, _), states, outputs, attention in zip(windows, *parts, strict=True)
        ]


def _by_window(rows: np.ndarray, windows: Sequence[Query]) -> list[np.ndarray]:
    return np.split(rows, np.cumsum([len(marks) for _, marks in windows])[:-1])


class _MaskReader(torch.nn.Module):
    """Gives each mask's last state, its input to the output layer, and its attention."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model
        self.lock = Lock()

    def forward(self, pieces: Any, present: Any, masks: Any) -> tuple[Any, ...]:
        rows, places = masks.T
        held = []

        def hold_back(_layer: Any, inputs: tuple[Any, ...]) -> Any:
            held.append(inputs[0][rows, places])
            return held[0][:0]

        with self.lock, self.model.get_output_embeddings().register_forward_pre_hook(hold_back):
            output = self.model(
                pieces, attention_mask=present, output_attentions=True, output_hidden_states=True
            )
        states = output.hidden_states[-1][rows, places]
        attention = torch.cat([layer[rows, :, places] for layer in output.attentions], dim=1)
        return states.float(), held[0].float(), attention.transpose(1, 2).float().contiguous()


class _Speller(torch.nn.Module):
    """The output layer: gives the log-probabilities of some pieces."""

    def __init__(self, layer: Any) -> None:
        super().__init__()
        self.layer = layer

    def forward(self, outputs: Any, spellings: Any) -> Any:
        weight, bias = self.layer.weight, self.layer.bias
        logits = torch.nn.functional.linear(outputs.to(weight.dtype), weight, bias)
        return logits.float().log_softmax(dim=1)[:, spellings]


def get_encoder(name: str, precision: str) -> Encoder:
    """Return the one copy of an encoder that all components on this device share."""
    device = get_current_ops().device_type
    if precision == "auto":
        native = device == "cpu" and torch.cpu._is_avx512_bf16_supported()
        precision = "bfloat16" if native else "float32"
    return _get_encoder(name, precision, device)


@cache
def _get_encoder(name: str, precision: str, device: str) -> Encoder:
    return Encoder(name, getattr(torch, precision))


def _load(name: str, dtype: torch.dtype) -> tuple[Any, Any]:
    tokenizer, model = load_pretrained(name, transformers.AutoModelForMaskedLM, dtype=dtype)
    special = ("mask_token", "cls_token", "sep_token", "pad_token")
    if missing := [token for token in special if not getattr(tokenizer, token)]:
        raise InputError(f"{name!r} is not a whole masked language model: it lacks {missing[0]}")
    return tokenizer, model
