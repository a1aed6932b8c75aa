"""Translate a stream of segments, on several cores if it is long."""

import tempfile
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path

from ...util.jobs import cores, run_jobs
from .memory import Memory
from .results import Translation
from .translator import Translator

BATCH = 50
LONG = 1000
"""From this many segments on, more processes repay their start."""
MOST_PROCESSES = 4
"""Each holds the memory, so more are used only on request."""


def translate_all(
    memory: Memory,
    texts: Iterable[str],
    min_confidence: float = 0,
    processes: int | None = None,
    saved: Path | None = None,
) -> Iterator[Translation | None]:
    """Yield the best translation of each text, or None. `saved` is the memory's file, if any."""
    texts = iter(texts)
    head = list(islice(texts, LONG))
    if processes is None:
        processes = min(cores(), MOST_PROCESSES) if len(head) == LONG else 1
    texts = chain(head, texts)
    if processes == 1:
        yield from map(partial(_best, Translator(memory), min_confidence), texts)
        return
    with tempfile.TemporaryDirectory() as folder:
        if saved is None:
            memory.save(saved := Path(folder, "memory"))
        batches = iter(lambda: list(islice(texts, BATCH)), [])
        job = partial(_job, saved, min_confidence)
        yield from chain.from_iterable(run_jobs(job, batches, processes=processes))


def _best(translator: Translator, min_confidence: float, text: str) -> Translation | None:
    return next(iter(translator.translate(text, 1, min_confidence)), None)


def _job(path: Path, min_confidence: float, texts: list[str]) -> list[Translation | None]:
    return [_best(_load(path), min_confidence, text) for text in texts]


@cache
def _load(path: Path) -> Translator:
    return Translator(Memory.load(path))
