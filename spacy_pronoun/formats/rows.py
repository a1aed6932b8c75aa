"""How the rows of parallel text and tables fall into documents."""

import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import InputError
from ..files import read_lines
from .options import Options
from .records import Segment

_SPACING_EVIDENCE = 20
"""So many one-line documents at the start of a file look like double spacing."""


def split_rows(
    rows: Iterable[Segment], path: Path, options: Options
) -> Iterator[tuple[str, Segment]]:
    """Yield each row that is not blank, after the name of its document."""
    names = _read_names(options.doc_ids, options.encoding) if options.doc_ids else None
    count = documents = blanks = last = 0
    name = document = ""
    half_empty = []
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
            document = name if name and name != previous else f"{path.name}:{row.number}"
        count += 1
        blanks = 0
        if count == _SPACING_EVIDENCE == documents and not names:
            _warn_of_spacing(path)
        yield document, row
    if names and (extra := [number for number, name in names if name]):
        raise InputError(f"has {extra[-1]} ids, but {path} has {last} lines", options.doc_ids)
    if 1 < count == documents < _SPACING_EVIDENCE and not names:
        _warn_of_spacing(path)
    if half_empty:
        listed = ", ".join(map(str, half_empty[:5])) + (" and more" if half_empty[5:] else "")
        warnings.warn(f"{path}: only one side has text on line {listed}", stacklevel=2)


def _read_names(path: Path, encoding: str) -> Iterator[tuple[int, str]]:
    return enumerate((line.strip() for line in read_lines(path, encoding)), 1)


def _warn_of_spacing(path: Path) -> None:
    warnings.warn(
        f"{path}: a blank line follows each line, so each is a document without context; "
        "if the text is only double-spaced, pass --double-spaced",
        stacklevel=2,
    )
