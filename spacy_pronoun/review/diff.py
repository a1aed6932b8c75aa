"""A unified diff of a file and its repaired copy.

A repair adds and removes no lines, so the two files can be compared line by line, in linear time.
"""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from ..util.files import open_text

_Lines = tuple[str, str]
"""A line before and after the repair."""


def unified_diff(old: Path, new: Path, encoding: str) -> Iterator[str]:
    """Yield the text of the diff, with one line of context, under the old file's name."""
    with (
        open_text(old, encoding, newline="\n") as before,
        open_text(new, encoding, newline="\n") as after,
    ):
        hunks = _hunks(zip_longest(before, after, fillvalue=""))
        for count, (start, hunk) in enumerate(hunks):
            if count == 0:
                yield f"--- {old}\n+++ {old}\n"
            yield f"@@ -{start},{len(hunk)} +{start},{len(hunk)} @@\n"
            for old_line, new_line in hunk:
                if old_line == new_line:
                    yield _marked(" ", old_line)
                else:
                    yield _marked("-", old_line) + _marked("+", new_line)


def _marked(sign: str, line: str) -> str:
    end = "" if line.endswith("\n") else "\n\\ No newline at end of file\n"
    return sign + line + end


def _hunks(lines: Iterator[_Lines]) -> Iterator[tuple[int, list[_Lines]]]:
    """Yield each run of changed lines with its context, after the number of its first line."""
    hunk: list[_Lines] = []
    start = 1
    has_change = follows_change = False
    for number, (old_line, new_line) in enumerate(lines, 1):
        is_change = old_line != new_line
        if not is_change and not follows_change:
            if has_change:
                yield start, hunk
            hunk, start, has_change = [], number, False
        hunk.append((old_line, new_line))
        has_change |= is_change
        follows_change = is_change
    if has_change:
        yield start, hunk
