"""Finds the source file of a translated one, by the ways in which projects lay out their files."""

import glob
import re
from collections.abc import Iterator
from pathlib import Path

from ..formats.options import base_language

_REGION = r"(?:[-_+](?:r?[a-z]{2}|\d{3}|[a-z]{4}))"
"""What may follow a language's code, as in fr-CA, fr-rCA, b+fr+CA, es-419 and sr-Latn."""


def find_source(path: Path, language: str, source: str, *, unmarked: bool = True) -> Path | None:
    """Find the file that another one translates.

    path: The translation, such as `fr.json`, `fr/messages.json` or `values-fr/strings.xml`.
    language: The code that its path has.
    source: The source's language.
    unmarked: Whether the source may have no language in its path, as `values/strings.xml`.
    Returns the file that has the source's code in the place of the translation's, or None.

    >>> find_source(Path("assets/sample.fr.txt"), "fr", "en").name
    'sample.en.txt'
    """
    for pattern in _patterns(str(path), base_language(language), source, unmarked):
        for name in sorted(glob.glob(pattern), key=_usual_region_first):  # noqa: PTH207
            if Path(name).is_file() and Path(name) != path:
                return Path(name)
    return None


def _patterns(path: str, language: str, source: str, unmarked: bool) -> Iterator[str]:
    """Yield glob patterns for the source's path, the likeliest first."""
    base = base_language(source)
    spellings = [source, source.replace("-", "_"), base, base.upper()]
    spellings += [f"{base}[-_]??", f"{base}-r??"]
    for regions in 2, 1, 0:
        code = rf"(?<![a-z0-9])(?:b\+)?{language}{_REGION}{{0,{regions}}}(?:@\w+)?(?![a-z0-9])"
        pieces = [glob.escape(piece) for piece in re.split(code, path, flags=re.IGNORECASE)]
        codes = [glob.escape(text) for text in re.findall(code, path, flags=re.IGNORECASE)]
        # The code may stand twice, as in fr/app.fr.json, or by chance in a folder far above.
        for kept in reversed(range(len(codes))):
            head = "".join(piece + text for piece, text in zip(pieces, codes[:kept], strict=False))
            rest = pieces[kept:]
            marked = [head + spelling.join(rest) for spelling in dict.fromkeys(spellings)]
            bare = [head + _without_code(rest)] if unmarked and _has_separators(rest) else []
            # On Android, values/ is whole, and values-en/ only overrides a few of its strings.
            yield from bare + marked if rest[0].endswith("values-") else marked + bare


def _has_separators(pieces: list[str]) -> bool:
    """Whether each code is joined to a name, so that a name is left without it."""
    return all(piece.endswith((".", "-", "_")) for piece in pieces[:-1])


def _without_code(pieces: list[str]) -> str:
    return "".join(piece[:-1] for piece in pieces[:-1]) + pieces[-1]


def _usual_region_first(name: str) -> bool:
    return not re.search(r"[-_]r?us\b", name, re.IGNORECASE)
