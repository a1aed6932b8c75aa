"""Where bytes become text, and where output becomes a file: whole or not at all."""

import lzma
import re
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from .errors import InputError

MAX_LINE = 50_000_000
"""Characters in a line, which in JSONL is a whole document."""

_BLOCK = 1 << 16
_UNDECODED = re.compile("[\0\udc80-\udcff]")


def _compression(path: Path) -> str | None:
    suffix = path.suffix.lower()
    return suffix if suffix in (".gz", ".bz2", ".xz") else None


def _open(path: Path, mode: str, **text_options: Any) -> IO[Any]:
    """Open a local file, compressed or not by its extension."""
    import smart_open

    compression = _compression(path) or "disable"
    return smart_open.open(path.absolute(), mode, compression=compression, **text_options)


@contextmanager
def _reading(path: Path, mode: str, **text_options: Any) -> Iterator[IO[Any]]:
    """Open a file for reading, and name it if it turns out to be a damaged archive."""
    try:
        with _open(path, mode, **text_options) as file:
            yield file
    except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
        if getattr(error, "errno", None):
            raise
        raise InputError(f"cannot be decompressed: {error}", path) from None


def format_suffix(path: Path) -> str:
    """Return the extension in lower case, passing over that of a compressed file."""
    return (path.with_suffix("") if _compression(path) else path).suffix.lower()


def read_blocks(path: Path) -> Iterator[bytes]:
    """Yield the bytes of a file, a block at a time."""
    with _reading(path, "rb") as file:
        yield from iter(partial(file.read, _BLOCK), b"")


def read_placed_lines(path: Path, encoding: str = "utf-8") -> Iterator[tuple[int, str]]:
    """Yield each line as `read_lines` does, after its offset in characters, not counting a BOM."""
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}", path) from None
    wrong = f"not {encoding} text; name its encoding with --encoding, such as utf-16 or cp1252"
    offset = 0
    with _reading(path, "r", encoding=encoding, errors="surrogateescape", newline="\n") as file:
        try:
            for number, line in enumerate(iter(partial(file.readline, MAX_LINE + 1), ""), 1):
                if _UNDECODED.search(line):
                    raise InputError(wrong, path, number)
                if len(line) > MAX_LINE:
                    raise InputError(f"a line of more than {MAX_LINE:,} characters", path, number)
                if number == 1:
                    line = line.removeprefix("\ufeff")
                    if not line.endswith("\n") and "\r" in line.rstrip("\r"):
                        raise InputError("its lines end in CR alone; save it with LF or CRLF", path)
                yield offset, line.rstrip("\r\n")
                offset += len(line)
        except UnicodeError:
            raise InputError(wrong, path) from None


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """Yield the lines of a text file without their ends. Only LF and CRLF end a line."""
    return (line for _, line in read_placed_lines(path, encoding))


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a scratch path, for a file or a folder, that becomes `path` if all goes well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
        scratch = Path(folder, path.name)
        yield scratch
        if path.is_file():
            shutil.copymode(path, scratch)
        scratch.replace(path)


@contextmanager
def write_text(path: Path, encoding: str = "utf-8") -> Iterator[IO[str]]:
    """Open a text file for writing atomically. Line ends are written as given."""
    with atomic_path(path) as scratch, _open(scratch, "w", encoding=encoding, newline="") as file:
        yield file
