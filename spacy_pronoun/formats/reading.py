"""Reads the documents of bilingual files, in any format."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter
from os import PathLike
from pathlib import Path
from typing import Any

from ..util.errors import InputError
from .inputs import Input, Paths, group_inputs
from .records import Document, Segment

MAX_SEGMENT = 100_000
"""Characters on one side of a segment."""
STRETCH = 5_000
"""The most segments of a document that are held at once."""


def read_documents(paths: Paths, **options: Any) -> Iterator[Document]:
    """Yield the documents of bilingual files, as they are read.

    paths: Files that hold both languages, or a source file and then its translation.
    options: The fields of `Options`. A language that is left out is the one that a file declares.
    Yields each document. One of more than `STRETCH` segments comes in several stretches.

    >>> next(read_documents(["assets/sample.po"])).segments[0].number
    1
    """
    inputs = group_inputs(paths)
    if options.get("doc_ids") and [item.format for item in inputs] not in (["text"], ["table"]):
        raise InputError("--doc-ids goes with two parallel text files or one table")
    for item in inputs:
        yield from _read_input(item, options)


def read_sources(path: str | PathLike[str], **options: Any) -> Iterator[Segment]:
    """Yield the source texts of a file that need not have translations.

    path: A TMX file, a table or JSONL.
    options: As for `read_documents`.
    Yields a segment with no target for each unit, row or string, even one with no text.

    >>> next(read_sources("assets/memory.en-fr.tsv")).target
    ''
    """
    [item] = group_inputs([path])
    if not hasattr(item.module, "sources"):
        raise InputError("sources alone are read from TMX, a table or JSONL", path)
    for segment in item.module.sources(item.target, item.options(**options)):
        yield _within_limit(segment, item.target)


def _read_input(item: Input, options: dict[str, Any]) -> Iterator[Document]:
    named: Iterable[tuple[str, Segment]] = item.module.read(*item.paths, item.options(**options))
    for name, group in groupby(named, itemgetter(0)):
        segments = (_within_limit(segment, item.target) for _, segment in group)
        continued = False
        while stretch := list(islice(segments, STRETCH)):
            yield Document(name, stretch, continued)
            continued = True


def _within_limit(segment: Segment, path: Path) -> Segment:
    if len(segment.source) > MAX_SEGMENT or len(segment.target) > MAX_SEGMENT:
        raise InputError(
            f"a segment of more than {MAX_SEGMENT:,} characters; split it into sentences",
            path,
            segment.line or segment.number,
        )
    return segment
