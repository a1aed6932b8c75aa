"""A table with a segment pair in each row: TSV, or CSV as a spreadsheet saves it."""

import re
from collections.abc import Container, Iterator
from itertools import chain, islice
from pathlib import Path

from ..util.errors import InputError
from ..util.files import format_suffix, read_placed_lines
from .cells import Row, find_separator, read_rows
from .line_documents import split_rows
from .mapped import MappedText
from .options import Options, language_conflict
from .records import Key, Segment
from .table_header import find_header, header_languages

_SAMPLE = 50
"""The separator, the header and the number of columns are found in so many first rows."""


def read(path: Path, options: Options) -> Iterator[tuple[str, Segment]]:
    rows = (
        Segment(row.text(source), row.text(target), row.number)
        for row, source, target in _body(path, options)
    )
    return split_rows(rows, path, options, stray_blanks=True)


def locate(
    path: Path, options: Options, wanted: Container[Key]
) -> Iterator[tuple[Key, MappedText]]:
    for row, _, target in _body(path, options):
        if (row.number, 0) in wanted:
            yield (row.number, 0), row.mapped(target)


def languages(path: Path, options: Options) -> list[str]:
    return header_languages(list(islice(_rows(path, options), _SAMPLE)), options)


def _rows(path: Path, options: Options) -> Iterator[Row]:
    lines = read_placed_lines(path, options.encoding)
    head = list(islice(lines, _SAMPLE))
    texts = [text for _, text in head if text.strip()]
    candidates = "\t;,|" if format_suffix(path) in (".tsv", ".csv") else "\t"
    separator = find_separator(texts, candidates)
    if separator is None:
        raise InputError(
            "has no columns; give a table of source and target, or two parallel files", path
        )
    return read_rows(chain(head, lines), separator, path)


def _body(path: Path, options: Options) -> Iterator[tuple[Row, int, int]]:
    """Yield each row below the header, if there is one, with its source and target columns."""
    rows = _rows(path, options)
    sample = list(islice(rows, _SAMPLE))
    if header := find_header(sample, options):
        width = len(sample[header.rows - 1].cells)
        sample = sample[header.rows :]
    else:
        width = max((len(row.cells) for row in sample if not row.blank), default=2)
    if options.columns:
        source, target = _parse_columns(options.columns)
    elif header:
        source, target = header.source, header.target
    else:
        _refuse_other_languages(sample, path, options)
        source, target = _only_columns(sample, path)
    needed = max(source, target) + 1
    for row in chain(sample, rows):
        if not row.blank and (len(row.cells) < needed or any(row.cells[width:])):
            cause = f"the table has {max(width, needed)} columns, but this row {len(row.cells)}"
            if row.number == 1:
                cause += "; below a title, put a header row such as source and target"
            raise InputError(cause, path, row.number)
        yield row, source, target


def _refuse_other_languages(sample: list[Row], path: Path, options: Options) -> None:
    source, *targets = header_languages(sample, options)
    if source and (conflict := language_conflict(source, " and ".join(targets), options)):
        raise InputError(conflict, path)


def _only_columns(sample: list[Row], path: Path) -> tuple[int, int]:
    """Return the two columns that have text, in a table that does not name them."""
    first_lines: dict[int, int] = {}
    for row in sample:
        for column, cell in enumerate(row.cells):
            if cell.strip():
                first_lines.setdefault(column, row.number)
    used = sorted(first_lines)
    if len(used) > 2:
        raise InputError(
            f"{len(used)} columns; name the source and the target with --columns, such as 1,2",
            path,
            first_lines[used[-1]],
        )
    return (used[0], used[1]) if len(used) == 2 else (0, 1)


def _parse_columns(columns: str) -> tuple[int, int]:
    match = re.fullmatch(r"([1-9]\d{0,3}), ?([1-9]\d{0,3})", columns)
    if not match or match[1] == match[2]:
        raise InputError(f"--columns takes two column numbers, such as 2,3, not {columns!r}")
    return int(match[1]) - 1, int(match[2]) - 1
