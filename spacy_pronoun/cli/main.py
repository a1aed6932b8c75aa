"""The entry point: runs a command, and gives each way of ending an exit code of its own.

Code 1 means that `check` has findings, and a CI job may choose to go on after that. So nothing
else ends with 1, although that is what Python and Typer give to a crash and to a closed pipe.
"""

import atexit
import gc
import io
import logging
import os
import signal
import sys
import traceback
import warnings
from contextlib import suppress

import typer

from ..util.errors import InputError
from . import (  # noqa: F401
    align,
    analogy,
    check,
    chunks,
    compare,
    convert,
    memory,
    predict,
    score,
    tag,
    translate,
)
from .app import app
from .check import BAD_INPUT

CRASH = 70
"""The code for an internal error in `sysexits.h`."""
CLOSED_PIPE = 141
"""What a shell reports of a program that SIGPIPE has ended."""


def main() -> None:
    """Run the command that `sys.argv` names, and exit."""
    # By default the collector walks spaCy's and numba's objects again and again, and finds little.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    _exit_on_signals()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    logging.getLogger("distributed.client").disabled = True  # We report a lost cluster ourselves.
    try:
        code = _run()
    except BrokenPipeError:
        code = CLOSED_PIPE
        _discard_output()
    except (InputError, OSError, MemoryError) as error:
        code = _last_words(f"error: {_cause(error)}\n", BAD_INPUT)
    except Exception:
        code = _last_words(traceback.format_exc(), CRASH)
    sys.exit(code)


def _run() -> int | str | None:
    """Return the command's exit code, or raise what Typer or a library has turned into a 1."""
    stdout, stderr = sys.stdout, sys.stderr
    code: int | str | None = 0
    try:
        app(prog_name="spacy-pronoun")
    except SystemExit as stop:
        code = stop.code
        if isinstance(stop.__context__, BrokenPipeError):
            sys.stdout, sys.stderr = stdout, stderr
            raise stop.__context__ from None
        if (code == 1 or isinstance(code, str)) and not isinstance(stop.__context__, typer.Exit):
            raise RuntimeError("the command was stopped from within") from stop
    if stdout:
        stdout.flush()
    return code


def _exit_on_signals() -> None:
    """Unwind as for Ctrl-C, which removes unfinished output and stops the workers."""
    for name in "SIGTERM", "SIGHUP":
        number = getattr(signal, name, None)
        # Windows has no SIGHUP, and `nohup` asks that it be ignored.
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, _: sys.exit(128 + number))


def _discard_output() -> None:
    """Keep Python from complaining, as it exits, of what can no longer be written."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _last_words(text: str, code: int) -> int:
    with suppress(OSError):
        sys.stderr.write(text)
    return code


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return "out of memory" if isinstance(error, MemoryError) else str(error)
