"""From a Doc's slots to arrays of hashed features, a row for each slot."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any
from zlib import crc32

import numpy as np
from spacy.tokens import Doc

from ...pronouns.pairs import LanguagePair
from ...pronouns.slots import Slot

Features = dict[str, Any]
"""Named arrays with a row for each slot. `antecedents`, if there, holds candidate tokens."""


class Extractor(ABC):
    """What an architecture keeps in `model.attrs["extract"]`."""

    blind: bool = False
    """Whether the features hide the gender of the pronoun and of all that agrees with it."""

    @abstractmethod
    def __call__(self, doc: Doc, slots: Sequence[Slot], pair: LanguagePair) -> Features: ...

    def many(
        self, docs: Sequence[tuple[Doc, Sequence[Slot]]], pair: LanguagePair
    ) -> list[Features]:
        """Extract from several documents. An encoder reads short ones much faster together."""
        return [self(doc, slots, pair) for doc, slots in docs]


def key(text: str) -> int:
    """Hash a feature, the same in every process and vocabulary."""
    return crc32(text.encode("utf-8", "replace"))


def concatenate(parts: Sequence[Features]) -> Features:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def take(features: Features, rows: Any) -> Features:
    return {name: array[rows] for name, array in features.items()}
