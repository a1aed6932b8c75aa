"""How a pipe that holds one file, learned without a gradient, is saved and loaded."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

from spacy.pipeline import Pipe

from ..util.outputs import write_bytes


class StoredPipe(Pipe):
    """A subclass defines `to_bytes` and `restore`, and gets the rest of spaCy's saving methods.

    A pipe with nothing loaded saves nothing, and has no folder.
    """

    name: str
    file = "model"

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        raise NotImplementedError

    def restore(self, data: bytes, name: str) -> None:
        """Take up what `to_bytes` gave. `name` says where it came from, for errors."""
        raise NotImplementedError

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        if data:
            self.restore(data, self.name)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        file = Path(path, self.file)
        if data := self.to_bytes():
            write_bytes(file, data)
        elif file.exists():
            file.unlink()
            file.parent.rmdir()

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        if Path(path).is_dir():
            file = Path(path, self.file)
            self.restore(file.read_bytes(), str(file))
        return self
