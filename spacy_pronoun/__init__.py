"""Pronoun prediction and repair, marker chunks and analogies for spaCy.

`load` a pipeline, give it the Doc that `make_doc` builds from a source and its translation, and
read its `findings`. docs/api.md lists every public name.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .bitext import Bitext, make_doc
    from .checker.explaining import findings
    from .loading import add_pipes, load
    from .util.errors import InputError

__all__ = ["Bitext", "InputError", "add_pipes", "findings", "load", "make_doc"]

# Imported on first use, so that the command and the analogy engine start without spaCy.
_HOMES = {
    "Bitext": "bitext",
    "make_doc": "bitext",
    "InputError": "util.errors",
    "load": "loading",
    "add_pipes": "loading",
    "findings": "checker.explaining",
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("spacy-pronoun")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return sorted([*__all__, "__version__", *(name for name in globals() if name.startswith("__"))])
