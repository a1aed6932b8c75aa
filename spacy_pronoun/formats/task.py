"""The files of the DiscoMT 2015, WMT16 and DiscoMT 2017 pronoun prediction tasks.

A line has five tab-separated fields: classes, removed words, source, target and links. A sixth,
leading field is 1 where a document starts.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from ..util.errors import InputError
from ..util.files import format_suffix, read_lines, read_placed_lines
from .cells import read_rows
from .pharaoh import Link, format_links, parse_links

SLOT_MARK = re.compile(r"REPLACE(?:_([0-9]{1,9}))?")
NO_WORD = "NONE"
"""The removed word of a pronoun that was not translated."""

_LEMMA_AND_TAG = re.compile(r".+\|[A-Z.$]+")
_MAX_DOCUMENT_LINES = 5000
_FIRST_LINE = re.compile(
    r"(?:[^\t]*\t){3,}(?:[0-9]+-[0-9]+ *)+|(?:[^\t]*\t){2,}.*\bREPLACE_[0-9].*"
)


@dataclass(slots=True, frozen=True)
class TaskLine:
    classes: list[str]
    """One for each placeholder, in target order. Empty in a blind file."""
    removed: list[str]
    source: list[str]
    target: list[str]
    links: list[Link]
    number: int = 0

    @property
    def placeholders(self) -> list[tuple[int | None, int]]:
        """Each placeholder's source index, if it names one, and its target index."""
        return [
            (int(match[1]) if match[1] else None, i)
            for i, word in enumerate(self.target)
            if word.startswith("REPLACE") and (match := SLOT_MARK.fullmatch(word))
        ]

    @property
    def is_lemmatized(self) -> bool:
        """Whether the target is written `lemma|POS`, as in the 2016 and 2017 tasks."""
        words = [word for word in self.target if not SLOT_MARK.fullmatch(word)]
        return bool(words) and all(map(_LEMMA_AND_TAG.fullmatch, words))

    def __str__(self) -> str:
        fields = self.classes, self.removed, self.source, self.target
        return "\t".join([*map(" ".join, fields), format_links(self.links)])


def read_task(
    path: Path, doc_ids: Path | None = None, encoding: str | None = None
) -> Iterator[list[TaskLine]]:
    """Yield the documents of a task file. One of over 5,000 lines comes in several parts."""
    starts = None if doc_ids is None else _document_starts(doc_ids, encoding)
    document: list[TaskLine] = []
    count = 0
    for count, (number, fields) in enumerate(_rows(path, encoding), 1):
        is_start = fields.pop(0) == "1" if len(fields) == 6 else False
        if starts is not None:
            is_start = count <= len(starts) and starts[count - 1]
        if document and (is_start or len(document) == _MAX_DOCUMENT_LINES):
            yield document
            document = []
        document.append(_parse(fields, path, number))
    if not count:
        raise InputError("the file is empty", path)
    if starts is not None and len(starts) != count:
        raise InputError(f"{len(starts)} document ids for the {count} lines of {path}", doc_ids)
    yield document


def _document_starts(path: Path, encoding: str | None) -> list[bool]:
    ids = [line.strip() for line in read_lines(path, encoding) if line.strip()]
    return [before != after for before, after in pairwise(["", *ids])]


def _rows(path: Path, encoding: str | None) -> Iterator[tuple[int, list[str]]]:
    width = 0
    for row in read_rows(read_placed_lines(path, encoding), "\t", path):
        # With five fields, a row of tabs is an empty sentence pair.
        if row.blank and (width == 6 or len(row.cells) == 1):
            continue
        fields = row.texts()
        expected = width or "5 or 6"
        width = width or (6 if fields[0] in ("0", "1") else 5)
        if len(fields) < width or any(fields[width:]):
            message = f"expected {expected} tab-separated fields, found {len(fields)}"
            if len(fields) == 6:
                message += "; the first of six must be 0 or 1"
            raise InputError(message, path, row.number)
        if width == 6 and fields[0] not in ("0", "1"):
            message = f"the first of six fields must be 0 or 1, not {fields[0][:40]!r}"
            raise InputError(message, path, row.number)
        yield row.number, fields[:width]


def _parse(fields: list[str], path: Path, number: int) -> TaskLine:
    fields[0] = unicodedata.normalize("NFC", fields[0])
    classes, removed, source, target = ([w for w in text.split(" ") if w] for text in fields[:4])
    links = parse_links(fields[4], (len(source), len(target)), path, number)
    line = TaskLine(classes, removed, source, target, links, number)
    placeholders = line.placeholders
    if classes and len(classes) != len(placeholders):
        message = f"{len(classes)} classes for {len(placeholders)} placeholders"
        raise InputError(message, path, number)
    for index, _ in placeholders:
        if index is not None and index >= len(source):
            message = f"REPLACE_{index} is out of range: the source has {len(source)} words"
            raise InputError(message, path, number)
    return line


def is_task_file(path: Path, encoding: str | None = None) -> bool:
    """Tell a task file from a table of translations, by its first line."""
    # A pipe can be read only once.
    if not path.is_file() or format_suffix(path) not in ("", ".csv", ".tsv", ".txt", ".data"):
        return False
    # A file that cannot be read is left to the readers, which know the option to name.
    with suppress(InputError):
        first = next(filter(str.strip, read_lines(path, encoding)), "")
        return bool(_FIRST_LINE.fullmatch(first.replace('"', "").rstrip()))
    return False
