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
"""No neighbour sees the piece if a blind word follows it."""
BLIND = 8
"""A pronoun that must look to its neighbours like any other."""
LOWER = 16
CAPITAL = 32
STOP = 64
"""A mark that ends a sentence."""

_ROW = struct.Struct(f"={WIDTH}I")
_SLOT_MARK = re.compile(r"(?<![^-])REPLACE(_\d+)?$")
_ELISION = re.compile(r"(?<=[^\W\d]')(?=[^\W\d]{2})")
_COMPOUND = re.compile(r"(?<=\w)(-)(?=\w)")
_FIRST_CAPITAL, _MORE_CAPITALS = 1, 2
_LONGEST = 100
_MASK = "\0"
_LINKING_LETTER = re.compile(r"-[^\W\d]-?$")
"""A letter that only links a verb to the pronoun after it."""


def cut(norm: str, blind: frozenset[str]) -> tuple[list[str], list[str]]:
    """Return a token's pieces up to its head, and the blind word that follows, if one does."""
    verb, hyphen, last = norm.rpartition("-")
    if hyphen and (last in blind or last == _MASK):
        verb = _LINKING_LETTER.sub("", verb)
        return (_ELISION.split(verb), [last]) if verb else ([last], [])
    return _ELISION.split(norm), []


def encode(lexicon: Lexicon, word: str, norm: str) -> bytes:
    """Return the rows of a token's pieces, packed."""
    word, norm = word.strip(PLACEHOLDER) or word, norm.strip(PLACEHOLDER) or norm
    if not norm.strip():
        return _featureless(HEAD | SKIP, WHITESPACE, usual=0, filler=0)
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
    capitals = sum(map(str.isupper, word[: len(head)]))
    opening_case = _FIRST_CAPITAL * word[0].isupper() + _MORE_CAPITALS * (capitals > 1)
    rows = []
    for i, piece in enumerate([*pieces, head, *after]):
        case = opening_case if i == 0 else 0
        flags = HEAD if i == len(pieces) else 0
        rows.append(_describe(lexicon, piece, case, flags))
    return b"".join(rows)


def _featureless(flags: int, entry: int, usual: int, filler: int) -> bytes:
    """Return a row that says nothing about how its piece is spelled."""
    row = [filler] * WIDTH
    row[FLAGS], row[ENTRY], row[USUAL] = flags, entry, usual
    return _ROW.pack(*row)


def _describe(lexicon: Lexicon, piece: str, case: int, flags: int) -> bytes:
    """Return a piece's row. Saved weights depend on exactly what is hashed here."""
    if piece in lexicon.blind or piece == _MASK:
        number = lexicon.words.get(piece, SLOT)
        usual = lexicon.entries[number].labels[0]
        return _featureless(flags | BLIND, number, usual, filler=1)
    number = lexicon.find(piece)
    labels, closed, _ = lexicon.entries[number]
    if piece[0].isalpha():
        flags |= CAPITAL if case & _FIRST_CAPITAL else LOWER
    elif piece == "-" or _LINKING_LETTER.match(piece):
        flags |= HYPHEN
    elif not piece.strip(".!?…"):
        flags |= STOP
    shape = case, piece[0].isdigit(), piece[-1].isdigit(), piece.isalpha(), "-" in piece
    row = [0] * WIDTH
    row[FLAGS] = flags
    row[WORD] = _hash(piece)
    row[CLASS] = _hash(f"{labels}{closed}")
    row[SHAPE] = _hash(str(shape))
    row[ENTRY] = number
    row[USUAL] = labels[0] * 2 + closed + 1 if labels else 0
    row[STEM] = 0 if closed else _hash(_relatives(lexicon, piece))
    row[PREFIX] = _hash(piece[:3])
    for length, column in enumerate((SUFFIX1, SUFFIX2, SUFFIX3, SUFFIX4, SUFFIX5), 1):
        row[column] = _hash(piece[-length:])
    return _ROW.pack(*row)


def _relatives(lexicon: Lexicon, piece: str) -> str:
    """Describe a rare word by the usual labels of its neighbours, a letter shorter or longer."""
    shorter = lexicon.entry(piece[:-1]).labels[:1]
    longer = lexicon.entry(piece + "s").labels[:1]
    return f"{shorter}{piece[-1]}" if shorter else str((shorter, longer))


def _hash(text: str) -> int:
    return crc32(text.encode(errors="replace"))
