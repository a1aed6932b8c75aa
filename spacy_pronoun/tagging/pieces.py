"""Cut tokens into the same pieces whichever tokeniser made them, and describe each piece."""

import re
import struct
from zlib import crc32

from ..formats.records import PLACEHOLDER
from .lexicon import SLOT, WHITESPACE, Lexicon

# The columns of a piece's row. Neighbours see only those from FLAGS to SHAPE.
FLAGS, WORD, CLASS, SUFFIX3, SHAPE = range(5)
ENTRY, USUAL, STEM, SUFFIX1, SUFFIX2, SUFFIX4, SUFFIX5, PREFIX = range(5, 13)
WIDTH = 13

HEAD = 1
"""The piece whose label is its token's."""
SKIP = 2
"""No neighbour sees the piece."""
HYPHEN = 4
BLIND = 8
LOWER = 16
CAPITAL = 32
STOP = 64

_ROW = struct.Struct(f"={WIDTH}I")
_SLOT_MARK = re.compile(r"(?<![^-])REPLACE(_\d+)?$")
_ELISION = re.compile(r"(?<=[^\W\d]')(?=[^\W\d]{2})")
_COMPOUND = re.compile(r"(?<=\w)(-)(?=\w)")
_LONGEST = 100
_MASK = "\0"
_EUPHONY = ("-t", "-t-")


def cut(norm: str, blind: frozenset[str]) -> tuple[list[str], list[str]]:
    """Return a token's pieces up to its head, and the blind word that follows, if one does."""
    verb, hyphen, last = norm.rpartition("-")
    if hyphen and (last in blind or last == _MASK):
        verb = verb.removesuffix("-t")
        return (_ELISION.split(verb), [last]) if verb else ([last], [])
    return _ELISION.split(norm), []


def encode(lexicon: Lexicon, word: str, norm: str) -> bytes:
    """Return the rows of a token's pieces, packed."""
    word, norm = word.strip(PLACEHOLDER) or word, norm.strip(PLACEHOLDER) or norm
    if not norm.strip():
        return _ROW.pack(HEAD | SKIP, 0, 0, 0, 0, WHITESPACE, *[0] * 7)
    if lexicon.blind and _SLOT_MARK.search(word):
        norm = norm[: norm.rindex("replace")] + _MASK
    pieces, after = cut(norm[-_LONGEST:], lexicon.blind)
    head = pieces.pop()
    while "-" in head[1:] and head not in lexicon.words:
        verb, _, last = head.rpartition("-")
        if not lexicon.entry("-" + last).closed:
            *before, head = _COMPOUND.split(head)
            pieces += before
            break
        head, after = verb, ["-" + last, *after]
    first = word[0].isupper()
    capitals = sum(map(str.isupper, word[: len(head)]))
    rows = []
    for i, piece in enumerate([*pieces, head, *after]):
        case = 0 if i else first + (capitals > 1) * 2
        rows.append(_describe(lexicon, piece, case, HEAD * (i == len(pieces))))
    return b"".join(rows)


def _describe(lexicon: Lexicon, piece: str, case: int, flags: int) -> bytes:
    if piece in lexicon.blind or piece == _MASK:
        number = lexicon.words.get(piece, SLOT)
        usual = lexicon.entries[number].labels[0]
        return _ROW.pack(flags | BLIND, 1, 1, 1, 1, number, usual, *[1] * 6)
    number = lexicon.find(piece)
    labels, closed, _ = lexicon.entries[number]
    if piece[0].isalpha():
        flags |= CAPITAL if case & 1 else LOWER
    elif piece == "-":
        flags |= HYPHEN
    elif piece in _EUPHONY:
        flags |= SKIP
    elif not piece.strip(".!?…"):
        flags |= STOP
    stem = lexicon.entry(piece[:-1]).labels[:1], lexicon.entry(piece + "s").labels[:1]
    shape = case, piece[0].isdigit(), piece[-1].isdigit(), piece.isalpha(), "-" in piece
    return _ROW.pack(
        flags,
        _hash(piece),
        _hash(f"{labels}{closed}"),
        _hash(piece[-3:]),
        _hash(str(shape)),
        number,
        (labels[0] * 2 + closed + 1) if labels else 0,
        0 if closed else _hash(f"{stem[0]}{piece[-1]}" if stem[0] else str(stem)),
        _hash(piece[-1:]),
        _hash(piece[-2:]),
        _hash(piece[-4:]),
        _hash(piece[-5:]),
        _hash(piece[:3]),
    )


def _hash(text: str) -> int:
    return crc32(text.encode(errors="replace"))
