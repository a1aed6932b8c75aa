"""Proportional analogies A : B :: C : D between strings, on characters or on words."""

from .clustering import clusters
from .counting import count, list_analogies
from .definition import holds
from .filling import Prediction, fill
from .paradigms import Grid, grids
from .solving import solve, solve_batch
from .symbols import MAX_SYMBOLS

__all__ = [
    "MAX_SYMBOLS",
    "Grid",
    "Prediction",
    "clusters",
    "count",
    "fill",
    "grids",
    "holds",
    "list_analogies",
    "solve",
    "solve_batch",
]

# Named like its command. Left out of `__all__`, so that `import *` does not hide the built-in.
list = list_analogies
