"""How the rows of parallel text and tables fall into documents."""

import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..util.errors import InputError
from ..util.files import read_lines
from .options import Options
from .records import Segment

_SPACED_RUN, _SPACED_SHARE = 20, 0.75
"""It looks like double spacing if so many lines in a row, or such a share, start a document."""


def split_rows(
    rows: Iterable[Segment], path: Path, options: Options, *, stray_blanks: bool = False
) -> Iterator[tuple[str, Segment]]:
    """Yield each row that is not blank, after the name of its document.

    stray_blanks: Whether a blank row may well mean nothing, as in a spreadsheet.
    """
    names = _read_names(options.doc_ids, options.encoding) if options.doc_ids else None
    count = documents = blanks = last = run = 0
    name = document = ""
    half_empty: list[int] = []
    unsure = not (names or options.double_spaced)
    for row in rows:
        sides = bool(row.source.strip()) + bool(row.target.strip())
        if not sides:
            blanks += 1
            continue
        if sides == 1 and len(half_empty) < 6:
            half_empty.append(row.number)
        previous = name
        while names and last < row.number:
            last, name = next(names, (0, ""))
            if not last:
                raise InputError(f"has no id for line {row.number} of {path}", options.doc_ids)
        if not count or blanks > options.double_spaced or name != previous:
            documents += 1
            run += 1
            document = name if name and name != previous else f"{path.name}:{row.number}"
        else:
            run = 0
        count += 1
        blanks = 0
        if unsure and stray_blanks and documents > 1:
            _warn_of_spacing(path, f"the blank row before line {row.number} ends a document")
            unsure = False
        elif unsure and run == _SPACED_RUN:
            _warn_of_spacing(path)
            unsure = False
        yield document, row
    if names and (extra := [number for number, name in names if name]):
        raise InputError(f"has {extra[-1]} ids, but {path} has {last} lines", options.doc_ids)
    if unsure and documents > 1 and documents >= _SPACED_SHARE * count:
        _warn_of_spacing(path)
    if half_empty:
        listed = ", ".join(map(str, half_empty[:5])) + (" and more" if half_empty[5:] else "")
        warnings.warn(f"{path}: only one side has text on line {listed}", stacklevel=2)


def _read_names(path: Path, encoding: str | None) -> Iterator[tuple[int, str]]:
    return enumerate((line.strip() for line in read_lines(path, encoding)), 1)


def _warn_of_spacing(path: Path, cause: str = "blank lines make each line a document") -> None:
    warnings.warn(
        f"{path}: {cause}, and context stops there; to read on, pass --double-spaced",
        stacklevel=2,
    )
