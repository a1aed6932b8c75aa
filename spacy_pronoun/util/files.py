"""Where bytes become text."""

import io
import json
import lzma
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from .errors import InputError

MAX_LINE = 50_000_000
"""Characters in a line, which in JSONL is a whole document."""
MAX_ROW = 2_000_000
"""Characters in a line of a table, a PO file or subtitles."""
BLOCK = 1 << 16

COMPILED_CATALOGUE = (
    "is a compiled gettext catalogue; give the PO file that it was made from, "
    "or make one with msgunfmt"
)
_BINARY_KINDS = {
    b"\xde\x12\x04\x95": COMPILED_CATALOGUE,
    b"\x95\x04\x12\xde": COMPILED_CATALOGUE,
    b"PK\3\4": "is a ZIP archive, such as a spreadsheet or a Word file; save it as text or CSV",
    b"\xd0\xcf\x11\xe0": "is an Office file; save it as text or CSV",
    b"\x1f\x8b": "is compressed; add .gz to its name",
}
"""What the first bytes of some files that are not text tell their user."""
_CR_LINE = re.compile("[^\r]*\r|[^\r]+")
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


def compression(path: Path) -> str | None:
    suffix = path.suffix.lower()
    return suffix if suffix in (".gz", ".bz2", ".xz") else None


def format_suffix(path: Path) -> str:
    """Return the extension in lower case, passing over that of a compressed file."""
    return (path.with_suffix("") if compression(path) else path).suffix.lower()


def open_file(path: Path, mode: str, **text_options: Any) -> Any:
    """Open a local file, compressed or not by its extension."""
    import smart_open

    method = compression(path) or "disable"
    return smart_open.open(path.absolute(), mode, compression=method, **text_options)


@contextmanager
def _open_input(path: Path) -> Iterator[io.BufferedReader]:
    """Open a file for reading, and name it if it turns out to be a damaged archive."""
    try:
        with open_file(path, "rb") as file:
            yield file
    except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
        if getattr(error, "errno", None):
            raise
        raise InputError(f"cannot be decompressed: {error}", path) from None


@contextmanager
def open_text(path: Path, encoding: str | None, **options: Any) -> Iterator[io.TextIOWrapper]:
    """Open text in the named encoding, or else as UTF-8, -16 or -32, by its first bytes."""
    with _open_input(path) as file:
        start = file.peek(4)
        for signature, kind in _BINARY_KINDS.items():
            if start.startswith(signature):
                raise InputError(kind, path)
        try:
            text = io.TextIOWrapper(file, encoding or json.detect_encoding(start), **options)
        except LookupError:
            raise InputError(f"unknown encoding {encoding!r}", path) from None
        yield text


def read_blocks(path: Path) -> Iterator[bytes]:
    """Yield the bytes of a file, a block at a time."""
    with _open_input(path) as file:
        yield from iter(partial(file.read, BLOCK), b"")


def read_start(path: Path) -> str:
    """Return the start of a file, in which ASCII can be read whatever the file's encoding."""
    return next(read_blocks(path), b"").decode("latin-1").replace("\0", "")


def read_lines(
    path: Path, encoding: str | None = None, option: str | None = "--encoding"
) -> Iterator[str]:
    """Yield the lines of a text file without their ends. LF and CRLF end a line.

    CR alone does so only in a file with no LF, as older Mac programs save them.
    option: The one with which a user names this file's encoding, if there is one.
    """
    return (line for _, line in read_placed_lines(path, encoding, option, limit=MAX_LINE))


def read_placed_lines(
    path: Path, encoding: str | None, option: str | None = "--encoding", *, limit: int = MAX_ROW
) -> Iterator[tuple[int, str]]:
    """Yield each line as `read_lines` does, after its offset in characters, not counting BOMs."""
    advice = f"name its encoding, such as cp1252, with {option}" if option else "save it as UTF-8"
    offset = 0
    with open_text(path, encoding, errors="surrogateescape", newline="\n") as file:
        undecoded = f"not {file.encoding} text; {advice}"
        binary = f"has a NUL byte, so it is a binary file or not {file.encoding}; save it as text"
        try:
            for number, line in enumerate(iter(partial(file.readline, limit + 1), ""), 1):
                if odd := _NOT_TEXT.search(line):
                    raise InputError(binary if odd[0] == "\0" else undecoded, path, number)
                if len(line) > limit:
                    raise InputError(f"a line of more than {limit:,} characters", path, number)
                if number == 1:
                    line = line.lstrip("\ufeff")
                whole_file = number == 1 and not line.endswith("\n")
                for part in _CR_LINE.findall(line) if whole_file else [line]:
                    yield offset, part.rstrip("\r\n")
                    offset += len(part)
        except UnicodeError:
            raise InputError(undecoded, path) from None
