"""Fits the confidences to one memory. Some projects' translators are far easier to foresee."""

import random
from collections.abc import Callable, Sequence

import numpy as np

from .evaluation import Entry, hold_out, quality
from .memory import Memory
from .translator import Translator

UNCALIBRATED = 1.0, 0.0
"""The slope and the offset that change nothing."""
FEWEST_SOURCES = 100
"""A memory with fewer is left uncalibrated."""
MOST_ENTRIES = 10_000
"""A memory with more is calibrated on a sample, which keeps the cost to a few seconds."""
HELD_OUT = 300
PRIOR_STRENGTH = 4.0
"""How firmly the slope and the offset are drawn to `UNCALIBRATED`."""
LEAST_SLOPE = 0.25
NEWTON_STEPS = 20


def fit_calibration(
    entries: Sequence[Entry], learn: Callable[[Sequence[Entry]], Memory]
) -> list[float]:
    """Translate some entries with a memory that `learn` makes of the others.

    Returns the slope and the offset under which the drafts' confidence best matches their quality.
    """
    if len(entries) > MOST_ENTRIES:
        entries = random.Random(0).sample(entries, MOST_ENTRIES)
    if len({entry[0] for entry in entries}) < FEWEST_SOURCES:
        return list(UNCALIBRATED)
    kept, held = hold_out(entries, HELD_OUT)
    translator = Translator(learn(kept))
    confidences, qualities = [], []
    for source, references in held.items():
        for draft in translator.translate(source, min_confidence=0):
            if draft.method != "exact" and not draft.doubts:
                confidences.append(draft.confidence)
                qualities.append(quality(draft.text, references))
    return _fit_line(np.array(confidences), np.array(qualities))


def _fit_line(confidences: np.ndarray, qualities: np.ndarray) -> list[float]:
    """Logistic regression of the qualities on the confidences' log-odds, by Newton's method."""
    confidences = confidences.clip(0.01, 0.99)
    rows = np.column_stack([np.log(confidences / (1 - confidences)), np.ones(len(confidences))])
    line = np.array(UNCALIBRATED)
    for _ in range(NEWTON_STEPS):
        fitted = 1 / (1 + np.exp(-rows @ line))
        gradient = (qualities - fitted) @ rows - PRIOR_STRENGTH * (line - UNCALIBRATED)
        curvature = rows.T * fitted * (1 - fitted) @ rows + PRIOR_STRENGTH * np.eye(2)
        line += 0.5 * np.linalg.solve(curvature, gradient)
    slope, offset = line.round(4).tolist()
    return [max(slope, LEAST_SLOPE), offset]
