"""Reads bilingual files as plain segments, and writes changes back into them."""

from .document_pieces import Piece, cut_pieces
from .filling import fill, untranslated
from .inputs import declared_languages, group_inputs, is_catalogue
from .language_codes import language_in_path
from .reading import read_documents, read_sources
from .records import PLACEHOLDER, Document, Edit, Segment
from .regions import Region, find_regions
from .writing import write_edits

__all__ = [
    "PLACEHOLDER",
    "Document",
    "Edit",
    "Piece",
    "Region",
    "Segment",
    "cut_pieces",
    "declared_languages",
    "fill",
    "find_regions",
    "group_inputs",
    "is_catalogue",
    "language_in_path",
    "read_documents",
    "read_sources",
    "untranslated",
    "write_edits",
]
