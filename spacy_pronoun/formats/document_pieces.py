"""Cuts long documents into pieces of a size that makes a good Doc."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .records import Document, Segment

CONTEXT_SEGMENTS = 3
CONTEXT_WORDS = 150
"""A piece repeats enough of the one before it to meet both of these."""


@dataclass(slots=True, frozen=True)
class Piece:
    """Part of a document. Segments outside `own` are context, and belong to another piece."""

    id: str
    segments: list[Segment]
    own: range


def cut_pieces(
    documents: Iterable[Document], *, size: int = 20_000, lookahead: int = 0
) -> Iterator[Piece]:
    """Yield each document whole, or in pieces if it is long.

    documents: As `read_documents` yields them.
    size: The characters of target text after which a piece ends.
    lookahead: How many of the following segments a piece has as context.
    Yields pieces, which between them own each segment once.

    >>> segments = [Segment("one", "1", 1), Segment("two", "2", 2)]
    >>> [piece.own for piece in cut_pieces([Document("a", segments)], size=1)]
    [range(0, 1), range(1, 2)]
    """
    name = ""
    held: list[Segment] = []
    start = length = 0
    for document in documents:
        if not document.continued:
            if held:
                yield Piece(name, held, range(start, len(held)))
            name, held, start, length = document.id, [], 0, 0
        for segment in document.segments:
            end = len(held) - lookahead
            if length > size and end > start:
                yield Piece(name, held, range(start, end))
                first = _context_start(held, end)
                held, start, length = held[first:], end - first, 0
            held.append(segment)
            length += len(segment.target) + 1
    if held:
        yield Piece(name, held, range(start, len(held)))


def _context_start(segments: list[Segment], end: int) -> int:
    """Return the first of the segments that the next piece repeats."""
    first, words = end, 0
    while first and (end - first < CONTEXT_SEGMENTS or words < CONTEXT_WORDS):
        first -= 1
        words += len(segments[first].target.split()) or 1
    return first
