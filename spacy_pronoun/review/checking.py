"""Runs the checker over files and folders, as a stream."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, groupby, starmap
from operator import attrgetter
from typing import Any, TypeVar

from ..formats import Document, Piece, cut_pieces, read_documents
from ..util.errors import InputError
from ..util.jobs import run_jobs
from .address import pool_tallies
from .baseline import Baseline
from .checked_file import CheckedFile
from .discovery import Translation
from .job import CheckedPart, Part, check_batch
from .models import Models
from .pairing import aligner_of, confirmed
from .repairs import withhold_repairs
from .settings import Settings
from .summary import Summary
from .whole_file import judge_file

T = TypeVar("T")

_BATCH = 20_000
"""Characters of target text in one job."""
_LOOKAHEAD = 3
"""How many segments after its pronoun a repair may reach into."""


class Review:
    """One run of the checker.

    settings: What it is asked to do.
    summary: Is told of each file, and is complete once `files` has ended.
    trust_pairing: Whether to skip the test that the two sides translate each other.
    workers: The `processes` or the `scheduler` of `run_jobs`.
    """

    def __init__(
        self, settings: Settings, summary: Summary, trust_pairing: bool = False, **workers: Any
    ) -> None:
        self.settings = settings
        self.summary = summary
        self.baseline = Baseline(settings.baseline)
        self._models = Models(settings)
        self._trust_pairing = trust_pairing
        self._workers = workers
        self._read: dict[int, CheckedFile] = {}
        """The files that have been read to their end, and wait for their jobs."""

    def files(
        self,
        translations: Iterable[Translation],
        progress: Callable[[Iterable[Any]], Iterable[Any]] = iter,
    ) -> Iterator[CheckedFile]:
        """Check translations. One that cannot be checked is reported, and stops no other.

        translations: What to check. Only a few of them are held at a time.
        progress: Is given the results of the jobs to count, and passes them on.
        Yields each file that was checked, in the order given.
        """
        parts = chain.from_iterable(starmap(self._parts, enumerate(translations)))
        batches = _in_batches(parts, _size_of_part)
        job = partial(check_batch, self.settings)
        with closing(run_jobs(job, batches, **self._workers)) as results:
            checked_parts = chain.from_iterable(progress(results))
            for number, group in groupby(checked_parts, attrgetter("file")):
                own_parts = list(pool_tallies(group))
                if number in self._read and (file := self._finish(number, own_parts)):
                    self.summary.add(file)
                    yield file

    def _parts(self, number: int, translation: Translation) -> Iterator[Part]:
        """Read a file, and cut it into parts for the jobs."""
        item, reading = translation.item, translation.reading
        try:
            languages = item.languages(**reading)
            model = self._models.name_for("-".join(languages), translation.is_named)
            if model is None:
                reason = f"in languages without a model (models: {self._models.pairs})"
                self.summary.pass_over(item.target, reason)
                return
            documents: Iterable[Document] = read_documents(item.paths, **reading)
            if not self._trust_pairing:
                documents = confirmed(documents, item, languages, aligner_of(model), reading)
            is_empty = True
            for pieces in _in_batches(_placed_pieces(documents), _size_of_piece):
                is_empty = False
                yield Part(number, model, *languages, pieces)
        except (InputError, OSError) as error:
            self.summary.fail(item.target, error)
            return
        if is_empty:
            self.summary.pass_over(item.target, "with no translated text")
        else:
            self._read[number] = CheckedFile(item, reading, languages, model)

    def _finish(self, number: int, parts: Sequence[CheckedPart]) -> CheckedFile | None:
        file = self._read.pop(number)
        if errors := [part.error for part in parts if part.error]:
            self.summary.fail(file.path, errors[0])
            return None
        judge_file(file, parts, self.settings)
        has_units = file.item.unit in ("unit", "entry")
        file.units_apart = has_units and not any(part.joins_units for part in parts)
        dismissed = [self.baseline.dismisses(file, finding) for finding in file.findings]
        findings = withhold_repairs(file, dismissed)
        file.findings = [f for f, is_out in zip(findings, dismissed, strict=True) if not is_out]
        file.dismissed = sum(dismissed)
        return file


def _placed_pieces(documents: Iterable[Document]) -> Iterator[tuple[int, Piece]]:
    """Yield each piece after the place of its first segment, context included, in the file."""
    done = 0
    for piece in cut_pieces(documents, size=_BATCH, lookahead=_LOOKAHEAD):
        yield done - piece.own.start, piece
        done += len(piece.own)


def _size_of_piece(placed: tuple[int, Piece]) -> int:
    _, piece = placed
    return sum(len(segment.target) + 1 for segment in piece.segments)


def _size_of_part(part: Part) -> int:
    return sum(map(_size_of_piece, part.pieces))


def _in_batches(items: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
