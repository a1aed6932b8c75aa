"""The documents to convert, as they are read."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, tee
from pathlib import Path
from typing import Any

from spacy.training.batchers import minibatch_by_words

from ..formats import group_inputs, read_documents
from ..formats.languages import SAMPLE, find_mismatch
from ..formats.records import Document, Segment
from ..formats.task import TaskLine, read_task
from ..pronouns.pairs import LanguagePair
from ..pronouns.task_docs import check_classes
from ..util.errors import InputError
from ..util.files import read_lines

_JOB_SEGMENTS = 500


@dataclass(frozen=True)
class Parallel:
    """A document's segments and, if the user has them, each one's links as written."""

    segments: list[Segment]
    links: list[str] | None = None

    def __len__(self) -> int:
        return len(self.segments)


Source = Parallel | list[TaskLine]


def read_tasks(
    paths: list[Path], pair: LanguagePair, reading: dict[str, Any]
) -> Iterator[list[TaskLine]]:
    for path in paths:
        for lines in read_task(path, reading["doc_ids"], reading["encoding"]):
            check_classes([line for line in lines if line.classes], pair, path)
            yield lines


def read_parallel(
    paths: list[Path], pair: LanguagePair, reading: dict[str, Any], links: Path | None, lone: bool
) -> Iterator[Parallel]:
    documents = chain.from_iterable(
        _in_languages(read_documents(item.paths, **reading), pair, item.target)
        for item in group_inputs(paths)
    )
    parallel = (
        _with_links(documents, links, reading["encoding"])
        if links and paths
        else (Parallel(document.segments) for document in documents)
    )
    return _lone_sentences(parallel, pair) if lone else parallel


def in_jobs(documents: Iterable[Source]) -> Iterator[list[Source]]:
    """Group small documents, so that a job is worth sending to a worker."""
    return iter(minibatch_by_words(documents, _JOB_SEGMENTS))


def _in_languages(
    documents: Iterable[Document], pair: LanguagePair, path: Path
) -> Iterator[Document]:
    """Judge a file by its start alone: a corpus may well have foreign passages."""
    ahead, documents = tee(documents)
    start = list(islice((segment for each in ahead for segment in each.segments), SAMPLE))
    if mismatch := find_mismatch(start, pair.source_lang, pair.target_lang):
        raise InputError(f"{mismatch.cause}; give the source first, and see --pair", path)
    return documents


def _with_links(
    documents: Iterable[Document], path: Path, encoding: str | None
) -> Iterator[Parallel]:
    """Give each segment the line of a Pharaoh file that has its number."""
    lines = enumerate(read_lines(path, encoding), 1)
    last = 0
    for document in documents:
        links = []
        for segment in document.segments:
            last = segment.number
            line = next((text for number, text in lines if number == last), None)
            if line is None:
                raise InputError(f"the links end before line {last} of the text", path)
            links.append(line)
        yield Parallel(document.segments, links)
    for number, text in lines:
        if text.strip():
            raise InputError(f"more links than text, which ends at line {last}", path, number)


def _lone_sentences(documents: Iterable[Parallel], pair: LanguagePair) -> Iterator[Parallel]:
    """Make a document of each segment that has a pronoun to learn from."""
    source, target = (
        re.compile(rf"\b(?:{'|'.join(words)})\b", re.IGNORECASE)
        for words in (pair.source_pronouns, pair.agreement)
    )
    for document in documents:
        for i, segment in enumerate(document.segments):
            if source.search(segment.source) or target.search(segment.target):
                links = document.links and document.links[i : i + 1]
                yield replace(document, segments=[segment], links=links)
