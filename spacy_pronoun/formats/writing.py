"""Writes a file again with repaired words, and nothing else changed."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from ..util.errors import InputError
from ..util.outputs import atomic_path
from .inputs import Input, Paths, group_inputs
from .options import Options
from .records import Edit, Key
from .splicing import BYTES, Patch, exact_codec, splice
from .xml_units import xml_encoding

_XML_ROOTS = {"tmx": "tmx", "xliff": "xliff", "android": "resources"}


def edited(text: str, edits: Iterable[Edit]) -> str | None:
    """Return the text after the edits, or None if they overlap or were made for another text."""
    parts: list[str] = []
    done = 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        in_range = done <= edit.start <= edit.end <= len(text)
        if not in_range or text[edit.start : edit.end] != edit.old:
            return None
        parts += text[done : edit.start], edit.new
        done = edit.end
    return "".join(parts) + text[done:]


def write_edits(
    paths: Paths, output: str | PathLike[str], edits: Mapping[Key, Sequence[Edit]], **options: Any
) -> None:
    """Write the translation's file again with some words changed.

    A unit that changes loses its sign-off, and an edit to a locked one is refused.

    paths, options: One input, as for `read_documents`.
    output: Where to write, which may be the translation's own file. The result is read back
        before it takes this name.
    edits: The edits for each `Segment.key`.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = (table := Path(folder, "a.tsv")).write_text("one\\t2")
    ...     write_edits([table], table, {(1, 0): [Edit(0, 1, "2", "1")]})
    ...     table.read_text().split()
    ['one', '1']
    """
    item = only_input(paths)
    settings = item.options(**options)
    output = Path(output)
    edits = {key: changes for key, changes in edits.items() if changes}
    if not edits and output.exists() and output.samefile(item.target):
        return
    patches, expected = _plan(item, settings, edits) if edits else ([], {})
    with atomic_path(output) as scratch:
        splice(item.target, scratch, patches, offset_encoding(item, settings))
        written = item.module.locate(*item.paths[:-1], scratch, settings, edits) if edits else ()
        if {key: text.text for key, text in written} != expected:
            raise InputError("the edits cannot be written without harming its markup", item.target)


def _plan(
    item: Input, options: Options, edits: Mapping[Key, Sequence[Edit]]
) -> tuple[list[Patch], dict[Key, str]]:
    """Return what must change in the file, and how each edited segment should then read."""
    patches: list[Patch] = []
    expected = {}
    for key, text in item.module.locate(*item.paths, options, edits):
        result = edited(text.text, edits[key])
        if result is not None:
            expected[key] = result
            patches += (patch for edit in edits[key] for patch in text.patches(edit))
    if stale := edits.keys() - expected.keys():
        raise InputError(f"the edits do not fit segment {min(stale)[0]}", item.target)
    if hasattr(item.module, "mark_changed"):
        # The segments of one unit may share a mark.
        patches += set(item.module.mark_changed(item.target, options, edits))
    return patches, expected


def only_input(paths: Paths) -> Input:
    """Return the one input that is to be written again."""
    item, *others = group_inputs(paths)
    if others:
        raise InputError("one translation is written at a time; give one file or one pair")
    if item.target.exists() and not item.target.is_file():
        raise InputError("is read twice, so it must be a file", item.target)
    return item


def target_encoding(paths: Paths, **options: Any) -> str:
    """Return the encoding of the file that holds the translation."""
    item = only_input(paths)
    if counts_bytes(item):
        return xml_encoding(item.target, _XML_ROOTS[item.format])
    codec, _ = exact_codec(item.target, offset_encoding(item, item.options(**options)))
    return codec


def offset_encoding(item: Input, options: Options) -> str | None:
    """Return the encoding in whose characters the format counts offsets. XML counts bytes."""
    if counts_bytes(item):
        return BYTES
    if item.format == "po":
        return item.module.charset(item.target, options)
    return options.target_text[0] if len(item.paths) == 2 else options.encoding


def counts_bytes(item: Input) -> bool:
    return item.format in _XML_ROOTS
