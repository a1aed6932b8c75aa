"""Hash tables that kernels can read: an array of keys, in which -1 marks a free slot."""

from typing import Any

import numpy as np

from ..util.jit import inner, kernel
from .counts import Keys


@inner
def slot(table: Keys, key: int) -> np.uint64:
    """Return the slot that holds a key, or the free one where it would go."""
    mask = np.uint64(len(table) - 1)
    place = np.uint64(key) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(32) & mask
    while table[place] != key and table[place] != -1:
        place = place + np.uint64(1) & mask
    return place


@inner
def extend(key: int, symbol: int) -> Any:
    """Return the hash of a sequence with one more symbol. That of the empty one is 0."""
    mixed = (np.uint64(key) + np.uint64(symbol + 1)) * np.uint64(0xBF58476D1CE4E5B9)
    return np.int64(mixed ^ mixed >> np.uint64(29))


def build_table(keys: Keys, values: np.ndarray, slack: int = 3) -> tuple[Keys, np.ndarray]:
    """Return a table of at least `slack` slots a key, and each slot's value: 0 if it is free."""
    table = np.full(1 << (slack * len(keys)).bit_length(), -1, np.int64)
    placed = np.zeros((len(table), *values.shape[1:]), values.dtype)
    placed[_fill(table, keys)] = values
    return table, placed


@kernel
def _fill(table: Keys, keys: Keys) -> Keys:
    places = np.empty(len(keys), np.int64)
    for i in range(len(keys)):
        places[i] = slot(table, keys[i])
        table[places[i]] = keys[i]
    return places
