"""Fills the empty entries of a PO file, and flags them as fuzzy."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..options import Options
from ..po import entry_segments, file_start
from ..po_entries import Entry, escape
from ..records import Key, Segment
from ..splicing import Patch


def untranslated(path: Path, options: Options) -> Iterator[Segment]:
    for segment, entry, _ in entry_segments(path, options):
        if segment.source.strip() and not any(string.value.runs for string in entry.translations):
            yield segment


def fill(
    path: Path, options: Options, translations: Mapping[Key, str]
) -> Iterator[tuple[Key, list[Patch]]]:
    # The first line's end: LF after any CRs, or CR alone in a file with no LF.
    newline = re.findall(r"\r*\n|\r(?!.*\n)|\Z", file_start(path))[0] or "\n"
    for segment, entry, string in entry_segments(path, options):
        if segment.key in translations:
            text = Patch(string.end, string.end, escape(translations[segment.key]))
            yield segment.key, [text] if entry.fuzzy else [_fuzzy_flag(entry, newline), text]


def _fuzzy_flag(entry: Entry, newline: str) -> Patch:
    for offset, text in entry.comments:
        if text.startswith("#,"):
            return Patch(offset + 2, offset + 2, " fuzzy,")
    # Flags stand before the comments that quote an earlier msgid.
    start = next((offset for offset, text in entry.comments if text.startswith("#|")), entry.start)
    return Patch(start, start, f"#, fuzzy{newline}")
