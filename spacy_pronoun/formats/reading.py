"""Which format the given files are in, and their documents."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import groupby, islice
from operator import itemgetter
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ..util.errors import InputError
from ..util.files import format_suffix
from .options import Options, base_language
from .records import Document, Segment

MAX_SEGMENT = 100_000
"""Characters on one side of a segment."""
STRETCH = 5_000
"""The most segments of a document that are held at once."""

Paths = Sequence[str | PathLike[str]]

_WHOLE = {
    **dict.fromkeys((".tsv", ".csv"), "table"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys((".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff"), "xliff"),
    **dict.fromkeys((".po", ".pot"), "po"),
    ".tmx": "tmx",
}
_SIDES = dict.fromkeys((".srt", ".vtt", ".sbv"), "subtitles")
_OTHER_SUBTITLES = ".ass", ".ssa", ".sub", ".smi", ".stl", ".scc", ".ttml", ".dfxp"
"""Read as parallel text, these would be paired by position."""


class Input(NamedTuple):
    """One bilingual file, or a source file and its translation."""

    paths: tuple[Path, ...]
    format: str

    @property
    def target(self) -> Path:
        """The file that holds the translation."""
        return self.paths[-1]

    @property
    def module(self) -> ModuleType:
        return import_module(f".{self.format}", __package__)

    def options(self, **keywords: Any) -> Options:
        """Return the settings with which to read this input."""
        return Options(**keywords)


def group_inputs(paths: Paths) -> list[Input]:
    """Take the paths as self-contained files, or as one pair of text or subtitle files."""
    files = [Path(path) for path in paths]
    suffixes = [format_suffix(path) for path in files]
    for path, suffix in zip(files, suffixes, strict=True):
        if suffix in _OTHER_SUBTITLES:
            raise InputError(
                "subtitles are read as SRT, WebVTT or SBV; save it as one of those", path
            )
    sides = [_SIDES.get(suffix, "text") for suffix in suffixes if suffix not in _WHOLE]
    if not sides or (len(files) == 1 and sides == ["text"]):
        formats = [_WHOLE.get(suffix, "table") for suffix in suffixes]
        return [Input((path,), name) for path, name in zip(files, formats, strict=True)]
    if len(files) == len(sides) == 2 and sides[0] == sides[1]:
        return [Input(tuple(files), sides[0])]
    raise InputError(
        f"cannot pair {', '.join(map(str, files))}; give a source and a target file, both text or "
        "both subtitles, or files that hold both languages (TSV, JSONL, TMX, XLIFF, PO)"
    )


def read_documents(paths: Paths, **options: Any) -> Iterator[Document]:
    """Yield the documents of bilingual files, as they are read. `Options` has the keywords.

    A document of more than `STRETCH` segments comes in stretches, the later ones `continued`.
    """
    settings = Options(**options)
    inputs = group_inputs(paths)
    if settings.doc_ids and [item.format for item in inputs] not in (["text"], ["table"]):
        raise InputError("--doc-ids goes with two parallel text files or one table")
    for item in inputs:
        yield from _gather(item.module.read(*item.paths, settings), item.target)


def declared_languages(paths: Paths) -> tuple[str | None, str | None]:
    """Return the source and target language that the first file names, such as ("en", None)."""
    item = group_inputs(paths)[0]
    if item.format not in ("tmx", "xliff", "po"):
        return None, None
    source, target = (base_language(code) or None for code in item.module.languages(item.target))
    return source, target


def _gather(named: Iterable[tuple[str, Segment]], path: Path) -> Iterator[Document]:
    for name, group in groupby(named, itemgetter(0)):
        segments = (_within_limit(segment, path) for _, segment in group)
        continued = False
        while stretch := list(islice(segments, STRETCH)):
            yield Document(name, stretch, continued)
            continued = True


def _within_limit(segment: Segment, path: Path) -> Segment:
    if len(segment.source) > MAX_SEGMENT or len(segment.target) > MAX_SEGMENT:
        raise InputError(
            f"a segment of more than {MAX_SEGMENT:,} characters; split it into sentences",
            path,
            segment.line or segment.number,
        )
    return segment
