"""Run one function over many jobs: here, on threads, on processes or on a Dask cluster."""

import atexit
import gc
import multiprocessing
import os
import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

from .errors import InputError

Job = TypeVar("Job")
Result = TypeVar("Result")

CONNECT_SECONDS = 3
_AHEAD = 4
"""How many jobs a worker may have started, queued or finished and not yet handed on."""
_RECOUNT = 64
"""After so many jobs the workers are counted again, since they may join a cluster or leave it."""

# A way to submit a job, which returns a future, and a way to ask how many workers there are.
_Pool = tuple[Callable[[Any], Any], Callable[[], int]]


def cores() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_jobs(
    function: Callable[[Job], Result],
    jobs: Iterable[Job],
    *,
    threads: int = 1,
    processes: int = 1,
    scheduler: str | None = None,
) -> Generator[Result, None, None]:
    """Yield `function(job)` for each job, in order, reading only a few jobs ahead.

    A `scheduler` address comes before `processes`, and those before `threads`. For the first two,
    the function, jobs and results must be picklable. The function is sent to each worker once, so
    a `functools.partial` may carry large arguments. It must not depend on which worker runs it, or
    how often: a cluster repeats the jobs of a worker that dies.
    """
    for name, number in ("threads", threads), ("processes", processes):
        if number < 1:
            raise InputError(f"the number of {name} must be at least 1, not {number}")
    if scheduler is not None:
        return _in_order(_cluster(function, scheduler), jobs)
    if processes > 1:
        return _in_order(_processes(function, processes), jobs)
    if threads > 1:
        return _in_order(_threads(function, threads), jobs)
    return (function(job) for job in jobs)


def _in_order(
    pool: AbstractContextManager[_Pool], jobs: Iterable[Any]
) -> Generator[Any, None, None]:
    with pool as (submit, workers):
        pending: deque[Any] = deque()
        window = 0
        for number, job in enumerate(jobs):
            if number % _RECOUNT == 0:
                window = _AHEAD * workers()
            pending.append(submit(job))
            while len(pending) >= window:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def _threads(function: Callable[[Any], Any], count: int) -> Iterator[_Pool]:
    pool = ThreadPoolExecutor(count)
    try:
        yield (lambda job: pool.submit(function, job)), lambda: count
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _processes(function: Callable[[Any], Any], count: int) -> Iterator[_Pool]:
    # Spawned, since a fork of a process with threads, such as a progress bar's, may deadlock.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(count, context, _adopt, (function, gc.get_threshold()))
    try:
        yield (lambda job: pool.submit(_call_adopted, job)), lambda: count
    except BrokenExecutor as error:
        raise ChildProcessError("a worker process died, perhaps for want of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)


_adopted: list[Callable[[Any], Any]] = []


def _adopt(function: Callable[[Any], Any], gc_threshold: tuple[int, int, int]) -> None:
    """Set up a worker process, and keep the function that it will run on every job."""
    gc.set_threshold(*gc_threshold)
    atexit.register(gc.freeze)  # This spares a slow last collection.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _adopted.append(function)


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, which would wait for jobs for ever."""
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)


def _call_adopted(job: Any) -> Any:
    return _adopted[0](job)


@contextmanager
def _cluster(function: Callable[[Any], Any], address: str) -> Iterator[_Pool]:
    try:
        from distributed import Client, KilledWorker
        from distributed.client import FutureCancelledError
    except ImportError:
        raise InputError("a scheduler needs Dask: pip install 'spacy-pronoun[dask]'") from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address!r}: {error}") from None
    with client:
        if not client.nthreads():
            warnings.warn(f"waiting for a worker to join {address}", stacklevel=2)
        # The result of a task, unlike scattered data, is made again if its worker dies.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            shared = client.submit(_Sealed(function).open, pure=False)
        try:
            yield (
                lambda job: client.submit(_call_sealed, shared, _Sealed(job), pure=False),
                lambda: max(1, sum(client.nthreads().values())),
            )
        except (KilledWorker, FutureCancelledError) as error:
            raise InputError(
                f"the cluster at {address!r} could not finish a job: {error}"
            ) from None


class _Sealed:
    """Hides a value from Dask, which would search lists, tuples and partials for its own tasks."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def open(self) -> Any:
        return self.value


def _call_sealed(function: Callable[[Any], Any], job: _Sealed) -> Any:
    return function(job.open())
