"""Sentence pairs as the arrays that the kernels read."""

import re
import unicodedata
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ..util.jobs import cores, run_jobs
from ..util.words import Numbering, normalize_all

T = TypeVar("T")
Ints = NDArray[np.int32]
Pair = tuple[Sequence[str], Sequence[str]]

STEM_LENGTH = 4
WINDOW = 1024
"""A pair with a longer side is aligned in overlapping windows of this many words."""
JOB_CELLS = 1 << 21
"""A thread's job holds about this many pairs of a source word and a target word."""

_ACCENTS = re.compile("[\u0300-\u036f]")


def stem(word: str) -> str:
    """Return the first letters without their accents; of a number or code, all but separators."""
    if any(map(str.isdigit, word)):
        return "".join(filter(str.isalnum, word))
    if not word.isascii():
        word = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", word)))
    return (word.strip("-") or word)[:STEM_LENGTH]


def encode(pairs: Iterable[Pair]) -> tuple[list[str], Ints, Ints, Ints]:
    """Return the distinct words, each side's running word numbers, and where each pair starts."""
    numbers = Numbering()
    source, target, starts = array("i"), array("i"), array("i", [0, 0])
    for source_words, target_words in pairs:
        if isinstance(source_words, str) or isinstance(target_words, str):
            raise TypeError("each side of a pair must be a list of words, not a string")
        source.extend(map(numbers.__getitem__, normalize_all(source_words)))
        target.extend(map(numbers.__getitem__, normalize_all(target_words)))
        starts.extend((len(source), len(target)))
    return list(numbers), np.asarray(source), np.asarray(target), np.asarray(starts).reshape(-1, 2)


def cut_windows(starts: Ints) -> Ints:
    """Return rows of source start and end, target start and end, and the source range to link.

    A pair with an empty side has no row, and most have one. A long pair is cut evenly, and each
    piece sees half a piece more on either side.
    """
    lengths = (starts[1:] - starts[:-1]).astype(np.int64)
    if lengths.max(initial=0) <= WINDOW:
        source, target = (np.column_stack([side[:-1], side[1:]]) for side in starts.T)
        whole = np.concatenate([source, target, source], axis=1)
        return whole[lengths.all(axis=1)].astype(np.int32)
    longest = lengths.max(axis=1)
    pieces = np.where(longest > WINDOW, np.ceil(2 * longest / WINDOW), 1).astype(np.int64)
    pair = np.repeat(np.arange(len(pieces)), pieces)
    first_rows = np.cumsum(pieces) - pieces
    piece = np.arange(len(pair)) - first_rows[pair]
    # For each column of the result: its side, and its place in half pieces from the piece's start.
    side = [0, 0, 1, 1, 0, 0]
    place = [-1, 3, -1, 3, 0, 2]
    halves = 2 * pieces[pair, None]
    edges = np.clip(2 * piece[:, None] + place, 0, halves)
    rows = starts[pair][:, side] + lengths[pair][:, side] * edges // halves
    return np.ascontiguousarray(rows[count_cells(rows) > 0], np.int32)


def count_cells(windows: NDArray[np.integer]) -> NDArray[np.int64]:
    """Return each window's source length times its target length."""
    return (windows[:, 1] - windows[:, 0]).astype(np.int64) * (windows[:, 3] - windows[:, 2])


def over_windows(job: Callable[[Ints], T], windows: Ints, threads: int | None) -> Iterator[T]:
    """Run a job on groups of windows. The groups do not depend on the number of threads."""
    groups = count_cells(windows).cumsum() // JOB_CELLS
    cuts = (groups[1:] != groups[:-1]).nonzero()[0] + 1
    jobs = np.split(windows, cuts) if len(cuts) else [windows]
    return run_jobs(job, jobs, threads=min(cores() if threads is None else threads, len(jobs)))
