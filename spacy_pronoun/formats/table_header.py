"""Finds a table's header row, and the columns that hold the source and the target."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..bundled import BUNDLED
from .cells import Row
from .language_codes import EVERYDAY_CODES, language_names
from .options import Options, base_language

_ROLES = "source", "target"
_FILLERS = {"text", "sentence", "segment", "string"}
"""Words that leave a heading's meaning as it is, as in `source_text`."""
_REGION = re.compile(r"[a-z]{2}|\d{3}|hans|hant|latn|cyrl")
_MAX_TITLE_ROWS = 10


class Heading(NamedTuple):
    role: str = ""
    language: str = ""


class Header(NamedTuple):
    rows: int
    """How many rows are title and header."""
    source: int
    target: int


def find_header(sample: list[Row], options: Options) -> Header | None:
    """Look among a table's first rows for one that names both the source and the target."""
    for count, headings in _possible_headers(sample, options):
        source = _find_column(headings, "source", base_language(options.source_lang))
        target = _find_column(headings, "target", base_language(options.target_lang))
        if source is not None and target is not None and source != target:
            return Header(count, source, target)
    return None


def find_source_header(sample: list[Row], options: Options) -> Header | None:
    """Look for a header that names the source, in a table that need have no target."""
    if header := find_header(sample, options):
        return header
    for count, headings in _possible_headers(sample, options):
        row = sample[count - 1]
        source = _find_column(headings, "source", base_language(options.source_lang))
        if source is None:
            names = [text.strip().lower() for text in row.texts()]
            source = next((i for i, name in enumerate(names) if name in _FILLERS), None)
        # One word, such as "Text", may as well be something to translate, unless it comes first.
        is_below_title = _has_columns(row) and not _has_columns(sample[0])
        if source is not None and (count == 1 or is_below_title):
            return Header(count, source, source)
    return None


def header_languages(sample: list[Row], options: Options) -> list[str]:
    """Return the header's source language and then its others. Each may be empty."""
    for _, headings in _possible_headers(sample, options):
        codes = [heading.language for heading in headings if heading.language]
        sources = [heading.language for heading in headings if heading.role == "source"]
        usual = base_language(options.source_lang)
        source = next(filter(None, sources), usual if usual in codes else "")
        others = [code for code in dict.fromkeys(codes) if code != source]
        # Two words of ordinary text may happen to be codes, so the source must be plain to see.
        if others and (source or sources):
            return [source, *others]
    return ["", ""]


def _possible_headers(sample: list[Row], options: Options) -> Iterator[tuple[int, list[Heading]]]:
    """Yield the first rows with their numbers. Only a title or one other row may come first."""
    asked = base_language(options.source_lang), base_language(options.target_lang)
    meanings = _meanings() | {code: code for code in asked}
    for count, row in enumerate(sample[:_MAX_TITLE_ROWS], 1):
        yield count, [_read_heading(text, meanings) for text in row.texts()]
        if count > 1 and _has_columns(row) and _has_columns(sample[0]):
            return


def _has_columns(row: Row) -> bool:
    return sum(map(bool, row.cells)) > 1


def _find_column(headings: list[Heading], role: str, language: str) -> int | None:
    """A language's name wins, since a column called "source" may say where a row came from."""
    for wanted in Heading(role, language), Heading("", language), Heading(role, ""):
        if wanted in headings:
            return headings.index(wanted)
    return next((i for i, heading in enumerate(headings) if heading.language == language), None)


def _read_heading(text: str, meanings: dict[str, str]) -> Heading:
    """Read such headings as `Source`, `fr-CA`, `target_text` and `Translation (German)`."""
    name, _, remark = unicodedata.normalize("NFC", text).lower().partition("(")
    role = language = ""
    for word in re.findall(r"[^\W_]+", name):
        meaning = meanings.get(word, "")
        if meaning in _ROLES and not role:
            role = meaning
        elif meaning and meaning not in _ROLES and not language:
            language = meaning
        elif word not in _FILLERS and not (language and _REGION.fullmatch(word)):
            return Heading()
    if role and not language and remark:
        language = _read_heading(remark.replace("(", " "), meanings).language
    return Heading(role, language)


@cache
def _meanings() -> dict[str, str]:
    """Return the role or the language code that each known word stands for."""
    meanings = {name.lower(): code for code, name in language_names().items()}
    meanings |= {code: code for code in language_names().keys() - EVERYDAY_CODES}
    for line in (BUNDLED / "headings.tsv").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            meaning, *spellings = line.split()
            meanings |= dict.fromkeys(spellings, meaning)
    return meanings
