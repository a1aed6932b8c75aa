"""Turns the paths that a user gives into the translations to check."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..formats import group_inputs, is_catalogue, language_in_path
from ..formats.inputs import FORMATS, Input
from ..formats.language_codes import target_in_path, two_languages_in_name
from ..formats.options import DEFAULT_SOURCE, Options, base_language, same_language
from ..util.errors import InputError
from ..util.files import format_suffix
from .layouts import find_source
from .records import is_findings_file
from .settings import Settings
from .summary import Summary
from .tables import translated_into
from .walking import Walker

_BILINGUAL = {".po", *FORMATS["tmx"].suffixes, *FORMATS["xliff"].suffixes}
_MAYBE_BILINGUAL = {*FORMATS["table"].suffixes, *FORMATS["jsonl"].suffixes}
"""A project has many tables and JSON files that hold no translation."""
_ONE_LANGUAGE = {".json", ".arb", ".xml", *FORMATS["subtitles"].suffixes}
_NOT_READ = {".ass", ".ssa", ".ftl", ".properties", ".resx", ".strings", ".yaml", ".yml"}
"""Other formats that translations are kept in. Users should hear that those were not checked."""
_NOT_ASKED_FOR = "not in the languages asked for"
_IN_SOURCE_LANGUAGE = "in the source language"


class Translation(NamedTuple):
    """A bilingual file, or a source file and its translation, and how it came to be read."""

    item: Input
    reading: dict[str, Any]
    """The keywords of `read_documents`."""
    is_named: bool = True
    """Whether the user named it. If so, it is an error that it cannot be checked."""


class Finder:
    """Finds the translations among files and folders.

    reading: The keywords of `read_documents`.
    settings: Those of the run, which say what to exclude.
    summary: Is told of the files that are passed over, and of those that cannot be read.

    >>> finder = Finder({}, Settings(), Summary(print))
    >>> [pair] = finder.translations([Path("assets/sample.fr.txt")])
    >>> [path.name for path in pair.item.paths]
    ['sample.en.txt', 'sample.fr.txt']
    """

    def __init__(self, reading: dict[str, Any], settings: Settings, summary: Summary) -> None:
        self._reading = reading
        self._summary = summary
        self._walker = Walker(settings, summary)
        self._source_lang = reading.get("source_lang") or DEFAULT_SOURCE
        own_files = settings.baseline, settings.glossary_file
        self._seen = {_identity(path) for path in own_files if path and path.is_file()}
        self._sources: set[Path] = set()
        self._unpaired: list[tuple[Path, bool]] = []
        """Files of one language, and whether they were named. Each may yet prove to be a source."""

    def translations(self, paths: Sequence[Path], changed: bool = False) -> Iterator[Translation]:
        """Yield each translation once.

        paths: Files and folders. Two files of one language each are a source and its translation.
        changed: Whether the files come from a tool such as pre-commit, and are to be taken as if
            they had been found in a folder.
        """
        if not changed and (pair := self._named_pair(paths)):
            yield pair
            return
        for path, is_named in self._files(paths, changed):
            try:
                translation = self._named(path) if is_named else self._found(path)
                if translation and self._is_new(path):
                    yield translation
            except (InputError, OSError) as error:
                self._summary.fail(path, error)
        self._report_unpaired()

    def _named_pair(self, paths: Sequence[Path]) -> Translation | None:
        """Take two files as a source and its translation, unless each is a translation itself."""
        if len(paths) != 2 or any(path.is_dir() for path in paths):
            return None
        if any(format_suffix(path) in _BILINGUAL for path in paths):
            return None
        if all(self._with_source(path, is_named=True) for path in paths):
            return None
        item, *others = group_inputs(paths)
        return None if others else Translation(item, self._reading)

    def _files(self, paths: Sequence[Path], changed: bool) -> Iterator[tuple[Path, bool]]:
        for path in paths:
            if path.is_dir():
                yield from ((file, False) for file in self._walker.files_in(path))
            elif not changed:
                yield path, True
            elif self._walker.would_reach(path):
                yield path, False

    def _named(self, path: Path) -> Translation | None:
        path.stat()  # A missing file is reported as that, whatever its name suggests.
        suffix = format_suffix(path)
        if pair := self._with_source(path, is_named=True):
            return pair
        if suffix in FORMATS["subtitles"].suffixes or is_catalogue(path):
            self._unpaired.append((path, True))
            return None
        if _is_parallel_text(path) and same_language(_language(path), self._source_lang):
            self._unpaired.append((path, True))
            return None
        return Translation(group_inputs([path])[0], self._reading)

    def _found(self, path: Path) -> Translation | None:
        suffix = format_suffix(path)
        is_known = suffix in _BILINGUAL | _MAYBE_BILINGUAL | _ONE_LANGUAGE
        if not is_known and not _is_parallel_text(path):
            if suffix in _NOT_READ and _language(path):
                self._summary.pass_over(path, "in a format that is not read")
            return None
        if self._walker.is_excluded(path):
            self._summary.pass_over(path, "excluded")
            return None
        if path.exists() and not path.is_file():
            return None
        translation = self._with_source(path, is_named=False) or self._by_itself(path)
        if translation and not self._is_in_the_languages_asked_for(translation.item):
            self._summary.pass_over(path, _NOT_ASKED_FOR)
            return None
        return translation

    def _by_itself(self, path: Path) -> Translation | None:
        """Take a file that was found in a folder, and has no source beside it."""
        suffix = format_suffix(path)
        if suffix in _BILINGUAL:
            return self._bilingual(path)
        if suffix in FORMATS["subtitles"].suffixes or is_catalogue(path):
            self._unpaired.append((path, False))
        elif suffix in _MAYBE_BILINGUAL and not is_findings_file(path):
            return self._table(path)
        return None

    def _table(self, path: Path) -> Translation | None:
        """Take a table or a JSONL file that was found in a folder, if it holds a translation."""
        item = group_inputs([path])[0]
        if all(item.declared(Options())):
            return Translation(item, self._reading, is_named=False)
        language = translated_into(item, self._reading)
        asked = self._reading.get("target_lang")
        if not language:
            self._summary.pass_over(path, "not seen to be a translation")
        elif asked and not same_language(asked, language):
            self._summary.pass_over(path, _NOT_ASKED_FOR)
        else:
            return Translation(item, self._reading | {"target_lang": language}, is_named=False)
        return None

    def _bilingual(self, path: Path) -> Translation | None:
        """Take a PO, XLIFF or TMX file that was found in a folder."""
        item = group_inputs([path])[0]
        source, target = item.declared(Options())
        if not target and item.format != "tmx":
            target = _gettext_language(path) or target_in_path(path)
        if target and same_language(target, source or self._source_lang):
            self._summary.pass_over(path, _IN_SOURCE_LANGUAGE)
            return None
        if item.format == "tmx" or self._reading.get("target_lang"):
            return Translation(item, self._reading, is_named=False)
        return Translation(item, self._reading | {"target_lang": target}, is_named=False)

    def _with_source(self, path: Path, is_named: bool) -> Translation | None:
        """Pair a file of one language with the source that its path points to."""
        is_text = _is_parallel_text(path)
        if not is_text and format_suffix(path) not in _ONE_LANGUAGE:
            return None
        language = _language(path)
        if not language or same_language(language, self._source_lang):
            return None
        source = find_source(path, language, self._source_lang, unmarked=not is_text)
        if not source and not path.is_absolute():
            source = find_source(path.resolve(), language, self._source_lang, unmarked=not is_text)
        if not source:
            return None
        item, *others = group_inputs([source, path])
        if others or (item.format == "text" and not is_text):
            return None
        self._sources.add(source.resolve())
        reading = self._reading | {"target_lang": self._reading.get("target_lang") or language}
        return Translation(item, reading, is_named)

    def _is_in_the_languages_asked_for(self, item: Input) -> bool:
        asked = self._reading.get("source_lang"), self._reading.get("target_lang")
        if not any(asked):
            return True
        source, target = item.declared(Options())
        target = target or _gettext_language(item.target)
        if len(item.paths) == 2:
            target = _language(item.target)
        elif item.format in ("tmx", "table") and all(asked):
            # These can be read in either direction.
            return {source, target} - {None} <= set(map(base_language, map(str, asked)))
        pairs = zip(asked, (source, target), strict=True)
        return all(same_language(wanted, found) for wanted, found in pairs if wanted and found)

    def _is_new(self, path: Path) -> bool:
        """Links, and paths that lie inside one another, lead to one file twice."""
        identity = _identity(path)
        is_new = identity not in self._seen
        self._seen.add(identity)
        return is_new

    def _report_unpaired(self) -> None:
        for path, is_named in self._unpaired:
            if path.resolve() in self._sources:
                continue
            language = _language(path)
            if not language:
                reason = "with no language in the path"
            elif same_language(language, self._source_lang):
                reason = _IN_SOURCE_LANGUAGE
            else:
                reason = "with no source file"
            if is_named:
                advice = "name the source file and then its translation"
                self._summary.fail(path, InputError(f"holds one language, {reason}; {advice}"))
            else:
                self._summary.pass_over(path, reason)


def _language(path: Path) -> str:
    # The working folder may be what names the language of a bare file name.
    own_folder = path.absolute().parent.name
    return language_in_path(path) or language_in_path(Path(own_folder, path.name)) or ""


def _gettext_language(path: Path) -> str | None:
    """The folder above LC_MESSAGES names a language for sure, however odd its code."""
    folder = path.absolute().parent
    return base_language(folder.parent.name) if folder.name == "LC_MESSAGES" else None


def _is_parallel_text(path: Path) -> bool:
    """Text is paired by its name alone, as `a.fr.txt` or `corpus.fr`. Pages in a folder for each
    language are seldom translated line by line."""
    language = language_in_path(path.name)
    if not language or any(two_languages_in_name(path)):
        return False
    return format_suffix(path) in (".txt", f".{language.lower()}")


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino
