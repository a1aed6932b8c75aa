"""A stored model as a NumPy archive: plain arrays and JSON, with a version and no pickle."""

import io
import json
import zlib
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar
from zipfile import BadZipFile

import numpy as np

from .errors import InputError, check_version

T = TypeVar("T")


class Archive(NamedTuple):
    """A file format: its name for messages, its current version, and whether it is zipped."""

    kind: str
    version: int
    compressed: bool

    def write(self, values: Mapping[str, Any]) -> bytes:
        """Store arrays as they are, and other values as JSON in arrays of bytes."""
        arrays: dict[str, Any] = {
            key: value
            if isinstance(value, np.ndarray)
            else np.frombuffer(json.dumps(value).encode(), np.uint8)
            for key, value in values.items()
        }
        arrays[f"{self.kind}_version"] = self.version
        file = io.BytesIO()
        save = np.savez_compressed if self.compressed else np.savez
        save(file, **arrays)
        return file.getvalue()

    def read(self, data: bytes, name: str | None, build: Callable[[dict[str, Any]], T]) -> T:
        """Return what `build` makes of the stored values."""
        try:
            arrays = dict(np.lib.npyio.NpzFile(io.BytesIO(data)))
            check_version(self.kind, int(arrays.pop(f"{self.kind}_version")), self.version, name)
            return build(
                {
                    key: json.loads(array.tobytes()) if array.dtype == np.uint8 else array
                    for key, array in arrays.items()
                }
            )
        except InputError:
            raise
        except (BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error) as error:
            raise InputError(f"not a saved {self.kind}, or a truncated one", name) from error
