"""The entry point: runs a command, and turns bad input into one line and exit code 2."""

import atexit
import gc
import io
import logging
import signal
import sys
import warnings

from ..util.errors import InputError
from . import align, analogy, check, chunks, convert, memory, predict, score, tag, translate  # noqa: F401
from .app import app


def main() -> None:
    # By default the collector walks spaCy's and numba's objects again and again, and finds little.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Like Ctrl-C, this then removes unfinished output and stops the workers.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    logging.getLogger("distributed.client").disabled = True  # We report a lost cluster ourselves.
    try:
        app(prog_name="spacy-pronoun")
    except (InputError, OSError, MemoryError) as error:
        print(f"error: {_cause(error)}", file=sys.stderr)
        sys.exit(2)


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return "out of memory" if isinstance(error, MemoryError) else str(error)
