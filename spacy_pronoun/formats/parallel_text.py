"""Two text files, in which line n of one translates line n of the other."""

from collections.abc import Container, Iterator
from itertools import chain, zip_longest
from pathlib import Path

from ..util.errors import InputError
from ..util.files import MAX_LINE, read_lines, read_placed_lines
from .line_documents import split_rows
from .mapped import MappedText
from .options import Options
from .records import Key, Segment


def read(source: Path, target: Path, options: Options) -> Iterator[tuple[str, Segment]]:
    if source.is_file() and target.is_file():
        # Refuse unequal files before any work is done on them. A pipe can be read only once.
        for _ in _pair_lines(source, target, options):
            pass
    pairs = _pair_lines(source, target, options)
    rows = (Segment(left, right, number) for number, (left, right) in enumerate(pairs, 1))
    return split_rows(rows, target, options)


def locate(
    source: Path, target: Path, options: Options, wanted: Container[Key]
) -> Iterator[tuple[Key, MappedText]]:
    lines = read_placed_lines(target, *options.target_text, limit=MAX_LINE)
    for number, (offset, line) in enumerate(lines, 1):
        if (number, 0) in wanted:
            text = MappedText()
            text.add(line, offset)
            yield (number, 0), text


def _pair_lines(source: Path, target: Path, options: Options) -> Iterator[tuple[str, str]]:
    """Yield the lines side by side. Blank lines at the end of one file do not count."""
    pairs = zip_longest(
        read_lines(source, *options.source_text), read_lines(target, *options.target_text)
    )
    for shared, (left, right) in enumerate(pairs):
        if left is not None and right is not None:
            yield left, right
            continue
        longer = shared
        has_text = False
        for one, other in chain([(left, right)], pairs):
            longer += 1
            has_text = has_text or bool((one or other or "").strip())
        if has_text:
            sources, targets = (shared, longer) if left is None else (longer, shared)
            raise InputError(
                f"{source} has {sources} lines but {target} has {targets}; "
                "parallel files need the same number"
            )
