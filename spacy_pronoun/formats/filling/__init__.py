"""Fills the empty entries of PO and XLIFF files, and changes nothing else."""

from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from ...util.errors import InputError
from ...util.outputs import atomic_path
from ..reading import Input
from ..records import Key, Segment
from ..splicing import splice
from ..writing import offset_encoding, only_input
from . import po, xliff

_FORMATS = {"po": po, "xliff": xliff}
_NO_CONTROLS = dict.fromkeys(set(range(32)) - {9, 10, 13}, " ")
"""XML cannot hold these."""


def untranslated(path: str | PathLike[str], **options: Any) -> Iterator[Segment]:
    """Yield the empty entries of a PO or XLIFF file. Each plural form is one."""
    item = _fillable(path)
    return _FORMATS[item.format].untranslated(item.target, item.options(**options))


def fill(
    path: str | PathLike[str],
    output: str | PathLike[str],
    translations: Mapping[Key, str],
    **options: Any,
) -> set[Key]:
    """Write a PO or XLIFF file with its empty entries filled and marked for review.

    translations: Plain text for some `Segment.key`s of `untranslated`. It gets the source's outer
        white space and inline elements, and is withheld if one of those has no sure place.
    Returns the keys that were filled.
    """
    item = _fillable(path)
    settings = item.options(**options)
    padded = {
        segment.key: segment.source.replace(segment.source.strip(), text, 1)
        for segment in untranslated(path, **options)
        if (text := translations.get(segment.key, "").translate(_NO_CONTROLS).strip())
    }
    filled = dict(_FORMATS[item.format].fill(item.target, settings, padded))
    patches = {patch for patches in filled.values() for patch in patches}
    with atomic_path(Path(output)) as scratch:
        splice(item.target, scratch, patches, offset_encoding(item, settings))
        if any(
            segment.key in filled
            for segment in _FORMATS[item.format].untranslated(scratch, settings)
        ):
            raise InputError("cannot be filled without harming its markup", item.target)
    return set(filled)


def _fillable(path: str | PathLike[str]) -> Input:
    item = only_input([path])
    if item.format not in _FORMATS:
        raise InputError("only PO and XLIFF files have entries to fill", path)
    return item
