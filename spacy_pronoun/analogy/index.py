"""Strings laid out so that the pairs whose hashes add up to one residue can be listed directly.

An analogy is two unordered pairs, {A, D} and {B, C}, with equal sums of hashes. The low bits of a
sum depend only on the low bits of its terms, so each residue of the sum is a search of its own.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..util.errors import InputError
from .symbols import Alphabet, Terms, Unit, hashes

_BLOCK = 4096


class Index(NamedTuple):
    """Strings in the order of their hashes, low bits first. Anagrams share a hash: a class."""

    codes: np.ndarray
    """Symbols, numbered from 0 without gaps."""
    starts: np.ndarray
    """Where each string starts in `codes`."""
    members: np.ndarray
    """Each class's first string."""
    sums: np.ndarray
    """Each class's hash."""
    buckets: np.ndarray
    """For each residue, the first class whose hash has it."""

    @property
    def residues(self) -> int:
        return len(self.buckets) - 1

    @property
    def pairs(self) -> int:
        """How many pairs of classes a residue has, on average."""
        return len(self.sums) ** 2 // (2 * self.residues) + 1

    @property
    def symbols(self) -> int:
        return int(self.codes.max(initial=0)) + 1

    @property
    def longest(self) -> int:
        return int(np.diff(self.starts).max(initial=0))


def distinct(strings: Iterable[str], unit: Unit) -> list[str]:
    """Drop repeats. Strings of the same words are one, however they are spaced."""
    if isinstance(strings, str):
        raise InputError("expected a collection of strings, not one string")
    if unit == "word":
        strings = (" ".join(string.split()) for string in strings)
    return list(dict.fromkeys(strings))


def build_index(strings: list[str], unit: Unit, pairs: int) -> tuple[Index, np.ndarray]:
    """Index distinct strings, for about `pairs` pairs a residue. Also return their new order."""
    alphabet = Alphabet(unit)
    keys = np.concatenate([hashes(terms) for terms in _encoded(strings, alphabet)])
    # A residue visits every class, so it should have several pairs for each.
    residues = min(len(keys) ** 2 // (2 * pairs), len(keys) // 12)
    bits = max(residues.bit_length() - 1, 0)
    order = np.argsort((keys << np.uint64(64 - bits)) | (keys >> np.uint64(bits)), kind="stable")
    keys = keys[order]
    firsts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1])[: len(keys)])
    sums = keys[firsts]
    sizes = np.bincount((sums % np.uint64(1 << bits)).astype(np.int64), minlength=1 << bits)
    members, buckets = np.append(firsts, len(keys)), np.append(0, sizes.cumsum())
    codes, starts = _densely_encoded([strings[i] for i in order.tolist()], alphabet)
    return Index(codes, starts, members.astype(np.uint32), sums, buckets.astype(np.uint32)), order


def _encoded(strings: list[str], alphabet: Alphabet) -> Iterator[Terms]:
    """Encode a few strings at a time, which keeps NumPy's temporary arrays small."""
    for start in range(0, len(strings) + 1, _BLOCK):
        yield alphabet.encode(strings[start : start + _BLOCK])


def _densely_encoded(strings: list[str], alphabet: Alphabet) -> Terms:
    blocks = list(_encoded(strings, alphabet))
    used = np.zeros(max(int(block.codes.max(initial=0)) for block in blocks) + 1, bool)
    for block in blocks:
        used[block.codes] = True
    numbers = used.cumsum(dtype=np.uint32) - np.uint32(1)
    for block in blocks:
        block.codes[:] = numbers.take(block.codes)
    lengths = np.concatenate([np.diff(block.starts) for block in blocks])
    return Terms(np.concatenate([block.codes for block in blocks]), np.append(0, lengths.cumsum()))
