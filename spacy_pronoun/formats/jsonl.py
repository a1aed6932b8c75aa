"""A document a line: `{"id": ..., "source": [segments], "target": [segments]}`.

Segments are numbered through the whole file. A side may also be one string.
"""

import json
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any

from ..util.errors import InputError
from ..util.files import MAX_LINE, read_placed_lines
from .json_strings import SURROGATE, escapes_letters, find_strings
from .mapped import MappedText
from .options import Options
from .records import Key, Segment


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
        _, targets = _sides(record, path, line)
        keys = [(done + i + 1, 0) for i in range(len(targets))]
        done += len(keys)
        if not any(key in wanted for key in keys):
            continue
        strings = {string.address: string for string in find_strings([(offset, raw)])}
        is_list = isinstance(record["target"], list)
        ascii_only = escapes_letters(raw)
        for i, key in enumerate(keys):
            if key in wanted:
                address = ("target", i) if is_list else ("target",)
                yield key, strings[address].mapped(ascii_only)


def sources(path: Path, options: Options) -> Iterator[Segment]:
    number = 0
    for line, _, _, record in read_objects(path, options.encoding):
        for source in _side(record, "source", path, line):
            number += 1
            yield Segment(source, "", number, line=line)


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


def _sides(record: dict[str, Any], path: Path, line: int) -> tuple[list[str], list[str]]:
    source, target = (_side(record, name, path, line) for name in ("source", "target"))
    if len(source) != len(target):
        counts = f"{len(source)} source segments but {len(target)} target segments"
        raise InputError(counts, path, line)
    return source, target


def _side(record: dict[str, Any], name: str, path: Path, line: int) -> list[str]:
    value = record.get(name)
    side = [value] if isinstance(value, str) else value
    if not isinstance(side, list) or not all(isinstance(text, str) for text in side):
        raise InputError(f'"{name}" must be a string or a list of strings', path, line)
    if SURROGATE.search("".join(side)):
        raise InputError(f'"{name}" has half of a surrogate pair', path, line)
    return side
