"""Two JSON catalogues, paired by key: flat or nested, i18next, ARB or a browser extension's."""

import json
import re
from collections.abc import Container, Iterator
from pathlib import Path

from ..util.errors import InputError
from ..util.files import MAX_LINE, open_text, read_placed_lines, read_start
from .catalogue import MAX_CATALOGUE, Entry, check_size, pair_entries
from .json_strings import SURROGATE, Address, JsonString, escapes_letters, find_strings
from .mapped import MappedText
from .options import Options
from .records import Key, Segment

MAX_DEPTH = 100
MAX_LINES = 1_000_000

_MESSAGE_KEYS = "message", "defaultMessage", "string"
_NOTE_KEYS = "description", "placeholders", "context", "developer_comment"
"""Beside a message, these may hold remarks for the translator."""
_ARB_LOCALE = re.compile(r'"@@locale"\s*:\s*"([A-Za-z]{2,3}(?:[-_][\w-]+)?)"')

Lines = list[tuple[int, str]]


def read(source: Path, target: Path, options: Options) -> Iterator[tuple[str, Segment]]:
    sources = _entries(_read_valid(source, *options.source_text), source)
    targets = _entries(_read_valid(target, *options.target_text), target)
    return pair_entries(list(sources), list(targets), (source, target), options)


def locate(
    source: Path, target: Path, options: Options, wanted: Container[Key]
) -> Iterator[tuple[Key, MappedText]]:
    lines = _read_valid(target, *options.target_text)
    ascii_only = escapes_letters("".join(line for _, line in lines))
    for number, string in enumerate(_messages(lines, target), 1):
        if (number, 0) in wanted:
            yield (number, 0), string.mapped(ascii_only)


def languages(source: Path, target: Path, options: Options) -> list[str]:
    """Return the locale that each file names, as ARB does."""
    locales = (_ARB_LOCALE.search(read_start(path)) for path in (source, target))
    codes = [locale[1] if locale else "" for locale in locales]
    # A translation that began as a copy of the source may still name the source's locale.
    return codes if codes[0] != codes[1] else ["", ""]


def is_catalogue(path: Path) -> bool:
    """Tell a catalogue from documents, which have a whole object with a source on each line."""
    with open_text(path, None, errors="replace") as file:
        lines = (line.strip("\ufeff \t\n") for line in iter(lambda: file.readline(MAX_LINE), ""))
        texts = filter(None, lines)
        first = next(texts, "")
        if not first.startswith(("{", "[")):
            return False
        try:
            value = json.loads(first)
        except (ValueError, RecursionError):
            return not next(texts, "").startswith('{"') or first.startswith("[")
        return next(texts, None) is None and not (isinstance(value, dict) and "source" in value)


def _read_valid(path: Path, encoding: str | None, option: str) -> Lines:
    """Return the lines of a file, once the standard library has found it to be valid JSON."""
    lines: Lines = []
    for offset, line in read_placed_lines(path, encoding, option, limit=MAX_CATALOGUE):
        check_size(offset + len(line), 0, path)
        if len(lines) == MAX_LINES:
            raise InputError(f"a catalogue of more than {MAX_LINES:,} lines", path)
        lines.append((offset, line))
    text = "\n".join(line for _, line in lines)
    if not text.strip():
        raise InputError("the file is empty", path)
    try:
        value = json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}", path, error.lineno) from None
    except RecursionError:
        raise InputError(f"nested more than {MAX_DEPTH} deep", path) from None
    if not isinstance(value, dict | list):
        raise InputError("a catalogue must be a JSON object", path)
    return lines


def _messages(lines: Lines, path: Path) -> Iterator[JsonString]:
    """Yield the strings that are not metadata, which ARB and others keep under keys with @."""
    for count, string in enumerate(find_strings(lines), 1):
        check_size(0, count, path)
        if len(string.address) > MAX_DEPTH:
            raise InputError(f"nested more than {MAX_DEPTH} deep", path, string.line)
        if not str(string.address[0]).startswith(("@", "$schema")):
            yield string


def _entries(lines: Lines, path: Path) -> Iterator[Entry]:
    strings = list(_messages(lines, path))
    records = {string.address[:-1] for string in strings if string.address[-1] in _MESSAGE_KEYS}
    for number, string in enumerate(strings, 1):
        address, text = string.address, string.text
        if SURROGATE.search(text + "".join(map(str, address))):
            raise InputError("a string has half of a surrogate pair", path, string.line)
        may_be_note = _is_beside_message(address, records)
        if address[1:] == ("defaultMessage",):
            address = address[:1]  # FormatJS translates such a record as a plain string.
        yield Entry(address, text, (number, 0), string.line, may_be_note)


def _is_beside_message(address: Address, records: set[Address]) -> bool:
    return any(
        step in _NOTE_KEYS and address[:depth] in records for depth, step in enumerate(address)
    )
