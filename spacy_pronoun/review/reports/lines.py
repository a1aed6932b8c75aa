"""The reports that have a line for each finding, and are written as the files are checked."""

from collections.abc import Iterable, Iterator

from ..checked_file import CheckedFile
from ..checking import Review
from ..records import json_line, records_of
from .text import describe


def text_report(review: Review, files: Iterable[CheckedFile]) -> Iterator[str]:
    """Yield a line for each finding, and then the summary."""
    for file in files:
        yield from (f"{describe(file, finding)}\n" for finding in file.findings)
    yield f"{review.summary.line()}\n"


def jsonl_report(review: Review, files: Iterable[CheckedFile]) -> Iterator[str]:
    """Yield the lines of a findings file."""
    for file in files:
        yield from (f"{json_line(record)}\n" for record in records_of(file))
