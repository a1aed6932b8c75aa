"""Translate a stream of segments, on several cores if it is long."""

import tempfile
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain, islice
from pathlib import Path

from ...util.jobs import cores, run_jobs
from ...util.translation_defaults import MEMORY_FILE, MIN_CONFIDENCE
from .memory import Memory
from .results import Translation
from .translator import Translator

Request = tuple[str, str]
"""A text and its context."""

BATCH = 50
LONG = 1000
"""From this many segments on, more processes repay their start."""
MOST_PROCESSES = 4
"""Each holds the memory, so more are used only on request."""


def translate_all(
    memory: Memory,
    texts: Iterable[Request],
    min_confidence: float = MIN_CONFIDENCE,
    processes: int | None = None,
) -> Iterator[Translation | None]:
    """Yield the best translation of each text, or None."""
    texts = iter(texts)
    head = list(islice(texts, LONG))
    if processes is None:
        processes = min(cores(), MOST_PROCESSES) if len(head) == LONG else 1
    texts = chain(head, texts)
    if processes == 1:
        yield from map(partial(_best, Translator(memory), min_confidence), texts)
        return
    with tempfile.TemporaryDirectory() as folder:
        # Each process would learn a memory of an older format anew, so even a saved one is copied.
        memory.save(saved := Path(folder, MEMORY_FILE))
        batches = iter(lambda: list(islice(texts, BATCH)), [])
        job = partial(_job, saved, min_confidence)
        yield from chain.from_iterable(run_jobs(job, batches, processes=processes))


def _best(translator: Translator, min_confidence: float, request: Request) -> Translation | None:
    text, context = request
    return next(iter(translator.translate(text, 1, min_confidence, context=context)), None)


def _job(path: Path, min_confidence: float, texts: list[Request]) -> list[Translation | None]:
    return [_best(_load(path), min_confidence, text) for text in texts]


@cache
def _load(path: Path) -> Translator:
    return Translator(Memory.load(path))
