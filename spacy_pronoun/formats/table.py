"""A table with a segment pair in each row: TSV, or CSV as a spreadsheet saves it."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from ..util.errors import InputError
from ..util.files import format_suffix, read_placed_lines
from .cells import Row, find_separator, read_rows
from .mapped import MappedText
from .options import Options, base_language
from .records import Key, Segment
from .rows import split_rows

_SAMPLE = 50
_NAMES = {
    "source": ("src", "original"),
    "target": ("tgt", "trg", "translation", "traduction", "cible", "mt"),
    "en": ("eng", "english", "anglais", "englisch"),
    "fr": ("fra", "french", "français", "francais", "französisch"),
    "de": ("deu", "german", "allemand", "deutsch"),
}
_HEADING = re.compile(r"\s*(\w+?)(?:[-_ ](?:text|sentence|segment|\w\w)| ?\(.*\))?\s*")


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


def _body(path: Path, options: Options) -> Iterator[tuple[Row, int, int]]:
    """Yield each row below the header, if there is one, with its source and target columns."""
    lines = read_placed_lines(path, options.encoding)
    head = list(islice(lines, _SAMPLE))
    texts = [text for _, text in head if text.strip()]
    separator = find_separator(texts, "\t;,|" if format_suffix(path) in (".tsv", ".csv") else "\t")
    if separator is None:
        raise InputError(
            "has no columns; give a table of source and target, or two parallel files", path
        )
    rows = read_rows(chain(head, lines), separator, path)
    sample = list(islice(rows, _SAMPLE))
    header, columns = _find_header(sample, options)
    shapes = sample[header - 1 : header] if header else sample
    width = max((len(row.cells) for row in shapes if not row.blank), default=2)
    sample = sample[header:]
    if options.columns:
        columns = _parse_columns(options.columns)
    source, target = columns or _only_columns(sample, path)
    needed = max(source, target) + 1
    for row in chain(sample, rows):
        if not row.blank and (len(row.cells) < needed or any(row.cells[width:])):
            cause = f"the table has {max(width, needed)} columns, but this row {len(row.cells)}"
            if row.number == 1:
                cause += "; below a title, put a header row such as source and target"
            raise InputError(cause, path, row.number)
        yield row, source, target


def _find_header(sample: list[Row], options: Options) -> tuple[int, tuple[int, int] | None]:
    """Return how many rows are title and header, and the columns that the header names."""
    for count, row in enumerate(sample[:10], 1):
        headings = [_HEADING.fullmatch(text.lower()) for text in row.texts()]
        names = [heading[1] if heading else "" for heading in headings]
        source = _column_named(names, ["source", base_language(options.source_lang)])
        target = _column_named(names, ["target", base_language(options.target_lang)])
        if source is not None and target is not None and source != target:
            return count, (source, target)
        if count > 1 and sum(map(bool, row.cells)) > 1 and sum(map(bool, sample[0].cells)) > 1:
            break
    return 0, None


def _column_named(headings: list[str], names: Iterable[str]) -> int | None:
    spellings = chain.from_iterable((name, *_NAMES.get(name, ())) for name in names)
    return next((headings.index(name) for name in spellings if name in headings), None)


def _only_columns(sample: list[Row], path: Path) -> tuple[int, int]:
    used = {
        i: row.number for row in sample[::-1] for i, cell in enumerate(row.cells) if cell.strip()
    }
    if len(used) > 2:
        raise InputError(
            f"{len(used)} columns; name the source and the target with --columns, such as 1,2",
            path,
            used[max(used)],
        )
    return (min(used), max(used)) if len(used) == 2 else (0, 1)


def _parse_columns(columns: str) -> tuple[int, int]:
    match = re.fullmatch(r"([1-9]\d{0,3}), ?([1-9]\d{0,3})", columns)
    if not match or match[1] == match[2]:
        raise InputError(f"--columns takes two column numbers, such as 2,3, not {columns!r}")
    return int(match[1]) - 1, int(match[2]) - 1
