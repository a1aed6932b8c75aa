"""Pronoun prediction and repair, marker chunks and analogies for spaCy."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .bitext import Bitext, make_doc
    from .checker.explaining import findings
    from .loading import load
    from .util.errors import InputError

__all__ = ["Bitext", "InputError", "findings", "load", "make_doc"]

# Imported on first use, so that the command and the analogy engine start without spaCy.
_HOMES = {
    "Bitext": "bitext",
    "make_doc": "bitext",
    "InputError": "util.errors",
    "load": "loading",
    "findings": "checker.explaining",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
