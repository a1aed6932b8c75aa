"""Writes converted documents: to one `.spacy` file, a folder of them, or a task file."""

from collections.abc import Iterable
from pathlib import Path

from spacy.tokens import Doc, DocBin

from ..errors import InputError
from ..outputs import atomic_path, write_text

_ATTRS = ("POS", "MORPH")


def pack_docs(docs: Iterable[Doc]) -> bytes:
    return DocBin(_ATTRS, docs=docs).to_bytes()


def write_docs(parts: Iterable[bytes], path: Path) -> None:
    """Write the parts in order: merged if the path ends in `.spacy`, else into a new folder."""
    if path.suffix != ".spacy" and path.exists() and any(path.iterdir()):
        raise InputError("this folder is not empty; name a new one", path)
    with atomic_path(path) as scratch:
        if path.suffix == ".spacy":
            whole = DocBin(_ATTRS)
            for part in parts:
                whole.merge(DocBin().from_bytes(part))
            whole.to_disk(scratch)
        else:
            scratch.mkdir()
            for number, part in enumerate(parts, 1):
                (scratch / f"{path.name}-{number:06}.spacy").write_bytes(part)


def write_task(parts: Iterable[str], path: Path) -> None:
    with write_text(path) as file:
        file.writelines(parts)
