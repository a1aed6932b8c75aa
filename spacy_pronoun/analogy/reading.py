"""The files of the `analogy` commands: lists of strings, and tables of equations."""

import re
import unicodedata
import warnings
from collections.abc import Iterator
from pathlib import Path

from ..formats.cells import unquote_list
from ..util.errors import InputError
from ..util.files import read_lines
from .symbols import MAX_SYMBOLS, Unit, check_length

_LOOKALIKES = {"’": "'", "\u00a0": " ", "\u202f": " "}
_QUOTED = re.compile(r'(?:^|\t)"[^\s"][^\t]*"(?:\t|$)')


def tidy(terms: list[str]) -> list[str]:
    """Compose accents. If the terms mix two kinds of apostrophe or space, keep the plain one."""
    text = "".join(terms)
    if text.isascii():
        return terms
    plain = {ord(odd): usual for odd, usual in _LOOKALIKES.items() if odd in text and usual in text}
    return [
        unicodedata.normalize("NFC", term.translate(plain) if plain else term) for term in terms
    ]


def _rows(path: Path, unit: Unit, encoding: str | None, raw: bool) -> Iterator[list[str]]:
    """Yield each line's fields."""
    quiet = raw
    rows = (line.split("\t") for line in read_lines(path, encoding))
    for number, fields in enumerate(rows if raw else unquote_list(rows), 1):
        line = "\t".join(fields)
        line = line if raw else unicodedata.normalize("NFC", line)
        if not quiet and '"' in line and _QUOTED.search(line):
            quiet = True
            _warn(f"{path}:{number}: quotes count as characters; save it without a spreadsheet's")
        fields = line.split("\t")
        if len(line) > MAX_SYMBOLS:
            for field in fields:
                check_length(len(field if unit == "char" else field.split()), unit, path, number)
        yield fields


def _warn(message: str) -> None:
    warnings.warn(f"{message} (--raw if that is meant)", stacklevel=3)


def read_strings(
    path: Path, unit: Unit, encoding: str | None = None, raw: bool = False, split_tabs: bool = False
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
        _warn(f"{path}: a space at either end counts as a character, such as {padded[0]!r}")
    return list(strings) if raw else list(dict.fromkeys(tidy(list(strings))))


def read_equations(
    path: Path, unit: Unit, encoding: str | None = None, raw: bool = False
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
        yield fields[:3] if raw else tidy(fields[:3])
