"""Cuts a window into the pieces of an encoder's vocabulary."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from tokenizers import Tokenizer

MAX_PIECES = 256
"""Only a window of very odd words has more. It then loses its start."""


class Pieces(NamedTuple):
    ids: np.ndarray
    characters: np.ndarray
    """The offset of each piece's last character."""
    places: np.ndarray
    """The piece of each pronoun."""


def cut_into_pieces(tokenizer: "Tokenizer", text: str, pronouns: Sequence[int]) -> Pieces:
    """Encode a text, and find the pieces at the offsets of its pronouns."""
    encoding = tokenizer.encode(text)
    ids = np.array(encoding.ids, np.int64)
    characters = np.array([end - 1 for _, end in encoding.offsets])
    if len(ids) > MAX_PIECES:
        kept = [0, *range(len(ids) - MAX_PIECES + 1, len(ids))]
        ids, characters = ids[kept], characters[kept]
    # The first and the last piece are the encoder's own, and have no characters.
    places = 1 + np.searchsorted(characters[1:-1], pronouns)
    return Pieces(ids, characters, places.astype(np.int64))
