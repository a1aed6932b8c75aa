"""One module a file format, to and from plain segment records."""

from .filling import fill, untranslated
from .pieces import Piece, cut_pieces
from .reading import declared_languages, group_inputs, read_documents
from .records import PLACEHOLDER, Document, Edit, Segment
from .writing import write_edits

__all__ = [
    "PLACEHOLDER",
    "Document",
    "Edit",
    "Piece",
    "Segment",
    "cut_pieces",
    "declared_languages",
    "fill",
    "group_inputs",
    "read_documents",
    "untranslated",
    "write_edits",
]
