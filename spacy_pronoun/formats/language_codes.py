"""The codes and names of languages, and what the path of a file says about its language."""

import re
from functools import cache
from os import PathLike
from pathlib import Path

from .options import DEFAULT_SOURCE, base_language

Declared = tuple[str | None, str | None]
"""A source and a target language, where they are known."""

EVERYDAY_CODES = frozenset(
    ["aa", "ab", "am", "as", "be", "ht", "id", "is", "ml", "mt", "my", "no", "or", "so", "to", "ts"]
)
"""In a name or a heading, these more often mean something else, such as machine translation."""

_IDENTIFIER_CODES = {"iw": "he", "jw": "jv", "zh-Hant": "zh", "sr-ME": "sr"}
"""The language identifier's own codes, where they are not today's ISO 639-1."""
_MAX_FOLDERS = 3
"""How far above a file a folder may name its language, as in `de/LC_MESSAGES/app.po`."""

_VARIANT = r"[-_](?:[A-Z][a-z]{3}|[A-Za-z]{2}|\d{3})"
_LOCALE = re.compile(rf"[A-Za-z]{{2}}(?:{_VARIANT}){{0,2}}(?:@\w+)?")
_ANDROID_FOLDER = re.compile(
    r"values(?:-mcc\d+)?(?:-mnc\d+)?-(?:b\+)?(?P<language>[a-z]{2})"
    r"(?:-r(?P<region>[A-Z]{2}))?(?:[-+].*)?"
)
_TWO_CODES = re.compile(r"(?<![A-Za-z])([a-z]{2})[-_2]([a-z]{2})(?![A-Za-z])")
_ENGLISH_REGIONS = "ca", "ie", "sg", "za"
"""`en-ca` is Canadian English, and not a translation into Catalan."""


@cache
def language_names() -> dict[str, str]:
    """Return the English name of each language that has a two-letter code."""
    import pycld2

    names = {"nb": "Norwegian"}
    for name, code in pycld2.LANGUAGES:
        if len(code := standard_code(code)) == 2:
            names.setdefault(code, name.replace("_", " ").title())
    return names


def language_name(code: str) -> str:
    return language_names().get(code, code)


def standard_code(code: str) -> str:
    return _IDENTIFIER_CODES.get(code, code)


def language_in_path(path: str | PathLike[str]) -> str | None:
    """Find the language that a file's name, or a folder just above it, stands for.

    path: The file, which need not exist.
    Returns the language with its region, if the path has one, or None.

    >>> language_in_path("film.de.srt"), language_in_path("res/values-pt-rBR/strings.xml")
    ('de', 'pt-BR')
    """
    path = Path(path)
    if locale := _in_file_name(path.name):
        return locale
    folders = reversed(path.parent.parts[-_MAX_FOLDERS:])
    return next(filter(None, map(_in_folder_name, folders)), None)


def languages_of_pair(source: Path, target: Path) -> Declared:
    """Return the languages that two paths name. What the paths have in common says nothing."""
    source, target = source.absolute(), target.absolute()
    shared = len(set(source.parents) & set(target.parents))
    own_parts = (Path(*path.parts[shared:]) for path in (source, target))
    first, second = (_plain_code(language_in_path(path)) for path in own_parts)
    if first == second or (first is None and second == DEFAULT_SOURCE):
        return None, None
    return first, second


def two_languages_in_name(path: Path) -> Declared:
    """Return the languages of a name such as `corpus.en-de.tsv`."""
    for source, target in _TWO_CODES.findall(path.name):
        known = all(_plain_code(_as_locale(code)) for code in (source, target))
        has_english = DEFAULT_SOURCE in (source, target)
        if known and has_english and source != target and target not in _ENGLISH_REGIONS:
            return source, target
    return None, None


def target_in_path(path: Path) -> str | None:
    """Return the language into which a bilingual file translates, by a path such as `de.po`."""
    folder = path.parent.parent if path.parent.name == "LC_MESSAGES" else path.parent
    return _plain_code(language_in_path(Path(folder.name, path.name)))


def _plain_code(locale: str | None) -> str | None:
    code = base_language(locale or "")
    return code if code and code not in EVERYDAY_CODES else None


def _in_file_name(name: str) -> str | None:
    """Read `de.json`, `film.de.srt`, `corpus.de` and `app_de_CH.arb`. The last code wins."""
    for part in reversed(name.split(".")):
        starts = [0, *(separator.end() for separator in re.finditer("[-_]", part))]
        for start in starts:
            if locale := _as_locale(part[start:]):
                return locale
    return None


def _in_folder_name(name: str) -> str | None:
    if android := _ANDROID_FOLDER.fullmatch(name):
        return _as_locale("-".join(filter(None, android.groups())))
    return _as_locale(name.removesuffix(".lproj"))


def _as_locale(text: str) -> str | None:
    if _LOCALE.fullmatch(text) and text[:2].lower() in language_names():
        return text[:2].lower() + text[2:].replace("_", "-")
    return None
