"""Fills the empty entries of PO and XLIFF files, and changes nothing else."""

from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from ...util.errors import InputError
from ...util.outputs import atomic_path
from ..inputs import Input
from ..records import Key, Segment
from ..splicing import BYTES, splice
from ..writing import only_input
from . import po, xliff

_FORMATS = {"po": po, "xliff": xliff}
_NO_CONTROLS = dict.fromkeys({*range(32), 0xFFFE, 0xFFFF} - {9, 10, 13}, " ")
"""XML cannot hold these."""


def untranslated(path: str | PathLike[str], **options: Any) -> Iterator[Segment]:
    """Find the empty entries of a PO or XLIFF file that are not locked.

    path, options: As for `read_documents`, but one file.
    YIELDS: A segment for each, and for each plural form.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = (file := Path(folder, "fr.po")).write_text('msgid "Key"\\nmsgstr ""\\n')
    ...     [(segment.key, segment.source) for segment in untranslated(file)]
    [((1, 0), 'Key')]
    """
    item = _fillable(path)
    return _FORMATS[item.format].untranslated(item.target, item.options(**options))


def fill(
    path: str | PathLike[str],
    output: str | PathLike[str],
    translations: Mapping[Key, str],
    notes: Mapping[Key, str] | None = None,
    **options: Any,
) -> set[Key]:
    """Write a PO or XLIFF file with its empty entries filled and marked for review.

    A translation gets its source's outer white space and inline elements. It is left out if one of
    those has no sure place, if it would make the file invalid, or if a plural form is missing.

    path, options: As for `untranslated`.
    output: Where to write, which may be `path`.
    translations: Plain text for some `Segment.key`s of `untranslated`.
    notes: What to tell the reviewer about each, in a comment or a `<note>`.
    RETURNS: The keys that were filled.

    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = (file := Path(folder, "fr.po")).write_text('msgid "Key"\\nmsgstr ""\\n')
    ...     print(fill(file, file, {(1, 0): "Clef"}, {(1, 0): "a guess"}), file.read_text())
    {(1, 0)} # spacy-pronoun: a guess
    #, fuzzy
    msgid "Key"
    msgstr "Clef"
    <BLANKLINE>
    """
    item = _fillable(path)
    module, settings = _FORMATS[item.format], item.options(**options)
    padded = {
        segment.key: segment.source.replace(segment.source.strip(), text, 1)
        for segment in module.untranslated(item.target, settings)
        if (text := translations.get(segment.key, "").translate(_NO_CONTROLS).strip())
    }
    one_line_notes = {
        key: " ".join(note.translate(_NO_CONTROLS).split()) for key, note in (notes or {}).items()
    }
    filled, patches = module.fill(item.target, settings, padded, one_line_notes)
    encoding = po.output_encoding(item.target, settings) if item.format == "po" else BYTES
    with atomic_path(Path(output)) as scratch:
        splice(item.target, scratch, patches, encoding)
        if any(segment.key in filled for segment in module.untranslated(scratch, settings)):
            raise InputError("cannot be filled without harming its markup", item.target)
    return filled


def _fillable(path: str | PathLike[str]) -> Input:
    item = only_input([path])
    if item.format not in _FORMATS:
        raise InputError("only PO and XLIFF files have entries to fill", path)
    return item
