"""Merges DocBins into one file, in flat memory.

`DocBin.to_disk` holds several copies of all the Docs, and compresses them slowly after the
workers have finished. This writes the same message, whose fields spaCy documents, from spool files.
"""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import numpy as np
from spacy.tokens import DocBin
from srsly.msgpack import Packer

from ..util.errors import InputError
from ..util.outputs import atomic_path

ATTRS = ("POS", "MORPH")

_ARRAYS = "tokens", "spaces", "lengths"
_LISTS = "cats", "flags", "span_groups"
_BIN32 = b"\xc6"
_MAX_BYTES = 1 << 31


def write_docs(parts: Iterable[DocBin], path: Path) -> None:
    """Write DocBins of `ATTRS` as one `.spacy` file."""
    packer, merged, count = Packer(use_bin_type=True), DocBin(ATTRS), 0
    with atomic_path(path) as scratch, ExitStack() as stack:
        spools = {
            name: stack.enter_context(TemporaryFile(dir=scratch.parent))
            for name in (*_ARRAYS, *_LISTS)
        }
        for part in parts:
            count += len(part)
            merged.strings |= part.strings
            lengths = np.array([len(tokens) for tokens in part.tokens], np.int32)
            for name, arrays in zip(_ARRAYS, (part.tokens, part.spaces, [lengths]), strict=True):
                spools[name].writelines(array.tobytes() for array in arrays)
            for name in _LISTS:
                spools[name].writelines(map(packer.pack, getattr(part, name)))
            if spools["tokens"].tell() >= _MAX_BYTES:
                raise InputError("too many words for one .spacy file; name a folder", path)
        compressor = zlib.compressobj(level=1)
        with scratch.open("wb") as file:
            file.writelines(map(compressor.compress, _message(packer, merged, count, spools)))
            file.write(compressor.flush())


def _message(
    packer: Packer, merged: DocBin, count: int, spools: Mapping[str, IO[bytes]]
) -> Iterator[bytes]:
    fields = {"version": merged.version, "attrs": merged.attrs, "strings": sorted(merged.strings)}
    yield packer.pack_map_header(len(fields) + len(spools))
    for name, value in fields.items():
        yield packer.pack(name) + packer.pack(value)
    for name, spool in spools.items():
        yield packer.pack(name)
        yield (
            packer.pack_array_header(count) if name in _LISTS else _BIN32 + spool.tell().to_bytes(4)
        )
        spool.seek(0)
        yield from iter(partial(spool.read, 1 << 20), b"")
