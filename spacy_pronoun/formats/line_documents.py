"""How the lines of parallel text, and the rows of a table, fall into documents."""

import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..util.errors import InputError
from ..util.files import read_lines
from .options import Options
from .records import Segment

_SPACED_SHARE = 0.75
"""A file looks double-spaced if such a share of its lines start a document."""
_SPACED_RUN = 20
"""Part of a file looks double-spaced if so many lines in a row start a document."""
_LISTED_LINES = 5


def split_rows(
    rows: Iterable[Segment], path: Path, options: Options, *, stray_blanks: bool = False
) -> Iterator[tuple[str, Segment]]:
    """Yield each row that is not blank, after the name of its document.

    stray_blanks: Whether a blank row may well mean nothing, as in a spreadsheet.
    """
    if options.double_spaced and options.single_spaced:
        raise InputError("pass --double-spaced or --single-spaced, but not both")
    ids = _DocumentIds(options, path)
    spacing = _Spacing(options, path, stray_blanks)
    blanks_that_end = 2 if options.double_spaced else 1
    blanks = 0
    document = previous_id = ""
    half_empty: list[int] = []
    for row in rows:
        sides = bool(row.source.strip()) + bool(row.target.strip())
        if not sides:
            blanks += 1
            continue
        if sides == 1 and len(half_empty) <= _LISTED_LINES:
            half_empty.append(row.number)
        given_id = ids.of_line(row.number)
        new_id = given_id != previous_id
        starts_document = not document or new_id or blanks >= blanks_that_end
        if starts_document:
            document = given_id if given_id and new_id else f"{path.name}:{row.number}"
        spacing.add(row.number, starts_document)
        blanks, previous_id = 0, given_id
        yield document, row
    ids.finish()
    spacing.finish()
    if half_empty:
        listed = ", ".join(map(str, half_empty[:_LISTED_LINES]))
        more = " and more" if len(half_empty) > _LISTED_LINES else ""
        warnings.warn(f"{path}: only one side has text on line {listed}{more}", stacklevel=2)


class _DocumentIds:
    """The file of `--doc-ids`, read in step with the text. Without one, every id is empty."""

    def __init__(self, options: Options, text: Path) -> None:
        self._path = options.doc_ids
        self._text = text
        self._lines = enumerate(read_lines(self._path, options.encoding) if self._path else (), 1)
        self._last = 0

    def of_line(self, number: int) -> str:
        if not self._path:
            return ""
        for place, line in self._lines:
            if place == number:
                self._last = number
                return line.strip()
        raise InputError(f"has no id for line {number} of {self._text}", self._path)

    def finish(self) -> None:
        count = max((number for number, line in self._lines if line.strip()), default=0)
        if count:
            message = f"has {count} ids, but {self._text} has {self._last} lines"
            raise InputError(message, self._path)


class _Spacing:
    """Notices blank lines that cut off context, where the user has not said what they mean."""

    def __init__(self, options: Options, path: Path, stray_blanks: bool) -> None:
        self._path = path
        self._stray_blanks = stray_blanks
        self._refuse = options.refuse_unclear_spacing
        self._settled = bool(options.doc_ids or options.double_spaced or options.single_spaced)
        self._lines = self._documents = self._run = 0
        self._doubt = ""

    def add(self, number: int, starts_document: bool) -> None:
        self._lines += 1
        self._documents += starts_document
        self._run = self._run + 1 if starts_document else 0
        if self._stray_blanks and starts_document and self._documents == 2:
            self._doubt = f"the blank row before line {number} ends a document"
        elif self._run == _SPACED_RUN and not self._doubt:
            self._doubt = f"blank lines make each line a document, as at line {number}"

    def finish(self) -> None:
        spaced = self._documents > 1 and self._documents >= _SPACED_SHARE * self._lines
        cause = "blank lines make each line a document" if spaced else self._doubt
        if self._settled or not cause:
            return
        message = (
            f"{cause}, and context stops there; pass --double-spaced to read on, "
            "or --single-spaced if that is meant"
        )
        if spaced and self._refuse:
            raise InputError(message, self._path)
        warnings.warn(f"{self._path}: {message}", stacklevel=2)
