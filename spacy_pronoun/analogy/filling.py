"""Predict new strings from the empty cells of grids."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .counting import Progress, Search
from .paradigms import SATURATION, find_grids
from .solving import solve_stream
from .symbols import Alphabet, Unit


class Prediction(NamedTuple):
    """A string that is not in the list, and the analogy A : B :: C : string that suggests it."""

    string: str
    confidence: float
    """The weighted share of similar rows that fill the string's column, from 0 to 1."""
    a: str
    b: str
    c: str


def fill(
    strings: Iterable[str],
    unit: Unit = "char",
    *,
    saturation: float = SATURATION,
    min_confidence: float = 0.0,
    threads: int | None = None,
    gpu_id: int = -1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> list[Prediction]:
    """Predict the strings that the empty cells of the grids stand for.

    strings, unit, threads, gpu_id, scheduler, progress: As for `count`.
    saturation: As for `grids`. A lower one leaves more cells to fill.
    min_confidence: Leave out the predictions below this confidence.
    RETURNS: A Prediction for each new string, the likeliest first.

    >>> [each.string for each in fill("walk walked walks talk talked talks jump jumped".split())]
    ['jumps']
    """
    from .cell_votes import vote

    search = Search(strings, unit, threads, gpu_id, scheduler, listing=True)
    terms = Alphabet(unit).encode(search.strings)
    names = np.array(search.strings, object)
    confidences, equations = [], []
    for table in find_grids(search, terms, saturation, progress):
        if table.min() < 0:
            by_cell, terms_by_cell = vote(table, *terms)
            chosen = (by_cell > 0) & (by_cell >= min_confidence)
            confidences += by_cell[chosen].tolist()
            equations += names[terms_by_cell[chosen]].tolist()

    solutions = solve_stream(equations, 1, unit)
    candidates = [
        Prediction(string, confidence, *equation)
        for confidence, equation, found in zip(confidences, equations, solutions, strict=True)
        for string in found
    ]
    candidates.sort(key=lambda prediction: -prediction.confidence)
    seen = {"", *search.strings}
    predictions = []
    for candidate in candidates:
        if candidate.string not in seen:
            seen.add(candidate.string)
            predictions.append(candidate)
    return predictions
