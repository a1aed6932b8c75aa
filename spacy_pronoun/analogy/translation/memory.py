"""A translation memory with everything that was learned from it, and its file."""

from dataclasses import dataclass, fields, is_dataclass
from os import PathLike
from pathlib import Path
from typing import Any, get_type_hints

from ...alignment.counts import Counts
from ...alignment.text import Ints
from ...chunks import Marker, MarkerTable
from ...formats.options import base_language
from ...util.archives import Archive
from ...util.errors import InputError
from ...util.outputs import write_bytes
from .agreement import Affinities, Junctions
from .bank import Bank
from .corpus import Corpus
from .glossary import Glossary
from .ngrams import Ngrams
from .predictor import Predictor

_ARCHIVE = Archive("memory", version=2, compressed=False)


@dataclass(repr=False)
class Memory:
    """Make one with `build_memory` or `load`, and give it to a `Translator`."""

    languages: list[str]
    sources: list[str]
    """The entries as they were given."""
    targets: list[str]
    contexts: list[str]
    """What tells apart entries with one source, such as gettext's msgctxt. Most are empty."""
    source_words: list[str]
    """The source tokens, by their numbers in the corpus."""
    stems: Ints
    """The number of each one's stem."""
    target_words: list[str]
    """The target tokens, likewise."""
    corpus: Corpus
    ngrams: Ngrams
    endings: Ints
    """The class of each target word: itself if it is common, else its last letters."""
    ending_ngrams: Ngrams
    affinities: Affinities
    junctions: Junctions
    predictor: Predictor
    alignment: Counts
    glossary: Glossary
    markers: list[list[Any]]
    sentences: Bank
    chunks: Bank
    calibration: list[float]
    """The slope and the offset that fit the log-odds of a confidence to this memory."""

    def __len__(self) -> int:
        return len(self.sources)

    def check_languages(self, source: str | None, target: str | None) -> None:
        """Refuse other languages than the memory's. None and `xx` fit any."""
        for own, given in zip(self.languages, (source, target), strict=True):
            if given and "xx" not in (own, given) and own != base_language(given):
                raise InputError(
                    f"the memory translates {' into '.join(self.languages)}, not "
                    f"{source or self.languages[0]} into {target or self.languages[1]}"
                )

    def to_bytes(self) -> bytes:
        """Return the contents of the memory's file."""
        return _ARCHIVE.write(_flatten(self, ""))

    @classmethod
    def from_bytes(cls, data: bytes, name: str | None = None) -> "Memory":
        """Read what `to_bytes` wrote. `name` is the file's, for error messages."""
        return _ARCHIVE.read(data, name, _restore)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the memory to the file `path`."""
        write_bytes(path, self.to_bytes())

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Memory":
        """Read the file `path`. One of format 1 takes as long to open as it took to build."""
        return cls.from_bytes(Path(path).read_bytes(), str(path))


def _restore(values: dict[str, Any]) -> Memory:
    if "_contexts" in values:
        return _assemble(Memory, "", values)
    # Version 1 cut its text into other tokens, so it is learned anew from its entries.
    from .building import build_memory

    source_lang, target_lang = values["_languages"]
    return build_memory(
        zip(values["_sources"], values["_targets"], strict=True),
        languages=(source_lang, target_lang),
        markers=MarkerTable([Marker(*row) for row in values["_markers"]]),
    )


def _parts(kind: Any) -> list[str]:
    return [f.name for f in fields(kind)] if is_dataclass(kind) else getattr(kind, "_fields", [])


def _flatten(record: Any, name: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for part in _parts(record):
        values |= _flatten(getattr(record, part), f"{name}_{part}")
    return values or {name: record}


def _assemble(kind: Any, name: str, values: dict[str, Any]) -> Any:
    if not (parts := _parts(kind)):
        return values[name]
    kinds = get_type_hints(kind)
    return kind(*(_assemble(kinds[part], f"{name}_{part}", values) for part in parts))
