"""A memory from files: a saved one, or the entries of any bilingual format."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...formats import declared_languages, read_documents
from ...formats.languages import SAMPLE, find_mismatch
from ...formats.options import base_language
from ...util.errors import InputError
from .memory import Memory

Languages = tuple[str, str]


def saved_memory(paths: Sequence[Path]) -> Path | None:
    """Return the file of a saved memory, if the paths name one, or a pipeline that has one."""
    path = paths[0] / "analogy_translator/memory" if paths[0].is_dir() else paths[0]
    if path != paths[0] and not path.is_file():
        raise InputError("is a folder, but not a pipeline with a translation memory", paths[0])
    if len(paths) > 1 or not path.is_file():
        return None
    with path.open("rb") as file:
        return path if file.read(4) == b"PK\3\4" else None


def choose_languages(
    paths: Sequence[Path], source_lang: str | None, target_lang: str | None
) -> Languages:
    """Return the languages that were asked for, or that a file declares, or English and French."""
    declared = [declared_languages([path]) for path in paths if path.is_file()]
    source, target = (
        next(filter(None, choices))
        for choices in zip((source_lang, target_lang), *declared, ("en", "fr"), strict=True)
    )
    return source, target


def read_entries(
    paths: Sequence[Path], languages: Languages, **reading: Any
) -> list[tuple[str, str]]:
    """Return the finished translations in bilingual files. Fuzzy and empty ones are left out."""
    if saved := saved_memory(paths):
        memory = Memory.load(saved)
        return list(zip(memory.sources, memory.targets, strict=True))
    # Entries need no context, so a blank row is nothing to warn of.
    reading.update(source_lang=languages[0], target_lang=languages[1], double_spaced=True)
    documents = read_documents(paths, **reading)
    finished = [
        segment
        for document in documents
        for segment in document.segments
        if segment.source.strip() and segment.target.strip() and not segment.draft
    ]
    if not finished:
        raise InputError(f"has no finished translation from {' into '.join(languages)}", paths[-1])
    sample = finished[:: len(finished) // SAMPLE + 1]
    if mismatch := find_mismatch(sample, *map(base_language, languages)):
        advice = "name the languages with --source-lang and --target-lang, or give the source first"
        warnings.warn(f"{paths[-1]}: {mismatch.cause}; {advice}", stacklevel=2)
    return [(segment.source, segment.target) for segment in finished]
