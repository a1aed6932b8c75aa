"""A table with a segment pair in each row: TSV, or CSV as a spreadsheet saves it."""

import re
from collections.abc import Container, Iterator
from itertools import chain, islice
from pathlib import Path

from ..util.errors import InputError
from ..util.files import format_suffix, read_placed_lines
from .cells import Row, find_separator, read_rows, unquote_list
from .line_documents import split_rows
from .mapped import MappedText
from .options import Options, language_conflict
from .records import Key, Segment
from .table_header import find_header, find_source_header, header_languages

_SAMPLE = 50
"""The separator, the header and the number of columns are found in so many first rows."""
_ID = re.compile(r"\S*\d\S*|\S*\w[._]\w\S*|")
"""A number, or a key such as `menu.open`."""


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


def sources(path: Path, options: Options) -> Iterator[Segment]:
    """Yield the source of every row below the header. The table may have only that column."""
    rows = _rows(path, options, may_be_list=True)
    sample = list(islice(rows, _SAMPLE))
    if header := find_source_header(sample, options):
        sample = sample[header.rows :]
    if options.columns:
        column = _parse_source_column(options.columns)
    else:
        column = header.source if header else _first_text_column(sample, path)
    for row in chain(sample, rows):
        yield Segment(row.text(column), "", row.number)


def languages(path: Path, options: Options) -> list[str]:
    return header_languages(list(islice(_rows(path, options), _SAMPLE)), options)


def _rows(path: Path, options: Options, *, may_be_list: bool = False) -> Iterator[Row]:
    lines = read_placed_lines(path, options.encoding)
    head = list(islice(lines, _SAMPLE))
    texts = [text for _, text in head if text.strip()]
    candidates = "\t;,|" if format_suffix(path) in (".tsv", ".csv") else "\t"
    separator = find_separator(texts, candidates)
    if may_be_list and (separator is None or _is_prose(texts, separator)):
        return _list_rows(chain(head, lines), path)
    if separator is None:
        raise InputError(
            "has no columns; give a table of source and target, or two parallel files", path
        )
    return read_rows(chain(head, lines), separator, path)


def _is_prose(lines: list[str], separator: str) -> bool:
    """Whether the commas or semicolons in some lines are punctuation, with a space after each."""
    text = "\n".join(line for line in lines if not line.startswith('"'))
    return separator != "\t" and 0 < text.count(separator) == text.count(f"{separator} ")


def _list_rows(lines: Iterator[tuple[int, str]], path: Path) -> Iterator[Row]:
    """Read one column. A CSV file may have quoted cells; in other files each line is a text."""
    if format_suffix(path) == ".csv":
        return read_rows(lines, "\0", path)
    texts = unquote_list([line] for _, line in lines)
    return (Row(number, 0, cells, ()) for number, cells in enumerate(texts, 1))


def _first_text_column(sample: list[Row], path: Path) -> int:
    """Return the first column, or the second if the first holds ids."""
    firsts = [row.text(0).strip() for row in sample if not row.blank]
    has_ids = all(map(_ID.fullmatch, firsts)) and any(any(row.cells[1:]) for row in sample)
    first = 1 if has_ids else 0
    if any(any(row.cells[first + 2 :]) for row in sample):
        raise InputError("has several columns; name the source with --columns, such as 2", path)
    return first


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


def _parse_source_column(columns: str) -> int:
    is_one = re.fullmatch(r"[1-9]\d{0,3}", columns)
    return int(columns) - 1 if is_one else _parse_columns(columns)[0]


def _parse_columns(columns: str) -> tuple[int, int]:
    match = re.fullmatch(r"([1-9]\d{0,3}), ?([1-9]\d{0,3})", columns)
    if not match or match[1] == match[2]:
        raise InputError(f"--columns takes two column numbers, such as 2,3, not {columns!r}")
    return int(match[1]) - 1, int(match[2]) - 1
