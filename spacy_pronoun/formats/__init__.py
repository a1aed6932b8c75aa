"""One module a file format, to and from plain segment records."""

from .pieces import Piece, cut_pieces
from .reading import group_inputs, read_documents
from .records import PLACEHOLDER, Document, Edit, Segment

__all__ = [
    "PLACEHOLDER",
    "Document",
    "Edit",
    "Piece",
    "Segment",
    "cut_pieces",
    "group_inputs",
    "read_documents",
]
