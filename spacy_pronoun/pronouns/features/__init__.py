"""From a Doc's slots to arrays of hashed features, a row for each slot."""

from collections.abc import Callable, Sequence
from typing import Any
from zlib import crc32

import numpy as np
from spacy.tokens import Doc

from ..pairs import LanguagePair
from ..slots import Slot

Features = dict[str, Any]
"""Named arrays with a row for each slot. `antecedents`, if there, holds candidate tokens."""

Extractor = Callable[[Doc, Sequence[Slot], LanguagePair], Features]


def key(text: str) -> int:
    """Hash a feature, the same in every process and vocabulary."""
    return crc32(text.encode("utf-8", "replace"))


def concatenate(parts: Sequence[Features]) -> Features:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def take(features: Features, rows: Any) -> Features:
    return {name: array[rows] for name, array in features.items()}
