"""Runs the checker over files, as a stream."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from ..formats import Piece, cut_pieces, group_inputs, read_documents
from ..util.jobs import run_jobs
from .job import Batch, Model, check_batch
from .languages import in_languages
from .placed import Placed, read_findings

_BATCH = 20_000
"""Characters of target text in one job."""
_LOOKAHEAD = 3
"""A repair may reach into the segments after its pronoun."""
_UNITS = {"text": "line", "table": "line", "subtitles": "cue", "jsonl": "segment"}


@dataclass
class Review:
    """One run of the checker. The counts are complete once `batches` has ended."""

    paths: list[Path]
    reading: dict[str, Any]
    """Keywords of `read_documents`."""
    model: Model
    baseline: Path | None = None
    processes: int = 1
    scheduler: str | None = None
    outcomes: Counter[str | None] = field(default_factory=Counter)
    found: int = 0
    dismissed: int = 0

    def __post_init__(self) -> None:
        self._inputs = group_inputs(self.paths)
        self._dismissed_ids = (
            {record["id"] for _, record in read_findings(self.baseline)} if self.baseline else set()
        )
        self.languages = self._inputs[0].languages(**self.reading)

    def batches(self) -> Iterator[list[Placed]]:
        """Yield the findings of each job, even if it has none, so progress can be shown."""
        job = partial(check_batch, self.model)
        for done in run_jobs(job, self._jobs(), processes=self.processes, scheduler=self.scheduler):
            self.outcomes += done.outcomes
            findings = [f for f in done.findings if f.id not in self._dismissed_ids]
            self.dismissed += len(done.findings) - len(findings)
            self.found += len(findings)
            yield findings

    def summary(self) -> str:
        skipped = [(reason, n) for reason, n in self.outcomes.most_common() if reason]
        total, checked = self.outcomes.total(), self.outcomes[None]
        parts = [f"{checked} of {counted(total, 'pronoun')} checked"]
        if skipped:
            reasons = ", ".join(f"{n} {reason}" for reason, n in skipped)
            parts.append(f"{total - checked} skipped ({reasons})")
        parts.append(counted(self.found, "finding"))
        if self.dismissed:
            parts.append(f"{self.dismissed} dismissed")
        return ", ".join(parts)

    def _jobs(self) -> Iterator[Batch]:
        for item in self._inputs:
            documents = in_languages(
                read_documents(item.paths, **self.reading), item, *self.languages
            )
            empty = True
            for pieces in _batched(cut_pieces(documents, size=_BATCH, lookahead=_LOOKAHEAD)):
                empty = False
                yield Batch(item.target, _UNITS.get(item.format, "unit"), *self.languages, pieces)
            if empty:
                warnings.warn(f"{item.target}: has no translated text to check", stacklevel=2)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _batched(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    batch: list[Piece] = []
    size = 0
    for piece in pieces:
        batch.append(piece)
        size += sum(len(segment.target) + 1 for segment in piece.segments)
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
