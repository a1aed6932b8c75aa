"""The files of the `analogy` commands: lists of strings, and tables of equations."""

import unicodedata
import warnings
from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError
from ..files import read_lines
from .symbols import MAX_SYMBOLS, Unit, check_length


def compose(text: str, raw: bool) -> str:
    """Make one character of a letter and its accents, unless the text is to be taken as it is."""
    return text if raw else unicodedata.normalize("NFC", text)


def _rows(path: Path, unit: Unit, encoding: str, raw: bool) -> Iterator[list[str]]:
    """Yield each line's fields."""
    for number, line in enumerate(read_lines(path, encoding), 1):
        line = compose(line, raw)
        fields = line.split("\t")
        if len(line) > MAX_SYMBOLS:
            for field in fields:
                check_length(len(field if unit == "char" else field.split()), unit, path, number)
        yield fields


def read_strings(
    path: Path, unit: Unit, encoding: str = "utf-8", raw: bool = False, split_tabs: bool = False
) -> list[str]:
    """Read the distinct strings of a file, one a line. Blank ones are skipped."""
    strings: dict[str, None] = {}
    for number, fields in enumerate(_rows(path, unit, encoding, raw), 1):
        filled = [field for field in fields if field.strip()]
        if len(filled) > 1 and not split_tabs:
            raise InputError(
                "tabs, where one string is expected; --split-tabs makes each field a string",
                path,
                number,
            )
        for field in filled:
            strings[field] = None
    if not strings:
        raise InputError("no strings", path)
    if unit == "char" and not raw and (padded := [s for s in strings if s != s.strip()]):
        warnings.warn(
            f"{path}: spaces count as characters, and {len(padded):,} strings start or end with "
            f"one, such as {padded[0]!r}",
            stacklevel=2,
        )
    return list(strings)


def read_equations(
    path: Path, unit: Unit, encoding: str = "utf-8", raw: bool = False
) -> Iterator[list[str]]:
    """Yield A, B and C for each line. A fourth field, the known answer, is passed over.

    A blank line is an equation of empty strings, so that answers stay level with their lines.
    """
    for number, fields in enumerate(_rows(path, unit, encoding, raw), 1):
        if len(fields) < 3 or any(fields[4:]):
            if any(field.strip() for field in fields):
                message = f"expected A, B and C, separated by tabs; found {len(fields)} field(s)"
                raise InputError(message, path, number)
            fields = ["", "", ""]
        yield fields[:3]
