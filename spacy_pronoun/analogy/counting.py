"""Count and list the analogies among a set of strings."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from ..util.errors import InputError
from ..util.jobs import cores, run_jobs
from .checkpoint import Checkpoint
from .index import build_index, distinct
from .symbols import Unit

Progress = Callable[[Iterable, int], Iterable]
"""Given the results of the jobs and their number, passes them on."""

_LOCAL_JOB = 1 << 21
_CLUSTER_JOB = 1 << 27
"""Pairs in a job: milliseconds of work for a thread, and enough to hide a scheduler's delay."""


class Search:
    """The search for the analogies among some strings, cut into jobs of a few residues."""

    def __init__(
        self,
        strings: Iterable[str],
        unit: Unit,
        threads: int | None,
        gpu_id: int,
        scheduler: str | None,
        listing: bool,
    ) -> None:
        self.strings = distinct(strings, unit)
        self._threads, self._scheduler = cores() if threads is None else threads, scheduler
        self._function: Callable[[range], tuple[int, np.ndarray]]
        if gpu_id < 0:
            from . import cpu

            self.index, self._order = build_index(self.strings, unit, cpu.PAIRS)
            self._function = cpu.Searcher(self.index, listing)
        elif scheduler is None:
            from . import gpu

            self.index, self._order = build_index(self.strings, unit, gpu.PAIRS)
            self._function, self._threads = gpu.Searcher(self.index, listing, gpu_id), 1
        else:
            raise InputError("name a GPU or a scheduler, not both")

    def run(
        self, progress: Progress | None, first: int = 0, canonical: bool = True
    ) -> Iterator[tuple[int, int, np.ndarray]]:
        """Yield for each job the next residue, its count and, if listing, its rows A, B, C, D.

        first: The residue to start from.
        canonical: Whether each analogy is given in the form that `list_analogies` promises.
        """
        residues = self.index.residues
        step = (_CLUSTER_JOB if self._scheduler else _LOCAL_JOB) // self.index.pairs
        step = max(1, min(step, residues // 16))
        starts = range(first, residues, step)
        jobs = (range(start, min(start + step, residues)) for start in starts)
        results = run_jobs(self._function, jobs, threads=self._threads, scheduler=self._scheduler)
        with closing(results):
            shown = progress(results, len(starts)) if progress else results
            for start, (number, rows) in zip(starts, shown, strict=True):
                rows = self._order[rows]
                yield min(start + step, residues), number, _canonical(rows) if canonical else rows


def _canonical(rows: np.ndarray) -> np.ndarray:
    """Of an analogy's eight forms, the one whose terms come earliest among the strings."""
    if not len(rows):
        return rows.astype(np.int32)
    a, d = np.minimum(rows[:, 0], rows[:, 3]), np.maximum(rows[:, 0], rows[:, 3])
    b, c = np.minimum(rows[:, 1], rows[:, 2]), np.maximum(rows[:, 1], rows[:, 2])
    return np.where(a < b, [a, b, c, d], [b, a, d, c]).T.astype(np.int32)


def count(
    strings: Iterable[str],
    unit: Unit = "char",
    *,
    threads: int | None = None,
    gpu_id: int = -1,
    scheduler: str | None = None,
    checkpoints: Path | None = None,
    progress: Progress | None = None,
) -> int:
    """Count the analogies among the distinct strings, each once for its eight forms.

    strings: Any strings. Repeats are dropped.
    unit: The symbols that are compared: "char", or "word" for words between white space.
    threads: How many threads search. By default there is one for each core.
    gpu_id: The GPU that searches instead, or -1 for none.
    scheduler: The address of a Dask scheduler whose workers search instead.
    checkpoints: A folder in which an interrupted count keeps its place, to go on from there.
    progress: A function that is given the jobs' results and their number, and passes them on.
    RETURNS: The number of analogies, without the trivial A : B :: A : B and A : A :: B : B.

    >>> count(["walk", "walked", "talk", "talked", "ran"])
    1
    """
    search = Search(strings, unit, threads, gpu_id, scheduler, listing=False)
    with closing(Checkpoint(checkpoints, search.index)) as total:
        for residue, number, _ in search.run(progress, total.residue):
            total.advance(residue, number)
    return total.analogies


def list_analogies(
    strings: Iterable[str],
    unit: Unit = "char",
    *,
    threads: int | None = None,
    gpu_id: int = -1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Iterator[tuple[str, str, str, str]]:
    """List the analogies that `count` counts.

    strings, unit, threads, gpu_id, scheduler, progress: As for `count`.
    YIELDS: Each analogy as (A, B, C, D), as soon as it is found.

    >>> next(list_analogies(["walk", "walked", "talk", "talked", "ran"]))
    ('walk', 'walked', 'talk', 'talked')
    """
    search = Search(strings, unit, threads, gpu_id, scheduler, listing=True)
    names = np.array(search.strings, object)
    for _, _, rows in search.run(progress):
        yield from zip(*names[rows.T].tolist(), strict=True)
