"""The settings of `check` and `fix`, and the file in which a project keeps them."""

import os
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..formats.options import base_language
from ..util.errors import InputError
from ..util.files import read_lines
from .glossary import EVERY_LANGUAGE, Glossary, glossary_of_table, read_glossary

ORIGINS = "auto", "human", "machine"
ADDRESSES = "auto", "formal", "informal", "off"

_NAME = "spacy-pronoun"
_OWN_FILE = f"{_NAME}.toml"
_PROJECT_FILE = "pyproject.toml"
_KEYS = "paths", "excludes", "model", "min-confidence", "origin", "address", "glossary", "baseline"


@dataclass(frozen=True)
class Settings:
    """What a run is asked to do. Each job gets a copy."""

    file: Path | None = None
    """The file that the settings were read from, if any."""
    paths: tuple[Path, ...] = ()
    """What to check when the command names nothing."""
    excludes: tuple[tuple[Path, tuple[str, ...]], ...] = ()
    """Lists of patterns as in `.gitignore`, each after the folder that it is relative to."""
    models: tuple[str, ...] = ()
    """Each takes the place of the default model of its own languages."""
    insist_on_models: bool = False
    """Whether a file that is named must be in the languages of one of those models."""
    min_confidence: float | None = None
    origin: str = "auto"
    addresses: Mapping[str, str] = field(default_factory=dict)
    """The form of address for each target language, or for `EVERY_LANGUAGE`."""
    glossary: Glossary = field(default_factory=dict)
    glossary_file: Path | None = None
    baseline: Path | None = None
    gpu_id: int = -1

    def address_in(self, language: str) -> str:
        """Return the form of address that a target language must keep, one of `ADDRESSES`.

        >>> Settings(addresses={"de": "informal"}).address_in("fr")
        'auto'
        """
        return self.addresses.get(language) or self.addresses.get(EVERY_LANGUAGE, "auto")

    def glossary_in(self, language: str) -> dict[str, str]:
        """Return "Masc", "Fem" or "Neut" for each lower-case word that a language's glossary has.

        >>> Settings(glossary={"fr": {"wifi": "Masc"}}).glossary_in("fr")
        {'wifi': 'Masc'}
        """
        return self.glossary.get(EVERY_LANGUAGE, {}) | self.glossary.get(language, {})


def find_settings(paths: Sequence[Path], file: Path | None = None) -> Settings:
    """Read the settings that apply to some files and folders.

    paths: The search goes up from the folder that holds them all, and then from the working one.
    file: A file to read instead of searching.
    Returns the settings of the first file that has some, or else the defaults.
    """
    if file:
        table = _read_table(file)
        if table is None:
            raise InputError(f"has no [tool.{_NAME}] table", file)
        return _Parser(table, file).settings()
    for folder in _folders_above(paths):
        for name in _OWN_FILE, _PROJECT_FILE:
            candidate = Path(os.path.relpath(folder / name))
            if candidate.is_file() and (table := _read_table(candidate)) is not None:
                return _Parser(table, candidate).settings()
    return Settings()


def _folders_above(paths: Sequence[Path]) -> Iterator[Path]:
    starts = [Path.cwd()]
    if paths:
        starts.insert(0, Path(os.path.commonpath([path.resolve() for path in paths])))
    for start in starts:
        for folder in start, *start.parents:
            yield folder
            if (folder / ".git").exists():
                break


def _read_table(file: Path) -> dict[str, Any] | None:
    """Return our table of a TOML file, or None for a pyproject.toml that lacks one."""
    text = "\n".join(read_lines(file, option=None))
    if file.name == _PROJECT_FILE and _NAME not in text:
        return None
    try:
        content = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}", file) from None
    tools = content.get("tool")
    if isinstance(tools, dict) and isinstance(tools.get(_NAME), dict):
        return tools[_NAME]
    return None if file.name == _PROJECT_FILE else content


class _Parser:
    """Checks the values of a settings file. Its paths are relative to its own folder."""

    def __init__(self, table: dict[str, Any], file: Path) -> None:
        self.table = table
        self.file = file
        if unknown := sorted(table.keys() - _KEYS):
            raise InputError(f"unknown setting {unknown[0]!r}; known: {', '.join(_KEYS)}", file)

    def settings(self) -> Settings:
        glossary, glossary_file = self._glossary()
        return Settings(
            file=self.file,
            paths=tuple(self._path(name) for name in self._strings("paths")),
            excludes=((self.file.parent, self._strings("excludes")),),
            models=tuple(self._model(name) for name in self._strings("model")),
            min_confidence=self._min_confidence(),
            origin=self._one_of("origin", self.table.get("origin", "auto"), ORIGINS),
            addresses=self._addresses(),
            glossary=glossary,
            glossary_file=glossary_file,
            baseline=self._file("baseline"),
        )

    def _strings(self, key: str) -> tuple[str, ...]:
        value = self.table.get(key, [])
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(text, str) and text.isprintable() for text in values):
            raise InputError(f"{key} must be a string or a list of strings", self.file)
        return tuple(values)

    def _path(self, name: str) -> Path:
        return Path(os.path.normpath(self.file.parent / name))

    def _file(self, key: str) -> Path | None:
        if key not in self.table:
            return None
        name = self.table[key]
        if not isinstance(name, str) or not name.isprintable():
            raise InputError(f"{key} must be the name of a file", self.file)
        return self._path(name)

    def _model(self, name: str) -> str:
        folder = self._path(name)
        return str(folder) if (folder / "config.cfg").is_file() else name

    def _min_confidence(self) -> float | None:
        value = self.table.get("min-confidence")
        if value is not None and not (type(value) in (int, float) and 0 <= value <= 1):
            raise InputError("min-confidence must be a number from 0 to 1", self.file)
        return value

    def _one_of(self, key: str, value: Any, choices: tuple[str, ...]) -> str:
        if value not in choices:
            raise InputError(f"{key} must be one of {', '.join(choices)}, not {value!r}", self.file)
        return value

    def _addresses(self) -> dict[str, str]:
        value = self.table.get("address", {})
        by_language = value if isinstance(value, dict) else {EVERY_LANGUAGE: value}
        return {
            base_language(language): self._one_of("address", address, ADDRESSES)
            for language, address in by_language.items()
        }

    def _glossary(self) -> tuple[Glossary, Path | None]:
        if isinstance(table := self.table.get("glossary"), dict):
            return glossary_of_table(table, self.file), None
        file = self._file("glossary")
        return (read_glossary(file) if file else {}), file
