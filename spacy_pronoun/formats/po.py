"""gettext PO. Each plural form is a segment of its own, and is no context for the others."""

import re
from collections.abc import Container, Iterator
from pathlib import Path

from ..util.errors import InputError
from ..util.files import read_blocks
from .mapped import MappedText
from .options import Options, language_conflict
from .po_entries import Entry, String, read_entries
from .records import Key, Segment

_CHARSET = r'Content-Type:[^"]*charset=(?!(?i:CHARSET|ASCII|UTF-?8))([\w-]+)'
_LANGUAGE = r"Language: *([A-Za-z]{2,3}(?:[-_@][\w-]+)?)\\n"


def read(path: Path, options: Options) -> Iterator[tuple[str, Segment]]:
    for segment, _, _ in entry_segments(path, options):
        if segment.target.strip():
            yield options.document_name(path, *segment.key), segment


def locate(
    path: Path, options: Options, wanted: Container[Key]
) -> Iterator[tuple[Key, MappedText]]:
    for segment, _, string in entry_segments(path, options):
        if segment.key in wanted:
            yield segment.key, string.value


def charset(path: Path, options: Options) -> str | None:
    """Return the encoding that the user names, or else the header's if that is not Unicode."""
    return options.encoding or _header_field(path, _CHARSET) or None


def languages(path: Path) -> tuple[str, str]:
    return _header_field(path, f"X-Source-{_LANGUAGE}"), _header_field(path, _LANGUAGE)


def entry_segments(path: Path, options: Options) -> Iterator[tuple[Segment, Entry, String]]:
    if conflict := language_conflict(*languages(path), options):
        raise InputError(conflict, path)
    entries = read_entries(path, charset(path, options))
    for number, entry in enumerate((entry for entry in entries if not entry.is_header), 1):
        singular = entry.strings["msgid"]
        for part, string in enumerate(entry.translations):
            source = entry.strings.get("msgid_plural", singular) if part else singular
            texts = source.value.text, string.value.text
            yield Segment(*texts, number, part, string.line, draft=entry.fuzzy), entry, string


def _header_field(path: Path, pattern: str) -> str:
    """Look in the header before the file is decoded, since the header names the charset."""
    header = re.search(r'msgid ""\s*msgstr((?:\s*"(?:[^"\\]++|\\.)*+")+)', file_start(path))
    field = header and re.search(f'(?:"|\\\\n){pattern}', header[1])
    return field[1] if field else ""


def file_start(path: Path) -> str:
    """Return the start of the file, in which ASCII can be read whatever its encoding."""
    return next(read_blocks(path), b"").decode("latin-1").replace("\0", "")
