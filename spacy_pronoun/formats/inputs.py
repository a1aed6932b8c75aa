"""Which files belong together, which format they are in, and which languages they declare."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from ..util.errors import InputError
from ..util.files import COMPILED_CATALOGUE, format_suffix
from . import android, json_catalogue
from .language_codes import Declared, languages_of_pair, target_in_path, two_languages_in_name
from .options import DEFAULT_SOURCE, DEFAULT_TARGET, Options, base_language

Paths = Sequence[str | PathLike[str]]


class Format(NamedTuple):
    module: str
    """Its `read` yields named segments, and its `locate` finds their targets in the file."""
    unit: str
    """What the numbers of its segments count."""
    files: int
    suffixes: tuple[str, ...] = ()


FORMATS = {
    "text": Format("parallel_text", "line", 2),
    "subtitles": Format("subtitles", "cue", 2, (".srt", ".vtt", ".sbv")),
    "json_catalogue": Format("json_catalogue", "entry", 2, (".arb",)),
    "android": Format("android", "entry", 2),
    "table": Format("table", "line", 1, (".tsv", ".csv")),
    "jsonl": Format("jsonl", "segment", 1, (".jsonl", ".ndjson", ".json")),
    "xliff": Format("xliff", "unit", 1, (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")),
    "po": Format("po", "unit", 1, (".po", ".pot")),
    "tmx": Format("tmx", "unit", 1, (".tmx",)),
}
_BY_SUFFIX = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes}
_CATALOGUES = "json_catalogue", "android"
_REFUSED_SUFFIXES = {
    **dict.fromkeys((".mo", ".gmo"), COMPILED_CATALOGUE),
    # Read as parallel text, these would be paired by position.
    **dict.fromkeys(
        (".ass", ".ssa", ".sub", ".smi", ".stl", ".scc", ".ttml", ".dfxp"),
        "subtitles are read as SRT, WebVTT or SBV; save it as one of those",
    ),
}


class Input(NamedTuple):
    """One bilingual file, or a source file and its translation."""

    paths: tuple[Path, ...]
    format: str

    @property
    def target(self) -> Path:
        """The file that holds the translation."""
        return self.paths[-1]

    @property
    def unit(self) -> str:
        """What the numbers of its segments count, such as "line" or "cue"."""
        return FORMATS[self.format].unit

    @property
    def module(self) -> ModuleType:
        return import_module(f".{FORMATS[self.format].module}", __package__)

    def options(self, **keywords: Any) -> Options:
        """Return the settings to read it with. A language that is not given is the declared one."""
        source = keywords.pop("source_lang", None)
        target = keywords.pop("target_lang", None)
        options = Options(source or DEFAULT_SOURCE, target or DEFAULT_TARGET, **keywords)
        if not (source and target):
            source, target = self._choose_languages(source, target, options)
        return replace(options, source_lang=source, target_lang=target)

    def languages(self, **keywords: Any) -> tuple[str, str]:
        """Return the source and target language that it is read in, without their regions."""
        options = self.options(**keywords)
        return base_language(options.source_lang), base_language(options.target_lang)

    def declared(self, options: Options) -> Declared:
        """Return the languages that its content names, or else its paths."""
        source, *targets = self._in_content(options)
        if targets[1:]:
            return source or None, None
        named_source, named_target = self._in_paths()
        source = source or named_source or ""
        if named_target == (source or DEFAULT_SOURCE):
            named_target = None
        return source or None, targets[0] or named_target

    def _choose_languages(
        self, source: str | None, target: str | None, options: Options
    ) -> tuple[str, str]:
        held = list(filter(None, self._in_content(options)))
        if self.format in ("tmx", "table") and held[1:]:
            # These can be read in any direction, so the usual one comes first.
            source = source or _prefer(DEFAULT_SOURCE, held, but=target)
        else:
            declared_source, declared_target = self.declared(options)
            source = source or declared_source or DEFAULT_SOURCE
            held = [declared_target] if declared_target else held
        others = [code for code in held if code != base_language(source)]
        only_other = others[0] if len(others) == 1 else None
        return source, target or only_other or DEFAULT_TARGET

    def _in_content(self, options: Options) -> list[str]:
        """Return the source language and one or more target languages. Each may be empty."""
        # A pipe can be read only once. A damaged file is left for its reader to explain.
        if hasattr(self.module, "languages") and all(path.is_file() for path in self.paths):
            with suppress(InputError):
                return list(map(base_language, self.module.languages(*self.paths, options)))
        return ["", ""]

    def _in_paths(self) -> Declared:
        if len(self.paths) == 2:
            return languages_of_pair(*self.paths)
        source, target = two_languages_in_name(self.target)
        if not target and self.format in ("po", "xliff"):
            return None, target_in_path(self.target)
        return source, target


def group_inputs(paths: Paths) -> list[Input]:
    """Take some paths as files that each hold both languages, or as one pair of files.

    paths: Bilingual files, or a source file and then its translation.
    Returns an `Input` for each bilingual file, or one for the pair.

    >>> [item.format for item in group_inputs(["memory.tmx", "fr.po"])]
    ['tmx', 'po']
    """
    files = tuple(Path(path) for path in paths)
    formats = [_format_of(path) for path in files]
    if formats == ["text"]:
        return [Input(files, "table")]
    if formats == ["jsonl", "jsonl"] and _are_named_like_catalogues(*files):
        return [Input(files, "json_catalogue")]
    if all(FORMATS[name].files == 1 for name in formats):
        return [Input((path,), name) for path, name in zip(files, formats, strict=True)]
    if len(files) == 2:
        if formats[0] == formats[1]:
            return [Input(files, formats[0])]
        # The other file of a catalogue may be empty, damaged or missing. Its reader says which.
        catalogues = [name for name in formats if name in _CATALOGUES]
        if catalogues and format_suffix(files[0]) == format_suffix(files[1]):
            return [Input(files, catalogues[0])]
    if len(files) == 1 and formats[0] in _CATALOGUES:
        raise InputError(
            "a catalogue holds one language; give the source catalogue and then the translated "
            "one (a file of documents has one JSON object on each line)",
            files[0],
        )
    raise InputError(
        f"cannot pair {', '.join(map(str, files))}; give a source and a target file of one kind "
        "(text, subtitles, JSON or Android catalogues), or files that hold both languages "
        "(TSV, JSONL, TMX, XLIFF, PO)"
    )


def is_catalogue(path: str | PathLike[str]) -> bool:
    """Tell whether a file holds the strings of one language under keys.

    path: Any file. One that cannot be read is no catalogue.
    Returns True for ARB, for Android's string resources, and for JSON other than documents.

    >>> is_catalogue("app_fr.arb"), is_catalogue("assets/sample.po")
    (True, False)
    """
    with suppress(InputError):
        return _format_of(Path(path)) in _CATALOGUES
    return False


def declared_languages(paths: Paths, **options: Any) -> Declared:
    """Find the languages that the first input declares, in its content or else by its path.

    paths, options: As for `read_documents`.
    Returns the source and the target language without their regions, or None for either.

    >>> declared_languages(["film.en.srt", "film.de-CH.srt"])
    ('en', 'de')
    """
    try:
        item = group_inputs(paths)[0]
    except InputError:
        return None, None  # One file of a pair does not say which side it is.
    return item.declared(item.options(**options))


def _format_of(path: Path) -> str:
    suffix = format_suffix(path)
    if suffix in _REFUSED_SUFFIXES:
        raise InputError(_REFUSED_SUFFIXES[suffix], path)
    with suppress(InputError, OSError):
        if suffix == ".json" and path.is_file() and json_catalogue.is_catalogue(path):
            return "json_catalogue"
        if suffix == ".xml" and path.is_file() and android.is_catalogue(path):
            return "android"
    return _BY_SUFFIX.get(suffix, "text")


def _are_named_like_catalogues(source: Path, target: Path) -> bool:
    """A catalogue on one line, with a key named "source", looks like a file of documents."""
    both_json = format_suffix(source) == format_suffix(target) == ".json"
    if not both_json or any(two_languages_in_name(source)):
        return False
    return languages_of_pair(source, target)[0] == DEFAULT_SOURCE


def _prefer(usual: str, codes: list[str], but: str | None) -> str:
    others = [code for code in codes if code != base_language(but or "")]
    return usual if usual in others or not others else others[0]
