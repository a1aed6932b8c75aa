"""Where bytes become text, and where output becomes a file: whole or not at all."""

import codecs
import lzma
import re
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from .errors import InputError

MAX_LINE = 50_000_000
"""Characters in a line, which in JSONL is a whole document."""
MAX_ROW = 2_000_000
"""Characters in a line of a table, a PO file or subtitles."""

_BLOCK = 1 << 16
_CR_LINE = re.compile("[^\r]*\r|[^\r]+")
_UNDECODED = re.compile("[\0\udc80-\udcff]")


class Patch(NamedTuple):
    """Replace a stretch of a file."""

    start: int
    end: int
    text: str


def _compression(path: Path) -> str | None:
    suffix = path.suffix.lower()
    return suffix if suffix in (".gz", ".bz2", ".xz") else None


def _open(path: Path, mode: str, **text_options: Any) -> IO[Any]:
    """Open a local file, compressed or not by its extension."""
    import smart_open

    compression = _compression(path) or "disable"
    return smart_open.open(path.absolute(), mode, compression=compression, **text_options)


@contextmanager
def open_input(path: Path, mode: str, **text_options: Any) -> Iterator[IO[Any]]:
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
    with open_input(path, "rb") as file:
        yield from iter(partial(file.read, _BLOCK), b"")


def read_placed_lines(
    path: Path, encoding: str = "utf-8", limit: int = MAX_ROW
) -> Iterator[tuple[int, str]]:
    """Yield each line as `read_lines` does, after its offset in characters, not counting a BOM."""
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}", path) from None
    wrong = f"not {encoding} text; name its encoding with --encoding, such as utf-16 or cp1252"
    offset = 0
    with open_input(path, "r", encoding=encoding, errors="surrogateescape", newline="\n") as file:
        try:
            for number, line in enumerate(iter(partial(file.readline, limit + 1), ""), 1):
                if _UNDECODED.search(line):
                    raise InputError(wrong, path, number)
                if len(line) > limit:
                    raise InputError(f"a line of more than {limit:,} characters", path, number)
                if number == 1:
                    line = line.removeprefix("\ufeff")
                whole_file = number == 1 and not line.endswith("\n")
                for part in _CR_LINE.findall(line) if whole_file else [line]:
                    yield offset, part.rstrip("\r\n")
                    offset += len(part)
        except UnicodeError:
            raise InputError(wrong, path) from None


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """Yield the lines of a text file without their ends. LF and CRLF end a line.

    CR alone does so only in a file with no LF, as older Mac programs save them.
    """
    return (line for _, line in read_placed_lines(path, encoding, MAX_LINE))


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a scratch path, for a file or a folder, that becomes `path` if all goes well.

    A symbolic link is followed, and a device or pipe is written to: neither is replaced.
    """
    stream = path.is_char_device() or path.is_fifo()
    real = path.resolve()
    if not stream:
        real.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(
        dir=None if stream else real.parent, prefix=".partial-"
    ) as tmp:
        scratch = Path(tmp, path.name)
        yield scratch
        if stream:
            with scratch.open("rb") as done, path.open("wb") as device:
                shutil.copyfileobj(done, device)
            return
        if real.is_file():
            shutil.copymode(real, scratch)
        scratch.replace(real)


@contextmanager
def write_text(path: Path, encoding: str = "utf-8") -> Iterator[IO[str]]:
    """Open a text file for writing atomically. Line ends are written as given."""
    with atomic_path(path) as scratch, _open(scratch, "w", encoding=encoding, newline="") as file:
        yield file


def splice(path: Path, output: Path, patches: Iterable[Patch], encoding: str | None) -> None:
    """Copy a file with patches, which must not overlap. Every other byte stays as it is.

    encoding: With one, offsets are those of `read_placed_lines`. With None they count bytes,
        and a patch's text is its bytes read as Latin-1.
    """
    ordered = sorted(patches, key=lambda patch: patch[:2])
    if not ordered and _compression(path) == _compression(output):
        shutil.copyfile(path, output)
        return
    codec, bom = _exact_codec(path, encoding) if encoding else ("latin-1", False)
    text_options = {"encoding": codec, "newline": ""}
    with open_input(path, "r", **text_options) as old, _open(output, "w", **text_options) as new:
        done = -bom
        for start, end, text in ordered:
            while done < start:
                step = min(start - done, _BLOCK)
                new.write(old.read(step))
                done += step
            try:
                new.write(text)
            except UnicodeEncodeError:
                raise InputError(f"{text!r} cannot be written in {encoding}", path) from None
            done += len(old.read(end - start))
        shutil.copyfileobj(old, new)


def _exact_codec(path: Path, encoding: str) -> tuple[str, bool]:
    """Return a codec that keeps a file's byte order and BOM, and whether there is a BOM."""
    head = next(read_blocks(path), b"")
    codec = codecs.lookup(encoding).name.removesuffix("-sig")
    if codec in ("utf-16", "utf-32"):
        codec += "-le" if head.startswith(codecs.BOM_LE) else "-be"
    return codec, head[:4].decode(codec, "ignore").startswith("\ufeff")
