"""Writes converted documents: to a folder of `.spacy` files, or to a task file."""

from collections.abc import Iterable
from pathlib import Path

from ..util.errors import InputError
from ..util.outputs import atomic_path, write_text


def write_shards(parts: Iterable[bytes], path: Path) -> None:
    """Write a new folder of `.spacy` files, whose names keep their order."""
    if path.exists() and any(path.iterdir()):
        raise InputError("this folder is not empty; name a new one", path)
    with atomic_path(path) as scratch:
        scratch.mkdir()
        for number, part in enumerate(parts, 1):
            (scratch / f"{path.name}-{number:06}.spacy").write_bytes(part)


def write_task(parts: Iterable[str], path: Path) -> None:
    with write_text(path) as file:
        file.writelines(parts)
