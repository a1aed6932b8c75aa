"""Write a `.spacy` file of any size in flat memory, from parts that workers have compressed.

A DocBin is one zlib stream around a MessagePack map of columns. DocBin itself holds every Doc
until the end, and visits each token in Python. Here each part of a column is deflated apart and
the parts are joined, as pigz does. The result is an ordinary DocBin file.
"""

import shutil
import struct
import tempfile
import zlib
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
from spacy.attrs import MORPH, ORTH, POS, SPACY
from spacy.tokens import Doc
from srsly.msgpack import Packer

from .errors import InputError
from .files import atomic_path

MAX_COLUMN = (1 << 31) - 1
"""The most bytes in a column that spaCy will read: 89 million tokens."""

_ATTRS = [ORTH, POS, MORPH]
_BYTES, _LIST = b"\xc6", b"\xdd"
_COLUMNS = dict.fromkeys(["tokens", "spaces", "lengths"], _BYTES) | dict.fromkeys(
    ["cats", "flags", "span_groups"], _LIST
)
_SPAN = struct.Struct(">QQQllll")
_ADLER_BASE = 65521


@dataclass
class _Checksum:
    """The Adler-32 of some bytes, in a form that can be extended by that of the next."""

    size: int = 0
    value: int = 1

    def extend(self, other: "_Checksum") -> None:
        high, low = divmod(self.value, 1 << 16)
        other_high, other_low = divmod(other.value, 1 << 16)
        high = (high + other_high + other.size * (low - 1)) % _ADLER_BASE
        self.value = high << 16 | (low + other_low - 1) % _ADLER_BASE
        self.size += other.size


@dataclass(frozen=True)
class PackedDocs:
    count: int
    strings: set[str]
    columns: dict[str, tuple[bytes, _Checksum]]


def pack_docs(docs: Iterable[Doc]) -> PackedDocs:
    """Compress the Docs' words, spaces, parts of speech, morphology and span groups."""
    # srsly searches all entry points for each new packer, which costs more than a short Doc.
    pack = Packer(use_bin_type=True).pack
    columns: dict[str, list[bytes]] = {name: [] for name in _COLUMNS}
    strings: set[str] = set()
    for doc in docs:
        tokens = doc.to_array(_ATTRS)
        keys: set[Any] = {*tokens[:, ::2].ravel().tolist()}  # ORTH and MORPH
        keys.update(span.label for group in doc.spans.values() for span in group)
        strings.update(map(doc.vocab.strings.__getitem__, keys))
        columns["tokens"].append(tokens.tobytes())
        columns["spaces"].append(doc.to_array(SPACY).astype(bool).tobytes())
        columns["lengths"].append(np.int32(len(doc)).tobytes())
        columns["cats"].append(pack(doc.cats))
        columns["flags"].append(pack({"has_unknown_spaces": doc.has_unknown_spaces}))
        columns["span_groups"].append(pack(_span_groups(doc, pack)))
    deflated = {name: _deflate(b"".join(items)) for name, items in columns.items()}
    return PackedDocs(len(columns["lengths"]), strings, deflated)


def write_docs(parts: Iterable[PackedDocs], path: Path) -> None:
    """Write the parts, in order, as one file."""
    with atomic_path(path) as scratch, ExitStack() as stack:
        spools = {
            name: (stack.enter_context(tempfile.TemporaryFile(dir=scratch.parent)), _Checksum())
            for name in _COLUMNS
        }
        count = 0
        strings: set[str] = set()
        for part in parts:
            count += part.count
            strings |= part.strings
            for name, (spool, checksum) in spools.items():
                _append(spool, checksum, *part.columns[name])
            if spools["tokens"][1].size > MAX_COLUMN:
                message = "too many tokens for one .spacy file; convert into several, in a folder"
                raise InputError(message, path)
        with scratch.open("wb") as file:
            _join(file, spools, count, sorted(strings))


def _join(
    file: IO[bytes], spools: dict[str, tuple[Any, _Checksum]], count: int, strings: list[str]
) -> None:
    packer = Packer(use_bin_type=True)
    fields = "version", "0.1", "attrs", _ATTRS, "strings", strings
    head = packer.pack_map_header(len(fields) // 2 + len(spools))
    whole = _Checksum()
    file.write(b"\x78\x9c")
    _append(file, whole, *_deflate(head + b"".join(map(packer.pack, fields))))
    for name, (spool, checksum) in spools.items():
        length = checksum.size if _COLUMNS[name] == _BYTES else count
        _append(file, whole, *_deflate(packer.pack(name) + _COLUMNS[name] + length.to_bytes(4)))
        spool.seek(0)
        shutil.copyfileobj(spool, file)
        whole.extend(checksum)
    file.write(zlib.compress(b"", wbits=-zlib.MAX_WBITS) + whole.value.to_bytes(4))


def _span_groups(doc: Doc, pack: Any) -> bytes:
    """Return what `doc.spans.to_bytes()` does."""
    groups: dict[bytes, list[str]] = {}
    for key, group in doc.spans.items():
        spans = [
            _SPAN.pack(s.id, s.kb_id, s.label, s.start, s.end, s.start_char, s.end_char)
            for s in group
        ]
        packed = pack({"name": group.name, "attrs": group.attrs, "spans": spans})
        groups.setdefault(packed, []).append(key)
    return pack(groups or [])


def _deflate(data: bytes) -> tuple[bytes, _Checksum]:
    """Return blocks that end on a byte, so that others may follow."""
    deflater = zlib.compressobj(4, wbits=-zlib.MAX_WBITS)
    blocks = deflater.compress(data) + deflater.flush(zlib.Z_SYNC_FLUSH)
    return blocks, _Checksum(len(data), zlib.adler32(data))


def _append(file: IO[bytes], total: _Checksum, blocks: bytes, checksum: _Checksum) -> None:
    file.write(blocks)
    total.extend(checksum)
