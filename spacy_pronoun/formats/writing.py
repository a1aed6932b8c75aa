"""Writes a file again with repaired words or new translations, and nothing else changed."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from ..util.errors import InputError
from ..util.outputs import atomic_path
from .options import Options
from .reading import Input, Paths, group_inputs
from .records import Edit, Key
from .splicing import BYTES, Patch, exact_codec, splice
from .xml_units import Units

_XML = "tmx", "xliff"


def edited(text: str, edits: Iterable[Edit]) -> str | None:
    """Return the text after the edits, or None if they overlap or were made for another text."""
    parts: list[str] = []
    done = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if (
            not done <= edit.start <= edit.end <= len(text)
            or text[edit.start : edit.end] != edit.old
        ):
            return None
        parts += text[done : edit.start], edit.new
        done = edit.end
    return "".join(parts) + text[done:]


def write_edits(
    paths: Paths, output: str | PathLike[str], edits: Mapping[Key, Sequence[Edit]], **options: Any
) -> None:
    """Write the target's file with edits, given for each `Segment.key`, to `output`.

    The result is read back before it takes the output's name, which may be the target's own.
    """
    item = only_input(paths)
    settings = item.options(**options)
    patches: list[Patch] = []
    expected = {}
    for key, text in item.module.locate(*item.paths, settings, edits) if edits else ():
        if (result := edited(text.text, edits[key])) is not None:
            expected[key] = result
            patches += (patch for edit in edits[key] for patch in text.patches(edit))
    if stale := edits.keys() - expected.keys():
        raise InputError(f"the edits do not fit segment {min(stale)[0]}", item.target)
    with atomic_path(Path(output)) as scratch:
        splice(item.target, scratch, patches, offset_encoding(item, settings))
        written = item.module.locate(*item.paths[:-1], scratch, settings, edits) if edits else ()
        if {key: text.text for key, text in written} != expected:
            raise InputError("the edits cannot be written without harming its markup", item.target)


def only_input(paths: Paths) -> Input:
    item, *others = group_inputs(paths)
    if others:
        raise InputError("one translation is written at a time; give one file or one pair")
    if item.target.exists() and not item.target.is_file():
        raise InputError("is read twice, so it must be a file", item.target)
    return item


def target_encoding(paths: Paths, **options: Any) -> str:
    """Return the encoding of the file that holds the translation."""
    item = only_input(paths)
    if item.format not in _XML:
        return exact_codec(item.target, offset_encoding(item, item.options(**options)))[0]
    units = Units(item.target, item.format, ["tu", "unit", "trans-unit"])
    next(iter(units), None)
    return units.encoding


def offset_encoding(item: Input, options: Options) -> str | None:
    """Return the encoding in which the format's offsets count; XML counts bytes."""
    if item.format == "po":
        return item.module.charset(item.target, options)
    if len(item.paths) == 2:
        return options.target_text[0]
    return BYTES if item.format in _XML else options.encoding
