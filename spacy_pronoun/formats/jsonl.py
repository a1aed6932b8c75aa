"""A document a line: `{"id": ..., "source": [segments], "target": [segments]}`.

Segments are numbered through the whole file. A side may also be one string.
"""

import json
import re
from collections.abc import Container, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from ..util.errors import InputError
from ..util.files import MAX_LINE, read_placed_lines
from .mapped import MappedText
from .options import Options
from .records import Key, Segment

_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*:)?|[\[\]{}]')
_ESCAPE = re.compile(r"(?i)\\ud[89ab]..\\ud[c-f]..|\\u....|\\.")
_SURROGATE = re.compile("[\ud800-\udfff]")


def read(path: Path, options: Options) -> Iterator[tuple[str, Segment]]:
    number = 0
    previous = None
    for line, _, _, record in read_objects(path, options.encoding):
        sources, targets = _sides(record, path, line)
        name = str(record.get("id", f"{path.name}:{line}"))
        # Lines of one segment each belong together if they share an id; lists never do.
        if name == previous and isinstance(record["target"], list):
            name = f"{name}:{line}"
        previous = name
        for source, target in zip(sources, targets, strict=True):
            number += 1
            yield name, Segment(source, target, number, line=line)


def locate(
    path: Path, options: Options, wanted: Container[Key]
) -> Iterator[tuple[Key, MappedText]]:
    done = 0
    for line, offset, raw, record in read_objects(path, options.encoding):
        keys = [(done + i + 1, 0) for i in range(len(_sides(record, path, line)[1]))]
        done += len(keys)
        if any(key in wanted for key in keys):
            escape = partial(_escape, ascii_only=raw.isascii() and "\\u" in raw)
            for key, string in zip(keys, _target_strings(raw), strict=True):
                text = MappedText(escape)
                text.add_decoded(string[1][1:-1], offset + string.start() + 1, _ESCAPE, _unescape)
                if key in wanted:
                    yield key, text


def read_objects(
    path: Path, encoding: str | None, option: str | None = "--encoding"
) -> Iterator[tuple[int, int, str, dict[str, Any]]]:
    """Yield the number, offset, text and object of each line that is not blank."""
    lines = read_placed_lines(path, encoding, option, limit=MAX_LINE)
    for line, (offset, raw) in enumerate(lines, 1):
        if not raw.strip():
            continue
        try:
            record = json.loads(raw)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "too long a number, or nested too deeply")
            raise InputError(f"not a JSON object on one line: {cause}", path, line) from None
        if not isinstance(record, dict):
            raise InputError("each line must be one JSON object", path, line)
        yield line, offset, raw, record


def _sides(record: dict[str, Any], path: Path, line: int) -> list[list[str]]:
    sides = []
    for name in ("source", "target"):
        value = record.get(name)
        side = [value] if isinstance(value, str) else value
        if not isinstance(side, list) or not all(isinstance(text, str) for text in side):
            raise InputError(f'"{name}" must be a string or a list of strings', path, line)
        if _SURROGATE.search("".join(side)):
            raise InputError(f'"{name}" has half of a surrogate pair', path, line)
        sides.append(side)
    if len(sides[0]) != len(sides[1]):
        counts = f"{len(sides[0])} source segments but {len(sides[1])} target segments"
        raise InputError(counts, path, line)
    return sides


def _target_strings(raw: str) -> list[re.Match[str]]:
    """Find the strings of "target" in a line that is known to be valid."""
    strings: list[re.Match[str]] = []
    depth = 0
    inside = False
    for token in _TOKEN.finditer(raw):
        if not token[1]:
            depth += 1 if token[0] in "[{" else -1
        elif token[2] and depth == 1:
            inside = json.loads(token[1]) == "target"
            if inside:
                strings = []
        elif inside:
            strings.append(token)
    return strings


def _escape(text: str, ascii_only: bool) -> str:
    return json.dumps(text, ensure_ascii=ascii_only)[1:-1]


def _unescape(escape: str) -> str:
    return json.loads(f'"{escape}"')
