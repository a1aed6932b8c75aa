"""How far a long count has come, kept on disk so that it can go on after an interrupt."""

import hashlib
import json
import time
import warnings
from pathlib import Path

from ..util.errors import InputError
from ..util.outputs import write_text
from .index import Index

VERSION = 1
_SECONDS_BETWEEN_SAVES = 5


class Checkpoint:
    """A running total. Its file is named after the strings, so no other count can pick it up."""

    def __init__(self, folder: Path | None, index: Index) -> None:
        self.residue, self.analogies = 0, 0
        self._residues = index.residues
        self._saved = time.monotonic()
        self.path = folder and Path(folder, f"count-{_fingerprint(index)}.json")
        if self.path and self.path.is_file():
            self._load(self.path)
            done = self.residue / index.residues
            warnings.warn(f"resuming at {done:.0%}, from {self.path}", stacklevel=2)

    def _load(self, path: Path) -> None:
        try:
            state = json.loads(path.read_bytes())
        except ValueError:
            state = None
        match state:
            case {"version": version} if version != VERSION:
                raise InputError(f"a checkpoint of version {version}; this reads {VERSION}", path)
            case {"residue": int(at), "analogies": int(found)} if 0 <= at <= self._residues:
                self.residue, self.analogies = at, found
            case _:
                raise InputError("a damaged checkpoint; delete it to count afresh", path)

    def advance(self, residue: int, analogies: int) -> None:
        self.residue, self.analogies = residue, self.analogies + analogies
        if time.monotonic() - self._saved >= _SECONDS_BETWEEN_SAVES:
            self._save()

    def close(self) -> None:
        """Keep the file of an unfinished count, and remove that of a finished one."""
        if 0 < self.residue < self._residues:
            self._save()
        elif self.path and self.path.is_file():
            self.path.unlink(missing_ok=True)

    def _save(self) -> None:
        self._saved = time.monotonic()
        if self.path:
            state = {"version": VERSION, "residue": self.residue, "analogies": self.analogies}
            try:
                with write_text(self.path) as file:
                    json.dump(state, file)
            except OSError as error:
                warnings.warn(f"this count cannot be resumed: {error}", stacklevel=2)
                self.path = None


def _fingerprint(index: Index) -> str:
    digest = hashlib.sha256()
    for array in index:
        digest.update(array.data)
    return digest.hexdigest()[:32]
