"""Loading a pipeline by its shipped name, package name or folder."""

from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from .bundled import BUNDLED
from .errors import InputError


def load(name: str | Path = "en-fr", **options: Any) -> Language:
    """Load a shipped pipeline, an installed one or a folder. Options go to `spacy.load`."""
    shipped = sorted(config.parent.name for config in BUNDLED.glob("*/config.cfg"))
    if name in shipped:
        # A shipped folder has no copy of spaCy's tokenizer rules.
        exclude = ["tokenizer", *options.pop("exclude", ())]
        return spacy.load(BUNDLED / name, exclude=exclude, **options)
    if Path(name, "config.cfg").is_file():
        return spacy.load(Path(name), **options)
    if isinstance(name, str) and name in spacy.util.get_installed_models():
        return spacy.load(name, **options)
    raise InputError(
        f"unknown model {str(name)!r}: name {' or '.join(shipped)}, an installed spaCy pipeline "
        "or a pipeline folder"
    )
