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
    """Read as `Encoder.read` does, but take a window from the cache if it has been read before."""
    folder = os.environ.get("SPACY_PRONOUN_CACHE")
    if not folder:
        return encoder.read(queries, spellings)
    paths = [Path(folder, _file_name(encoder, query, spellings)) for query in queries]
    found = {path: reading for path in paths if (reading := _load(path))}
    missing = {path: query for path, query in zip(paths, queries, strict=True) if path not in found}
    readings = encoder.read(list(missing.values()), spellings)
    for path, reading in zip(missing, readings, strict=True):
        with atomic_path(path) as scratch:
            save_file(reading._asdict(), scratch)
        found[path] = reading
    return [found[path] for path in paths]


def _file_name(encoder: Encoder, query: Query, spellings: list[int]) -> str:
    question = repr((VERSION, encoder.name, tuple(query), spellings))
    return hashlib.sha256(question.encode()).hexdigest()


def _load(path: Path) -> Reading | None:
    try:
        return Reading(**load_file(path))
    except (FileNotFoundError, SafetensorError):
        return None
