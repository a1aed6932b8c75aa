"""Proportional analogies A : B :: C : D between strings, on characters or on words."""

from .definition import holds
from .solving import solve, solve_batch
from .symbols import MAX_SYMBOLS

__all__ = ["MAX_SYMBOLS", "holds", "solve", "solve_batch"]
