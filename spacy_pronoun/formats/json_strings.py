"""Finds the strings of valid JSON, and where each stands. The `json` module gives no places."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .mapped import MappedText

Address = tuple[str | int, ...]
"""The keys and array indices that lead to a value."""

SURROGATE = re.compile("[\ud800-\udfff]")

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{},]')
_ESCAPE = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|\\u....|\\.")


class JsonString(NamedTuple):
    address: Address
    line: int
    offset: int
    raw: str
    """As it is written, with its quotes and escapes."""

    @property
    def text(self) -> str:
        return json.loads(self.raw)

    def mapped(self, ascii_only: bool) -> MappedText:
        """ascii_only: Whether new letters outside ASCII are written as escapes."""
        text = MappedText(lambda new: json.dumps(new, ensure_ascii=ascii_only)[1:-1])
        text.add_decoded(self.raw[1:-1], self.offset + 1, _ESCAPE, _unescape)
        return text


def find_strings(lines: Iterable[tuple[int, str]]) -> Iterator[JsonString]:
    """Yield each string that is a value. The lines come after their offsets in the file."""
    # For each open array, the index reached; for each open object, its key, or None before one.
    trail: list[str | int | None] = []
    for number, (offset, line) in enumerate(lines, 1):
        for match in _TOKEN.finditer(line):
            token = match[0]
            if token in ("[", "{"):
                trail.append(0 if token == "[" else None)
            elif token in ("]", "}"):
                trail.pop()
            elif token == ",":
                trail[-1] = trail[-1] + 1 if isinstance(trail[-1], int) else None
            elif trail and trail[-1] is None:
                trail[-1] = json.loads(token)
            else:
                address = tuple(step for step in trail if step is not None)
                yield JsonString(address, number, offset + match.start(), token)


def escapes_letters(raw: str) -> bool:
    """Whether some JSON was written with an escape for everything outside ASCII."""
    return raw.isascii() and "\\u" in raw


def _unescape(escape: str) -> str:
    return json.loads(f'"{escape}"')
