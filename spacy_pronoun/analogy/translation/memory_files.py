"""A memory from files: a saved one, or the entries of any bilingual format."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...formats import Segment, declared_languages, group_inputs, read_documents
from ...formats.languages import SAMPLE, find_mismatch
from ...formats.options import DEFAULT_SOURCE, DEFAULT_TARGET, base_language
from ...util.errors import InputError
from ...util.translation_defaults import MEMORY_FILE, PIPE_NAME
from .evaluation import Entry
from .memory import Memory

Languages = tuple[str, str]

_ZIP_SIGNATURE = b"PK\3\4"


def saved_memory(paths: Sequence[Path]) -> Path | None:
    """Return the file of a saved memory, if the paths name one, or a pipeline that has one."""
    path = paths[0] / PIPE_NAME / MEMORY_FILE if paths[0].is_dir() else paths[0]
    if path != paths[0] and not path.is_file():
        raise InputError("is a folder, but not a pipeline with a translation memory", paths[0])
    if len(paths) > 1 or not path.is_file():
        return None
    with path.open("rb") as file:
        return path if file.read(len(_ZIP_SIGNATURE)) == _ZIP_SIGNATURE else None


def choose_languages(
    paths: Sequence[Path], source_lang: str | None, target_lang: str | None, *others: Path
) -> Languages:
    """Return the languages that were asked for, or that a file declares, or the default ones.

    paths: The memory's files, which may be a pair. The `others` are asked after them.
    """
    groups = [list(paths), *([path] for path in (*paths, *others))]
    declared = [declared_languages(g) for g in groups if g and all(map(Path.is_file, g))]
    offers = [(source_lang, target_lang), *declared, (DEFAULT_SOURCE, DEFAULT_TARGET)]
    source, target = (next(filter(None, side)) for side in zip(*offers, strict=True))
    return source, target


def context_of(segment: Segment, kind: str) -> str:
    """Return what tells a segment of this kind of file from others with the same source.

    In PO, all the plural forms after the second have the source of the second.
    """
    is_later_form = kind == "po" and segment.part > 1
    return f"{segment.context}[{segment.part}]" if is_later_form else segment.context


def read_entries(paths: Sequence[Path], languages: Languages, **reading: Any) -> list[Entry]:
    """Return the finished translations in bilingual files. Drafts and empty ones are left out.

    Each is a source and its translation, and then its context if it has one.
    """
    if saved := saved_memory(paths):
        memory = Memory.load(saved)
        return list(map(_entry, memory.sources, memory.targets, memory.contexts))
    # Entries need no context, so a blank row is nothing to warn of.
    reading.update(source_lang=languages[0], target_lang=languages[1], double_spaced=True)
    entries: list[Entry] = []
    for item in group_inputs(paths):
        own = [
            _entry(segment.source, segment.target, context_of(segment, item.format))
            for document in read_documents(item.paths, **reading)
            for segment in document.segments
            if segment.source.strip() and segment.target.strip() and not segment.draft
        ]
        check_sides(own, languages, item.target)
        entries += own
    if not entries:
        raise InputError(f"has no finished translation from {' into '.join(languages)}", paths[-1])
    return entries


def _entry(source: str, target: str, context: str) -> Entry:
    return (source, target, context) if context else (source, target)


def check_sides(entries: Sequence[Entry], languages: Languages, path: Path) -> None:
    """Refuse a memory whose sides are swapped, and warn of one in some other language."""
    sample = [Segment(entry[0], entry[1], 0) for entry in entries[:: len(entries) // SAMPLE + 1]]
    source, target = map(base_language, languages)
    if not sample or not (mismatch := find_mismatch(sample, source, target)):
        return
    advice = "name the languages with --source-lang and --target-lang"
    if not find_mismatch(sample, target, source):
        raise InputError(f"{mismatch.cause}; give the source first, or {advice}", path)
    warnings.warn(f"{path}: {mismatch.cause}; {advice}", stacklevel=2)
