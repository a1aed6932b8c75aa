"""Turns the slots of a Doc into arrays of hashed features, with a row for each slot.

A trained network knows a feature only by the hash of its text. Changing the text of a feature, or
the way in which it is found, therefore changes the answers of every saved model.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any
from zlib import crc32

import numpy as np
from spacy.tokens import Doc

from ...pronouns.pairs import LanguagePair
from ...pronouns.slots import Slot

Features = dict[str, Any]
"""Named NumPy arrays with a row for each slot. If there is one called `antecedents`, it holds the
tokens of the slot's candidates."""


class Extractor(ABC):
    """Finds the features that an architecture reads. It is kept in `model.attrs["extract"]`."""

    blind: bool = False
    """Whether the features hide the gender of the pronoun and of all that agrees with it."""

    @abstractmethod
    def __call__(self, doc: Doc, slots: Sequence[Slot], pair: LanguagePair) -> Features:
        """Return the features of some slots of one Doc."""

    def many(
        self, docs: Sequence[tuple[Doc, Sequence[Slot]]], pair: LanguagePair, device: str = "cpu"
    ) -> list[Features]:
        """Extract from several documents. An encoder reads short ones much faster together.

        docs: Each Doc with its slots.
        pair: The language pair.
        device: Where an encoder runs, as torch names it. All other work is done on the CPU.
        RETURNS: The features of each Doc.
        """
        return [self(doc, slots, pair) for doc, slots in docs]


def key(text: str) -> int:
    """Hash the text of a feature to 32 bits, in the same way in every process and vocabulary.

    >>> key("tag NN") == key("tag NN") != key("tag VB")
    True
    """
    return crc32(text.encode("utf-8", "replace"))


def concatenate(parts: Sequence[Features]) -> Features:
    """Join the rows of several sets of features into one.

    >>> concatenate([{"kinds": np.array([1])}, {"kinds": np.array([2, 3])}])
    {'kinds': array([1, 2, 3])}
    """
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def take(features: Features, rows: Any) -> Features:
    """Return the features of some slots, which `rows` gives as a slice or as indices.

    >>> take({"kinds": np.array([1, 2, 3])}, [2, 0])
    {'kinds': array([3, 1])}
    """
    return {name: array[rows] for name, array in features.items()}
