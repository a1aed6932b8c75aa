"""A unified diff of a file and its repaired copy, in linear time: repairs move no lines."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from ..util.files import open_text

Pair = tuple[str, str]


def unified_diff(old: Path, new: Path, encoding: str) -> Iterator[str]:
    """Yield the diff's text, with one line of context, under the old file's name."""
    header = f"--- {old}\n+++ {old}\n"
    with (
        open_text(old, encoding, newline="\n") as before,
        open_text(new, encoding, newline="\n") as after,
    ):
        for start, pairs in _hunks(zip_longest(before, after, fillvalue="")):
            yield f"{header}@@ -{start},{len(pairs)} +{start},{len(pairs)} @@\n"
            header = ""
            for left, right in pairs:
                for line in [f" {left}"] if left == right else [f"-{left}", f"+{right}"]:
                    yield line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def _hunks(pairs: Iterator[Pair]) -> Iterator[tuple[int, list[Pair]]]:
    hunk: list[Pair] = []
    start = 1
    for number, pair in enumerate(pairs, 1):
        if pair[0] == pair[1] and all(left == right for left, right in hunk[-1:]):
            if len(hunk) > 1:
                yield start, hunk
            hunk, start = [], number
        hunk.append(pair)
    if any(left != right for left, right in hunk):
        yield start, hunk
