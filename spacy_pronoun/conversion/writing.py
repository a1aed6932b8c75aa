"""Writes converted documents: to one `.spacy` file, a folder of them, or a task file."""

from collections.abc import Iterable
from pathlib import Path

from spacy.tokens import DocBin

from ..errors import InputError
from ..outputs import atomic_path, write_text

ATTRS = ("POS", "MORPH")


def write_docs(parts: Iterable[DocBin], path: Path) -> None:
    """Write one `.spacy` file. Its format makes that a single step, so all is held in memory."""
    with atomic_path(path) as scratch:
        whole = DocBin(ATTRS)
        for part in parts:
            whole.merge(part)
        whole.to_disk(scratch)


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
