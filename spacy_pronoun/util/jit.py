"""How hot loops are compiled: without the GIL, once, and with a word to the user.

Machine code is kept in the user's cache folder, under a checksum of all that went into it. So a
reinstall or another checkout reuses it, a change never loads stale code, and nothing is written
into the package, where it would outlive `pip uninstall`.

This imports numba, so import the modules that use it only when their kernels are needed.
"""

import hashlib
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

import numba
import numpy as np
from numba.core import event
from numba.extending import register_jitable

from .caches import cache_folder

_CHECKSUM = "_spacy_pronoun_checksum"
"""The attribute that marks our compiled functions, and holds the checksum of their sources."""


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """Compile a function on its first call. `options` are those of `numba.njit`.

    If the cache folder cannot be written, each process compiles for itself.
    """
    if function is None:
        return partial(kernel, **options)
    checksum = _checksum(function)
    setattr(function, _CHECKSUM, checksum)
    compiled = numba.njit(nogil=True, **options)(function)
    setattr(compiled, _CHECKSUM, checksum)
    # numba reads this setting only here, so the user's own functions are cached as before.
    config: Any = numba.config
    users_locators = config.CACHE_LOCATOR_CLASSES
    config.CACHE_LOCATOR_CLASSES = f"{__name__}.{CacheLocator.__name__}"
    try:
        with suppress(OSError):
            compiled.enable_caching()
    finally:
        config.CACHE_LOCATOR_CLASSES = users_locators
    return compiled


def inner(function: Callable[..., Any]) -> Any:
    """Mark a function that CPU and GPU kernels both call. It may not allocate arrays.

    It is compiled into its callers, free of reference counting, and stays plain Python otherwise.
    """
    setattr(function, _CHECKSUM, _checksum(function))
    return register_jitable(_nrt=False, forceinline=True, error_model="numpy")(function)


class CacheLocator:
    """Tells numba where a kernel's machine code is kept. numba calls these methods by name."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.checksum = getattr(function, _CHECKSUM)
        self.line = function.__code__.co_firstlineno
        # numba's warning about a function that it cannot cache names this file.
        self._py_file = function.__code__.co_filename

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> Self:
        locator = cls(function)
        locator.ensure_cache_path()
        return locator

    def get_cache_path(self) -> str:
        chosen = getattr(numba.config, "CACHE_DIR", "")
        folder = Path(chosen, "spacy-pronoun") if chosen else cache_folder("kernels")
        return str(folder / self.checksum)

    def ensure_cache_path(self) -> None:
        folder = Path(self.get_cache_path())
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()

    def get_source_stamp(self) -> str:
        return self.checksum

    def get_disambiguator(self) -> str:
        return str(self.line)


def _checksum(function: Callable[..., Any]) -> str:
    """Sum up a function's file, and the compiled functions and constants that it imports by name.

    numba itself would watch the one file, and keep stale copies of what it took from others.
    """
    checksum = hashlib.sha256(Path(function.__code__.co_filename).read_bytes())
    checksum.update(Path(__file__).read_bytes())
    checksum.update(f"{numba.__version__} {function.__module__}".encode())
    for name, value in function.__globals__.items():
        if not name.startswith("__") and (content := _compiled_content(value)) is not None:
            checksum.update(f"{name}={content}".encode())
    return checksum.hexdigest()[:24]


def _compiled_content(value: Any) -> Any:
    """Return what numba would build into machine code from a global value, or None."""
    if isinstance(value, int | float | str | np.generic):
        return repr(value)
    if isinstance(value, np.ndarray):
        return value.dtype, value.tolist()
    if isinstance(value, tuple):
        return [_compiled_content(each) for each in value]
    if isinstance(value, type) and issubclass(value, tuple):
        return getattr(value, "_fields", None)
    return getattr(value, "__dict__", {}).get(_CHECKSUM)


class _Announcer(event.Listener):
    """Tell the user why the first run is slow. numba sends no event when it loads its cache."""

    told = False

    def on_start(self, compiling: event.Event) -> None:
        if not self.told and hasattr(compiling.data["dispatcher"], _CHECKSUM):
            self.told = True
            print("Compiling for this machine; later runs reuse the result.", file=sys.stderr)

    def on_end(self, compiling: event.Event) -> None:
        pass


event.register("numba:compile", _Announcer())
