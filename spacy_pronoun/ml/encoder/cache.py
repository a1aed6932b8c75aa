"""Keeping an encoder's readings on disk, in the folder that SPACY_PRONOUN_CACHE names."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from ...util.outputs import atomic_path
from .network import Encoder, Query, Reading

VERSION = 1


def read_cached(encoder: Encoder, queries: Sequence[Query], spellings: list[int]) -> list[Reading]:
    """Read as `Encoder.read` does, but each window only once."""
    if not (folder := os.environ.get("SPACY_PRONOUN_CACHE")):
        return encoder.read(queries, spellings)
    keys = (repr((VERSION, encoder.name, tuple(query), spellings)) for query in queries)
    paths = [Path(folder, hashlib.sha256(key.encode()).hexdigest()) for key in keys]
    found = {path: reading for path in paths if (reading := _load(path))}
    missing = {path: query for path, query in zip(paths, queries, strict=True) if path not in found}
    for path, reading in zip(missing, encoder.read(list(missing.values()), spellings), strict=True):
        with atomic_path(path) as scratch:
            save_file(reading._asdict(), scratch)
        found[path] = reading
    return [found[path] for path in paths]


def _load(path: Path) -> Reading | None:
    try:
        return Reading(**load_file(path))
    except (FileNotFoundError, SafetensorError):
        return None
