"""Copies a file with some stretches replaced, and every other byte as it was."""

import codecs
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..util.errors import InputError
from ..util.files import BLOCK, compression, open_file, open_text, read_blocks

BYTES = "latin-1"
"""The encoding under which offsets count bytes."""


class Patch(NamedTuple):
    """Replace a stretch of a file. Its offsets are those of `read_placed_lines`."""

    start: int
    end: int
    text: str


def splice(path: Path, output: Path, patches: Iterable[Patch], encoding: str | None) -> None:
    """Copy a file with patches, which must not overlap."""
    ordered = sorted(patches, key=lambda patch: patch[:2])
    if not ordered and compression(path) == compression(output):
        shutil.copyfile(path, output)
        return
    codec, boms = exact_codec(path, encoding)
    with (
        open_text(path, codec, newline="") as old,
        open_file(output, "w", encoding=codec, newline="") as new,
    ):
        done = -boms  # Offsets count from after the byte order marks.
        for start, end, text in ordered:
            while done < start:
                step = min(start - done, BLOCK)
                new.write(old.read(step))
                done += step
            try:
                new.write(text)
            except UnicodeEncodeError:
                raise InputError(f"{text!r} cannot be written in {codec}", path) from None
            done += len(old.read(end - start))
        shutil.copyfileobj(old, new)


def exact_codec(path: Path, encoding: str | None) -> tuple[str, int]:
    """Return a codec that keeps a file's byte order and BOM, and how many BOMs it starts with."""
    with open_text(path, encoding) as file:
        codec = codecs.lookup(file.encoding).name.removesuffix("-sig")
    head = next(read_blocks(path), b"")
    if codec in ("utf-16", "utf-32"):
        codec += "-le" if head.startswith(codecs.BOM_LE) else "-be"
    start = head.decode(codec, "replace")
    return codec, len(start) - len(start.lstrip("\ufeff"))
