"""How hot loops are compiled: without the GIL, once, and not in silence.

This imports numba, so import the modules that use it only when their kernels are needed.
"""

import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import numba
from numba.core import event
from numba.extending import register_jitable

_MARK = "_spacy_pronoun_sources"


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """Compile a function on its first call. `options` are those of `numba.njit`.

    numba keeps the machine code beside the source or, if that folder is read-only, in the user's
    cache folder. With neither, each process compiles for itself.
    """
    if function is None:
        return partial(kernel, **options)
    compiled = numba.njit(nogil=True, **options)(function)
    sources = _sources(function)
    setattr(compiled, _MARK, sources)
    with suppress(RuntimeError, AttributeError):
        compiled.enable_caching()
        # numba would watch this file alone, and keep stale copies of what it calls in others.
        compiled._cache._cache_file._source_stamp = sorted(map(_digest, sources))
    return compiled


def inner(function: Callable[..., Any]) -> Any:
    """Mark a function that CPU and GPU kernels both call. It may not allocate arrays.

    It is compiled into its callers, free of reference counting, and stays plain Python otherwise.
    """
    setattr(function, _MARK, _sources(function))
    return register_jitable(_nrt=False, forceinline=True, error_model="numpy")(function)


def _sources(function: Callable[..., Any]) -> set[str]:
    """The files of a function and of the compiled functions that its module imports by name."""
    imported = (
        vars(value).get(_MARK, ())
        for value in function.__globals__.values()
        if callable(value) and hasattr(value, "__dict__")
    )
    return {function.__code__.co_filename}.union(*imported)


@cache
def _digest(path: str) -> bytes:
    return hashlib.sha256(Path(path).read_bytes()).digest()


class _Announcer(event.Listener):
    """Tell the user why the first run is slow. numba sends no event when it loads its cache."""

    told = False

    def on_start(self, compiling: event.Event) -> None:
        if not self.told and hasattr(compiling.data["dispatcher"], _MARK):
            self.told = True
            print("Compiling for this machine; later runs reuse the result.", file=sys.stderr)

    def on_end(self, compiling: event.Event) -> None:
        pass


event.register("numba:compile", _Announcer())
