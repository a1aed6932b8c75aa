"""Where bytes become text, and where output becomes a file: whole or not at all."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from .errors import InputError

_UNDECODED = re.compile("[\0\udc80-\udcff]")


def _open(path: Path, mode: str, **text_options: Any) -> IO[Any]:
    """Open a local file, compressed or not by its extension."""
    import smart_open

    return smart_open.open(path.absolute(), mode, **text_options)


def read_lines(path: Path, encoding: str = "utf-8") -> Iterator[str]:
    """Yield the lines of a text file without their ends. Only LF and CRLF end a line."""
    with _open(path, "r", encoding=encoding, errors="surrogateescape", newline="\n") as lines:
        for number, line in enumerate(lines, 1):
            if _UNDECODED.search(line):
                raise InputError(
                    f"not {encoding} text; name its encoding with --encoding, such as utf-16",
                    path,
                    number,
                )
            if number == 1:
                line = line.removeprefix("\ufeff")
            yield line.removesuffix("\n").removesuffix("\r")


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
