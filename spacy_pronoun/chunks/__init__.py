"""Chunks for any language, learned from raw text."""

from .cutter import Cutter
from .markers import Marker, MarkerCutter
from .table import MarkerTable, learn_table
from .tsv import LANGUAGES, bundled_table, format_table, parse_table, read_table, write_table

__all__ = [
    "LANGUAGES",
    "Cutter",
    "Marker",
    "MarkerCutter",
    "MarkerTable",
    "bundled_table",
    "format_table",
    "learn_table",
    "parse_table",
    "read_table",
    "write_table",
]
