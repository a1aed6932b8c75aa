"""The translator's fitted weights, which scripts/fit_translator.py writes."""

import json
from typing import NamedTuple

import numpy as np

from ...bundled import BUNDLED

FILE = BUNDLED / "translation-weights.json"


class Network(NamedTuple):
    """A linear score of some features, corrected by one layer of rectified units."""

    direct: np.ndarray
    """Each feature's own weight."""
    hidden: np.ndarray
    """Each feature's weight in each unit."""
    output: np.ndarray
    """Each unit's weight."""

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        return rows @ self.direct + np.maximum(rows @ self.hidden, 0) @ self.output

    @classmethod
    def from_json(cls, rows: dict[str, list[float]]) -> "Network":
        """Read a row for each feature, with its own weight first, and then the row `output`."""
        *features, output = rows.values()
        weights = np.array(features)
        return cls(weights[:, 0].copy(), weights[:, 1:].copy(), np.array(output))


WEIGHTS = json.loads(FILE.read_text("utf-8"))
PIECE_WEIGHTS: dict[str, float] = WEIGHTS["pieces"]
"""The decoder's weight for each feature of a piece, by name."""
RANKER = Network.from_json(WEIGHTS["ranking"])
JUDGE = Network.from_json(WEIGHTS["confidence"])
"""Gives the log-odds of a draft's confidence, before the memory's own calibration."""
