"""Where output becomes a file: whole or not at all."""

import errno
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from os import PathLike
from pathlib import Path
from typing import IO

from .files import open_file

_SCRATCH = ".partial-"


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a scratch path, for a file or a folder, that becomes `path` if all goes well.

    A symbolic link is followed, and a device or pipe is written to: neither is replaced.
    """
    stream = path.is_char_device() or path.is_fifo()
    real = path.resolve()
    if not stream:
        real.parent.mkdir(parents=True, exist_ok=True)
    with (
        _naming(path),
        tempfile.TemporaryDirectory(dir=None if stream else real.parent, prefix=_SCRATCH) as folder,
    ):
        scratch = Path(folder, path.name)
        yield scratch
        if stream:
            with scratch.open("rb") as done, path.open("wb") as device:
                shutil.copyfileobj(done, device)
            return
        if real.is_file():
            shutil.copymode(real, scratch)
        scratch.replace(real)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Have a failure to write name the user's file, where it would name none or the scratch."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EFBIG) or _SCRATCH in str(error.filename):
            error.filename = str(path)
        raise


def write_bytes(path: str | PathLike[str], data: bytes) -> None:
    with atomic_path(Path(path)) as scratch:
        scratch.write_bytes(data)


@contextmanager
def write_text(path: Path) -> Iterator[IO[str]]:
    """Open a file for writing in UTF-8. Line ends are written as given."""
    with (
        atomic_path(path) as scratch,
        open_file(scratch, "w", encoding="utf-8", newline="") as file,
    ):
        yield file


def write_results(path: Path | None) -> AbstractContextManager[IO[str]]:
    """Open the file that the user named for a command's results, or else standard output."""
    return write_text(path) if path else nullcontext(sys.stdout)
