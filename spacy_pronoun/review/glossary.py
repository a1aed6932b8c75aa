"""A project's own genders for words such as product names, from a file or from its settings."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..checker.glossary import read_gender
from ..formats.cells import Row, find_separator, read_rows
from ..formats.language_codes import language_names
from ..formats.options import base_language
from ..util.errors import InputError
from ..util.files import read_placed_lines
from ..util.words import normalize

Glossary = dict[str, dict[str, str]]
"""For each language, "Masc", "Fem" or "Neut" by lower-case word."""
EVERY_LANGUAGE = "*"

_SEPARATORS = "\t,;"
_WORD_HEADINGS = "word", "term", "noun"
_HEADER_ROWS = 5
"""How far down a header may stand, below a title."""


def read_glossary(path: Path) -> Glossary:
    """Read a table with a word and its gender in each row.

    path: Tab- or comma-separated text. A header may name a language over each column of genders.
    Returns the genders by language. Without such a header, they hold for `EVERY_LANGUAGE`.
    """
    rows = _filled_rows(path)
    header_rows, word_column, columns = _find_columns(rows)
    has_header = header_rows > 0
    glossary: Glossary = {}
    for row in rows[header_rows:]:
        if not has_header and any(read_gender(cell) for cell in row.texts()[2:]):
            cause = "has several genders; name their languages in a header such as word,fr,de"
            raise InputError(cause, path, row.number)
        genders = {code: text for i, code in columns.items() if (text := row.text(i).strip())}
        if not genders and not has_header:
            raise InputError("each row needs a word and its gender", path, row.number)
        for language, gender in genders.items():
            _add(glossary.setdefault(language, {}), row.text(word_column), gender, path, row.number)
    return glossary


def glossary_of_table(table: Mapping[str, Any], path: Path) -> Glossary:
    """Read a glossary that is written out in the settings.

    table: Genders by word, or such a table under the code of each language.
    path: The settings file, for messages.
    Returns the genders by language.

    >>> glossary_of_table({"Firefox": "masculine", "de": {"API": "f"}}, Path("pyproject.toml"))
    {'*': {'firefox': 'Masc'}, 'de': {'api': 'Fem'}}
    """
    glossary: Glossary = {}
    for key, value in table.items():
        if not isinstance(value, dict):
            _add(glossary.setdefault(EVERY_LANGUAGE, {}), key, value, path)
        elif language := _heading(key):
            for word, gender in value.items():
                _add(glossary.setdefault(language, {}), word, gender, path)
        else:
            cause = f"glossary.{key} is not a language; put a word with a dot in it in quotes"
            raise InputError(cause, path)
    return glossary


def _filled_rows(path: Path) -> list[Row]:
    """Return the rows that are neither blank nor a comment."""
    lines = list(read_placed_lines(path, None, option=None))
    texts = [text for _, text in lines if text.strip() and not text.startswith("#")]
    separator = find_separator(texts, _SEPARATORS) or ","
    rows = read_rows(iter(lines), separator, path)
    return [row for row in rows if not row.blank and not row.text(0).startswith("#")]


def _find_columns(rows: list[Row]) -> tuple[int, int, dict[int, str]]:
    """Return how many rows are title and header, the column of words, and those of genders."""
    for count, row in enumerate(rows[:_HEADER_ROWS], 1):
        cells = [text.strip().lower() for text in row.texts()]
        if any(read_gender(cell) for cell in cells):
            break
        word_column = next((i for i, cell in enumerate(cells) if cell in _WORD_HEADINGS), 0)
        headings = {i: _heading(cell) for i, cell in enumerate(cells) if i != word_column}
        if languages := {i: language for i, language in headings.items() if language}:
            return count, word_column, languages
    return 0, 0, {1: EVERY_LANGUAGE}


def _heading(text: str) -> str | None:
    """Return the language whose genders stand under a heading, or None for any other column."""
    heading = text.strip().lower()
    if heading == "gender":
        return EVERY_LANGUAGE
    for code, name in language_names().items():
        if base_language(heading) == code or heading == name.lower():
            return code
    return None


def _add(
    genders: dict[str, str], word: str, written: Any, path: Path, line: int | None = None
) -> None:
    key = normalize(" ".join(word.split()))
    gender = read_gender(str(written))
    if not key:
        raise InputError("a gender without its word", path, line)
    if not gender:
        cause = f"the gender of {word!r} must be masculine, feminine or neuter, not {written!r}"
        raise InputError(cause, path, line)
    if genders.setdefault(key, gender) != gender:
        raise InputError(f"{word!r} is given two genders", path, line)
