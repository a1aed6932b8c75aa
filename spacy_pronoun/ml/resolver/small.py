"""Runs a small fine-tuned resolver through ONNX Runtime, with no need of torch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from .pieces import cut_into_pieces


class SmallNetwork:
    """A `Pointer` that was exported to ONNX."""

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        # A window is too short to share out, and a thread pool would not survive a fork.
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(
            folder / "model.onnx", options, ["CPUExecutionProvider"]
        )
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def __call__(self, text: str, pronouns: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        pieces, characters, places = cut_into_pieces(self.tokenizer, text, pronouns)
        (logits,) = self.session.run(None, {"pieces": pieces, "places": places})
        return characters, logits
