"""Finds the line and column at which a stretch of a segment's target stands in its file."""

import codecs
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..util.files import BLOCK, open_text, read_blocks
from .inputs import Input, Paths, group_inputs
from .options import Options
from .records import Key
from .splicing import BYTES, exact_codec
from .writing import counts_bytes, offset_encoding, target_encoding

Stretch = tuple[Key, int, int]
"""A segment's key, and a start and end in its target."""


class Region(NamedTuple):
    """A place as editors count it: from 1, in code points. The end is just past the text."""

    line: int
    column: int
    end_line: int
    end_column: int


def find_regions(
    paths: Paths, stretches: Iterable[Stretch], **options: Any
) -> dict[Stretch, Region]:
    """Find where words of the translation stand in its file, among tags, quotes and escapes.

    paths, options: One input, as for `read_documents`.
    stretches: Each is a `Segment.key`, and a start and end in that segment's target.
    Returns the region of each stretch that was found. A pipe has none: it cannot be read again.

    >>> [region] = find_regions(["assets/sample.po"], [((1, 0), 0, 4)]).values()
    >>> region.column, region.end_column
    (9, 13)
    """
    item = group_inputs(paths)[0]
    wanted: dict[Key, list[Stretch]] = defaultdict(list)
    for stretch in stretches:
        wanted[stretch[0]].append(stretch)
    if not wanted or not all(path.is_file() for path in item.paths):
        return {}
    settings = item.options(**options)
    offsets = {}
    for key, text in item.module.locate(*item.paths, settings, wanted):
        for _, start, end in wanted[key]:
            if 0 <= start < end <= len(text.text):
                offsets[key, start, end] = text.place(start)[0], text.place(end - 1)[1]
    ordered = sorted({offset for ends in offsets.values() for offset in ends})
    positions = dict(zip(ordered, _positions(item, settings, ordered), strict=True))
    return {
        stretch: Region(*positions[start], *positions[end])
        for stretch, (start, end) in offsets.items()
    }


def _positions(item: Input, options: Options, offsets: list[int]) -> Iterator[tuple[int, int]]:
    """Yield the line and column of each offset, in one pass over the file."""
    codec, boms = exact_codec(item.target, offset_encoding(item, options))
    decoder = None
    if counts_bytes(item):
        decoder = codecs.getincrementaldecoder(target_encoding(item.paths))("replace")
    head = next(read_blocks(item.target), b"")
    newline = "\r" if b"\r" in head and b"\n" not in head else "\n"
    line = column = 1
    done = -boms
    with open_text(item.target, codec, newline="") as file:
        for offset in offsets:
            while done < offset:
                step = min(offset - done, BLOCK)
                text = file.read(step)
                if decoder:
                    text = decoder.decode(text.encode(BYTES))
                if (line, column) == (1, 1):
                    text = text.lstrip("\ufeff")
                if breaks := text.count(newline):
                    line += breaks
                    column = 1
                column += len(text.rpartition(newline)[2])
                done += step
            yield line, column
