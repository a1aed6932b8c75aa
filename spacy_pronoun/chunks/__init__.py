"""Chunks for any language, learned from raw text."""

from .cutter import Cutter
from .markers import Marker, MarkerCutter
from .table import MarkerTable, learn_table

__all__ = ["Cutter", "Marker", "MarkerCutter", "MarkerTable", "learn_table"]
