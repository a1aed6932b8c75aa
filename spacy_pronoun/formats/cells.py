"""A table's rows, cut into cells whose places in the file are known.

The `csv` module gives no places, and would swallow rows of a TSV corpus, where a sentence may
open with a quotation mark that closes lines later.
"""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from ..util.errors import InputError
from .mapped import MappedText

_QUOTED = re.compile(r'"(?:[^"]++|"")*+"')
_OPEN = re.compile(r'"(?:[^"]++|"")*+')
_QUOTE = re.compile('""')
_NEEDS_QUOTES = re.compile('[,;]|""')
_MAX_CELL_LINES = 100
_LIST_SAMPLE = 2_000_000
"""The characters at the start of a list that show how it is quoted."""
_TABBED_SHARE = 0.25
"""Tabs separate a file if such a share of its lines have one, and nothing fits all."""


class Row(NamedTuple):
    number: int
    """The line on which it starts."""
    offset: int
    cells: list[str]
    """As written, with their quotes."""
    signs: tuple[str, ...]
    """Quotes round a cell are the table's, and not the text's, if the cell holds one of these."""

    @property
    def blank(self) -> bool:
        return not "".join(self.cells).strip()

    def text(self, column: int) -> str:
        cell = self.cells[column] if column < len(self.cells) else ""
        return _unquote(cell) if self._quoted(cell) else cell

    def texts(self) -> list[str]:
        return [self.text(column) for column in range(len(self.cells))]

    def mapped(self, column: int) -> MappedText:
        cell = self.cells[column] if column < len(self.cells) else ""
        start = self.offset + sum(len(before) + 1 for before in self.cells[:column])
        text = MappedText()
        if self._quoted(cell):
            text.add_decoded(cell[1:-1], start + 1, _QUOTE, lambda _: '"')
        else:
            text.add(cell, start)
        return text

    def _quoted(self, cell: str) -> bool:
        return (
            cell.startswith('"')
            and any(sign in cell for sign in self.signs)
            and _QUOTED.fullmatch(cell) is not None
        )


def find_separator(lines: list[str], candidates: str) -> str | None:
    """Return the candidate that cuts the most lines into the same number of cells."""
    tabbed = sum("\t" in line for line in lines)
    if tabbed >= len(lines) / 2:
        return "\t"
    records = _QUOTED.sub("", "\n".join(lines)).split("\n")

    def agreeing(separator: str) -> int:
        counts = Counter(record.count(separator) for record in records if separator in record)
        return max(counts.values(), default=0)

    best = max(candidates, key=agreeing)
    if tabbed >= _TABBED_SHARE * len(lines) and agreeing(best) < len(records):
        return "\t"
    if agreeing(best) > len(records) / 2:
        return best
    return "\t" if tabbed else None


def read_rows(lines: Iterator[tuple[int, str]], separator: str, path: Path) -> Iterator[Row]:
    """Yield the rows of some lines, which come after their offsets. A cell may span lines."""
    numbered = enumerate(lines, 1)
    ahead = deque(islice(numbered, _MAX_CELL_LINES))
    signs = _signs_of_quoting([line for _, (_, line) in ahead])
    all_quoted = True
    width = 2
    while ahead:
        number, (offset, line) = ahead.popleft()
        cells = _split(line, separator)
        if _OPEN.fullmatch(cells[-1]):
            # In TSV, an open quote runs on only if this line or the next is no row by itself.
            following = next((text for _, (_, text) in ahead if text.strip()), separator)
            runs_on = separator != "\t" or len(cells) < width or separator not in following
            while runs_on and _OPEN.fullmatch(cells[-1]):
                if not ahead:
                    raise InputError("a quoted cell is never closed", path, number)
                _, (start, more) = ahead.popleft()
                line_end = "\n".rjust(start - offset - len(line), "\r")
                line += line_end + more
                cells = _split(line, separator)
        ahead.extend(islice(numbered, _MAX_CELL_LINES - len(ahead)))
        all_quoted = all_quoted and all(_QUOTED.fullmatch(cell) for cell in cells if cell)
        if cells[-1] and len(cells) > 1:
            width = len(cells)
        always_unquote = all_quoted or separator != "\t"
        yield Row(number, offset, cells, ('"',) if always_unquote else signs)


def unquote_list(rows: Iterable[list[str]]) -> Iterator[list[str]]:
    """Take a spreadsheet's quotes off the fields of a list of strings, if that is what they are.

    They are if every field has them, or else only fields that a spreadsheet would need to quote.
    """
    rows = iter(rows)
    sample = []
    size = 0
    for row in rows:
        sample.append(row)
        size += 1 + sum(map(len, row))
        if size > _LIST_SAMPLE:
            break
    fields = [field for row in sample for field in row if field]
    with_quotes = [field for field in fields if '"' in field]
    is_spreadsheet = all(map(_QUOTED.fullmatch, with_quotes)) and (
        len(with_quotes) == len(fields) or all(map(_NEEDS_QUOTES.search, with_quotes))
    )
    for row in chain(sample, rows):
        if with_quotes and is_spreadsheet:
            yield [_unquote(field) if _QUOTED.fullmatch(field) else field for field in row]
        else:
            yield row


def _unquote(cell: str) -> str:
    return cell[1:-1].replace('""', '"')


def _signs_of_quoting(lines: list[str]) -> tuple[str, ...]:
    """Between tabs, Excel also quotes each cell that has a comma. A corpus leaves most bare."""
    with_commas = [cell for line in lines for cell in line.split("\t") if "," in cell]
    excel = with_commas and all(map(_QUOTED.fullmatch, with_commas))
    return ('""', "\n", ",") if excel else ('""', "\n")


def _split(line: str, separator: str) -> list[str]:
    if separator == "\t" or '"' not in line:
        return line.split(separator)
    cells = []
    start = 0
    while start <= len(line):
        quoted = _QUOTED.match(line, start) or _OPEN.match(line, start)
        end = line.find(separator, quoted.end() if quoted else start)
        end = len(line) if end < 0 else end
        cells.append(line[start:end])
        start = end + 1
    return cells
