"""Loads a pretrained encoder and its tokenizer, by name or from a folder."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import try_to_load_from_cache
from safetensors import SafetensorError

from ...util.errors import InputError

REVISIONS = {
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
}
"""The shipped heads fit exactly these weights, so a later commit on the hub is never taken."""
_NEEDED_FILES = ("config.json", "model.safetensors", "tokenizer.json")


def load_pretrained(name: str, model_class: Any, **settings: Any) -> tuple[Any, Any]:
    """Return an encoder's tokenizer and model. Files that are not cached yet are downloaded.

    name: A name on the Hugging Face hub, or a folder.
    model_class: One of the `AutoModel` classes of transformers.
    settings: Further keywords of its `from_pretrained`.
    """
    revision = REVISIONS.get(name, "main")
    try:
        is_local = Path(name).is_dir() or all(
            isinstance(try_to_load_from_cache(name, file, revision=revision), str)
            for file in _NEEDED_FILES
        )
        if not is_local:
            message = f"Downloading the encoder {name} from the Hugging Face hub."
            print(f"{message} This happens once.", file=sys.stderr)
        options: Any = {"revision": revision, "local_files_only": is_local}
        with _quiet(progress=not is_local):
            tokenizer = transformers.AutoTokenizer.from_pretrained(
                name, trust_remote_code=False, **options
            )
            model, report = model_class.from_pretrained(
                name,
                trust_remote_code=False,
                use_safetensors=True,
                attn_implementation="eager",
                output_loading_info=True,
                **options,
                **settings,
            )
    except (OSError, ValueError, SafetensorError) as error:
        raise InputError(f"cannot load the encoder {name!r}: {error}") from error
    if report["missing_keys"]:
        raise InputError(f"{name!r} is not a whole model: it lacks {min(report['missing_keys'])}")
    # Without its files, transformers makes a tokenizer of the special pieces alone, in silence.
    if len(tokenizer) < model.config.vocab_size / 2:
        raise InputError(
            f"the encoder {name!r} has no tokenizer files; put its tokenizer.json beside its "
            "weights, or load it once with a network connection"
        )
    return tokenizer, model


def quickest_precision(device: str) -> torch.dtype:
    """Return bfloat16 for a CPU that has instructions for it, and otherwise float32."""
    is_native = device == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if is_native else torch.float32


@contextmanager
def _quiet(progress: bool) -> Iterator[None]:
    """Hide the loader's report on the weights that the model does not use."""
    logging = transformers.utils.logging
    verbosity = logging.get_verbosity()
    hide_bar = logging.is_progress_bar_enabled() and not progress
    logging.set_verbosity_error()
    if hide_bar:
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if hide_bar:
            logging.enable_progress_bar()


# OpenMP's threads do not survive a fork, and a child that waits for them hangs.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))
