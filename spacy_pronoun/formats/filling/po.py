"""Fills the empty entries of a PO file, and flags them as fuzzy."""

import codecs
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from ...util.files import read_start
from ..markup import Kind, find_markup
from ..options import Options
from ..po import charset, entry_segments
from ..po_entries import Entry, escape, read_entries
from ..records import Edit, Key, Segment
from ..splicing import Patch

NOTE = "# spacy-pronoun: "

_FIRST_LINE_END = re.compile(r"\r*\n|\r(?!.*\n)")
"""LF after any CRs, or CR alone in a file that has no LF."""
_NARROW_CHARSET = re.compile(r"(?<=charset=)(?:CHARSET|(?:US-)?ASCII|ANSI_X3\.4-1968)\b", re.I)
_PRINTF_FLAG = re.compile(r"#,.*(?<!no-)\b(?:c|objc|python|php|perl)-format")
_DIRECTIVE = re.compile(r"%(?:\d+\$)?((?:\(\w+\))?[-+ #0']*[\d*.]*[hlLqjzt]*.?)", re.DOTALL)
"""What gettext takes for one in a format string. It is bolder than `formats.markup`: "5% of"."""


def untranslated(path: Path, options: Options) -> Iterator[Segment]:
    for segment, entry, _ in entry_segments(path, options):
        is_empty = not any(string.value.runs for string in entry.translations)
        if is_empty and segment.source.strip() and not segment.locked:
            yield replace(segment, source=_source_of_form(segment, entry))


def _source_of_form(segment: Segment, entry: Entry) -> str:
    """In Russian the form for 1 also serves for 21, so "One file" cannot be its source."""
    if len(entry.translations) > 2 and "msgid_plural" in entry.strings:
        plural = entry.strings["msgid_plural"].value.text
        if _count_placeholders(segment.source) < _count_placeholders(plural):
            return plural
    return segment.source


def _count_placeholders(text: str) -> int:
    return sum(piece.kind == Kind.PLACEHOLDER for piece in find_markup(text))


def output_encoding(path: Path, options: Options) -> str | None:
    """Return the file's encoding. One in ASCII goes on in UTF-8, which is None."""
    name = charset(path, options)
    return None if name and _NARROW_CHARSET.search(f"charset={name}") else name


def fill(
    path: Path, options: Options, translations: Mapping[Key, str], notes: Mapping[Key, str]
) -> tuple[set[Key], list[Patch]]:
    """Return the keys that can be filled, and the patches that fill them."""
    line_end = _FIRST_LINE_END.search(read_start(path))
    newline = line_end[0] if line_end else "\n"
    encoding = output_encoding(path, options) or "utf-8"
    filled: set[Key] = set()
    patches = []
    for _, group in groupby(entry_segments(path, options), lambda form: form[0].number):
        forms = list(group)
        entry = forms[0][1]
        texts = [translations.get(segment.key, "") for segment, _, _ in forms]
        sources = [_source_of_form(segment, entry) for segment, _, _ in forms]
        if not all(texts) or not _is_valid(entry, sources, texts, encoding):
            continue
        # Patches at one place are applied in this order.
        own_notes = dict.fromkeys(notes[s.key] for s, _, _ in forms if s.key in notes)
        comments = "".join(f"{NOTE}{note}{newline}" for note in own_notes)
        patches += _comment(entry, comments.encode(encoding, "replace").decode(encoding), newline)
        if not entry.fuzzy:
            patches.append(_fuzzy_flag(entry, newline))
        for (segment, _, string), text in zip(forms, texts, strict=True):
            patches.append(Patch(string.end, string.end, escape(text)))
            filled.add(segment.key)
    if not all(patch.text.isascii() for patch in patches):
        patches += _widen_charset(path, options)
    return filled, patches


def _is_valid(entry: Entry, sources: list[str], texts: list[str], encoding: str) -> bool:
    """Can the file hold these translations, and would `msgfmt --check` accept them?"""
    try:
        codecs.encode("".join(texts), encoding)
    except UnicodeEncodeError:
        return False
    if not any(_PRINTF_FLAG.match(text.lstrip()) for _, text in entry.comments):
        return True
    return all(
        sorted(_DIRECTIVE.findall(source)) == sorted(_DIRECTIVE.findall(text))
        for source, text in zip(sources, texts, strict=True)
    )


def _comment(entry: Entry, lines: str, newline: str) -> list[Patch]:
    """Put lines above an entry's other comments, in place of our notes on an earlier draft."""
    start = entry.comments[0][0] if entry.comments else entry.start
    stale = [(offset, text) for offset, text in entry.comments if text.startswith(NOTE)]
    removals = [Patch(at, at + len(text.rstrip("\r") + newline), "") for at, text in stale]
    return [Patch(start, start, lines), *removals]


def _fuzzy_flag(entry: Entry, newline: str) -> Patch:
    for offset, text in entry.comments:
        if text.startswith("#,"):
            return Patch(offset + len("#,"), offset + len("#,"), " fuzzy,")
    # Flags stand before the comments that quote an earlier msgid.
    start = next((offset for offset, text in entry.comments if text.startswith("#|")), entry.start)
    return Patch(start, start, f"#, fuzzy{newline}")


def _widen_charset(path: Path, options: Options) -> list[Patch]:
    """Declare UTF-8, if the header declares ASCII or still has a template's blank."""
    for entry in read_entries(path, charset(path, options)):
        if entry.is_header:
            fields = entry.translations[0].value
            name = _NARROW_CHARSET.search(fields.text)
            return list(fields.patches(Edit(*name.span(), name[0], "UTF-8"))) if name else []
    return []
