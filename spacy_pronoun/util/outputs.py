"""Where output becomes a file: whole or not at all."""

import errno
import os
import re
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from os import PathLike
from pathlib import Path
from typing import IO

from .files import open_file

_SCRATCH = ".partial-"
_STANDARD_STREAMS = {"/dev/stdout": 1, "/dev/stderr": 2}
_DESCRIPTOR = re.compile(r"/(?:dev|proc/self)/fd/(\d+)")
_MAX_LINKS = 40
_WRITE_BITS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a scratch path, for a file or a folder, that becomes `path` if all goes well.

    A file that is replaced keeps its links, owner and permissions, and a read-only one is refused.
    A device, a pipe or an open descriptor such as /dev/stdout is written to, and not replaced.
    """
    descriptor = _descriptor(path)
    is_stream = descriptor is not None or path.is_char_device() or path.is_fifo()
    real = path.resolve()
    if not is_stream:
        _refuse_read_only(path)
        real.parent.mkdir(parents=True, exist_ok=True)
    parent = None if is_stream else real.parent
    with _naming(path), tempfile.TemporaryDirectory(dir=parent, prefix=_SCRATCH) as folder:
        scratch = Path(folder, path.name)
        yield scratch
        if is_stream:
            _send(scratch, path, descriptor)
        elif not real.is_file() or _can_stand_in(scratch, real):
            scratch.replace(real)
        else:
            _overwrite(real, scratch)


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


def _descriptor(path: Path) -> int | None:
    """Return the open file descriptor that a path such as /dev/stdout stands for, if any."""
    for _ in range(_MAX_LINKS):
        name = os.path.normpath(path.absolute())
        if name in _STANDARD_STREAMS:
            return _STANDARD_STREAMS[name]
        if match := _DESCRIPTOR.fullmatch(name):
            return int(match[1])
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _send(scratch: Path, path: Path, descriptor: int | None) -> None:
    """Copy to a stream. Opening a descriptor's file again would erase what it already holds."""
    sys.stdout.flush()
    with (
        scratch.open("rb") as done,
        path.open("wb") if descriptor is None else open(descriptor, "wb", closefd=False) as stream,
    ):
        shutil.copyfileobj(done, stream)


def _refuse_read_only(path: Path) -> None:
    """Renaming over a file needs no permission on it, and the superuser needs none at all."""
    if path.is_file() and not (path.stat().st_mode & _WRITE_BITS and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "is read-only, and was left as it is", str(path))


def _can_stand_in(scratch: Path, old: Path) -> bool:
    """Give the new file the old one's owner and permissions. Say whether it may take its name."""
    before, after = old.stat(), scratch.stat()
    if before.st_nlink > 1:
        return False
    if (before.st_uid, before.st_gid) != (after.st_uid, after.st_gid):
        try:
            os.chown(scratch, before.st_uid, before.st_gid)
        except OSError:
            return False
    shutil.copystat(old, scratch)  # This carries access control lists too.
    os.utime(scratch)
    return True


def _overwrite(old: Path, scratch: Path) -> None:
    """Write new content into the old file itself, so that its other names and its owner stay."""
    old_size, new_size = old.stat().st_size, scratch.stat().st_size

    def copy_from(start: int) -> None:
        with scratch.open("rb") as new, old.open("r+b") as file:
            new.seek(start)
            file.seek(start)
            shutil.copyfileobj(new, file)
            file.truncate()

    # The file grows first. If the disk is too full for that, none of the old content is lost.
    if new_size > old_size:
        try:
            copy_from(old_size)
        except BaseException:
            os.truncate(old, old_size)
            raise
    try:
        copy_from(0)
    except (KeyboardInterrupt, SystemExit):
        copy_from(0)
        raise


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Have a failure to write name the user's file, where it would name none or the scratch."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EFBIG) or _SCRATCH in str(error.filename):
            error.filename = str(path)
        raise
