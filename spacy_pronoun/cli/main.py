"""The entry point: runs a command, and turns bad input into one line and exit code 2."""

import atexit
import gc
import io
import signal
import sys
import warnings

from ..errors import InputError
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
    try:
        app(prog_name="spacy-pronoun")
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        print(f"error: {cause}", file=sys.stderr)
        sys.exit(2)
