"""The weights of the translator's features, which scripts/fit_translator.py writes."""

import json

from ...bundled import BUNDLED

FILE = BUNDLED / "translation-weights.json"

WEIGHTS: dict[str, dict[str, float]] = json.loads(FILE.read_text("utf-8"))
"""For `pieces`; for the `sentence` and `chunk` rankings; and for the confidence in each.
Each is in the order of its features."""
