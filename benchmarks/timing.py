"""How the benchmarks measure time and memory."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from unittest.mock import patch

T = TypeVar("T")

COMMAND = sys.executable, "-m", "spacy_pronoun"

# A child's peak memory starts from its parent's, so a small process stands between.
_METER = """
import resource, subprocess, sys, time
start = time.perf_counter()
code = subprocess.call(sys.argv[1:])
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"\\n{usage.ru_utime + usage.ru_stime} {time.perf_counter() - start}", file=sys.stderr)
print(usage.ru_maxrss, file=sys.stderr)
sys.exit(code)
"""


class Usage(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    output: bytes


def timed(call: Callable[[], T], clock: Callable[[], float] = time.process_time) -> tuple[T, float]:
    start = clock()
    return call(), clock() - start


def best_time(call: Callable[[], Any], clock: Callable[[], float] = time.process_time) -> float:
    """The least of five runs, after one that loads the kernels."""
    call()
    return min(timed(call, clock)[1] for _ in range(5))


def measure(*command: object) -> Usage:
    """Run a command, which must succeed. `check` may exit with 1."""
    done = subprocess.run([sys.executable, "-c", _METER, *map(str, command)], capture_output=True)
    messages, cpu, wall, peak = (b"-" + done.stderr).rsplit(maxsplit=3)
    if done.returncode > ("check" in command) or b"Traceback" in messages:
        raise ChildProcessError(f"{' '.join(map(str, command))}\n{messages.decode()}")
    return Usage(float(cpu), float(wall), megabytes(int(peak)), done.stdout)


def megabytes(max_rss: int) -> float:
    return max_rss * (1 if sys.platform == "darwin" else 1024) / 1e6


@contextmanager
def torch_hidden(hidden: bool = True) -> Iterator[None]:
    """Make child processes run as in a default install: thinc imports PyTorch if it finds it."""
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ):
        if hidden:
            Path(folder, "torch.py").write_text("raise ImportError('hidden by the benchmark')\n")
        paths = folder, os.environ.get("PYTHONPATH")
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        yield
