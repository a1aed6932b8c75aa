"""gettext PO. Each plural form is a segment of its own, and is no context for the others."""

import gettext
import re
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import Path

from ..util.errors import InputError
from ..util.files import read_start
from .mapped import MappedText
from .options import Options, language_conflict
from .po_entries import Entry, String, read_entries
from .records import Key, Segment
from .splicing import Patch

_HEADER = re.compile(r'msgid ""\s*msgstr((?:\s*"(?:[^"\\]++|\\.)*+")+)')
_LINE_JOINT = re.compile(r'"\s*"')
_CHARSET = r'Content-Type:[^"]*charset=(?!(?i:CHARSET|ASCII|UTF-?8))([\w-]+)'
_LANGUAGE = r"Language: *([A-Za-z]{2,3}(?:[-_@][\w-]+)?)\\n"
_PLURAL_RULE = r"Plural-Forms:[^\\]*plural *= *([^;\\]+)"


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


def mark_changed(path: Path, options: Options, changed: Container[Key]) -> list[Patch]:
    """Refuse changes to read-only entries. PO has no sign-off to withdraw."""
    for segment, _, _ in entry_segments(path, options):
        if segment.locked and segment.key in changed:
            raise InputError(f"unit {segment.number} is locked", path, segment.line)
    return []


def charset(path: Path, options: Options) -> str | None:
    """Return the encoding that the user names, or else the header's if that is not Unicode."""
    return options.encoding or header_field(path, _CHARSET) or None


def languages(path: Path, options: Options) -> tuple[str, str]:
    return header_field(path, f"X-Source-{_LANGUAGE}"), header_field(path, _LANGUAGE)


def entry_segments(path: Path, options: Options) -> Iterator[tuple[Segment, Entry, String]]:
    """Yield a segment for every `msgstr`, even an empty one, with its entry and its string."""
    if conflict := language_conflict(*languages(path, options), options):
        raise InputError(conflict, path)
    singular_form = _singular_form(path)
    entries = (entry for entry in read_entries(path, charset(path, options)) if not entry.is_header)
    for number, entry in enumerate(entries, 1):
        singular = entry.strings["msgid"]
        plural = entry.strings.get("msgid_plural", singular)
        context = entry.strings.get("msgctxt")
        forms = entry.translations
        for part, string in enumerate(forms):
            # In a language with only one form, that form serves for every number.
            source = singular if part == singular_form and len(forms) > 1 else plural
            segment = Segment(
                source.value.text,
                string.value.text,
                number,
                part,
                string.line,
                draft=entry.fuzzy,
                locked=entry.has_flag("read-only"),
                context=context.value.text if context else "",
            )
            yield segment, entry, string


def header_field(path: Path, pattern: str) -> str:
    """Return the first group of a pattern that starts a line of the header, or nothing.

    This looks at the file before it is decoded, since the header names the charset.
    """
    header = _HEADER.search(read_start(path))
    if not header:
        return ""
    # A field may be wrapped over several strings, or lack the \n that should end it.
    for text in _LINE_JOINT.sub("", header[1]), header[1]:
        if field := re.search(f'(?:"|\\\\n){pattern}', text):
            return field[1]
    return ""


def _singular_form(path: Path) -> int:
    """Return which plural form is used for one thing. In Arabic, say, the first is for none."""
    with suppress(ValueError, ArithmeticError):
        return gettext.c2py(header_field(path, _PLURAL_RULE))(1)
    return 0
