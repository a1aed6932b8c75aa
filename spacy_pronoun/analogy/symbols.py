"""Strings as arrays of symbols, which are characters or words, and their additive hashes."""

from collections.abc import Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from ..util.errors import InputError

Unit = Literal["char", "word"]

MAX_SYMBOLS = 2000
"""The longest term of an analogy, in characters or in words."""


def check_length(
    length: int, unit: Unit, path: Path | None = None, line: int | None = None
) -> None:
    if length > MAX_SYMBOLS:
        name = "characters" if unit == "char" else "words"
        raise InputError(
            f"a string has {length:,} {name}; the limit is {MAX_SYMBOLS:,}", path, line
        )


class Terms(NamedTuple):
    """Strings laid end to end: string `i` is `codes[starts[i] : starts[i + 1]]`."""

    codes: np.ndarray
    starts: np.ndarray


class Alphabet:
    """Numbers symbols: a character by its code point, a word in order of first sight."""

    def __init__(self, unit: Unit = "char") -> None:
        if unit not in ("char", "word"):
            raise InputError(f"the unit must be 'char' or 'word', not {unit!r}")
        self.unit = unit
        self._numbers: dict[str, int] = {}

    @property
    def space(self) -> int:
        """The code that separates words. Between words as symbols, it is one that none has."""
        return ord(" ") if self.unit == "char" else 0

    def encode(self, strings: Sequence[str]) -> Terms:
        if self.unit == "char":
            lengths = list(map(len, strings))
            check_length(max(lengths, default=0), self.unit)
            text = "".join(strings).encode("utf-32-le", "surrogatepass")
            codes = np.frombuffer(bytearray(text), np.uint32)
        else:
            sentences = [string.split() for string in strings]
            lengths = list(map(len, sentences))
            check_length(max(lengths, default=0), self.unit)
            numbers = self._numbers
            words = chain.from_iterable(sentences)
            codes = np.array([numbers.setdefault(w, len(numbers) + 1) for w in words], np.uint32)
        return Terms(codes, np.array([0, *lengths], np.int64).cumsum())

    def decode(self, terms: Terms) -> list[str]:
        bounds = pairwise(terms.starts.tolist())
        if self.unit == "char":
            text = terms.codes.tobytes().decode("utf-32-le", "surrogatepass")
            return [text[start:end] for start, end in bounds]
        vocabulary = ["", *self._numbers]
        words = [vocabulary[code] for code in terms.codes.tolist()]
        return [" ".join(words[start:end]) for start, end in bounds]


def hashes(terms: Terms) -> np.ndarray:
    """Sum a fixed pseudo-random 64-bit number over the symbols of each string.

    A : B :: C : D needs h(A) + h(D) = h(B) + h(C), modulo 2**64. The numbers are SplitMix64's.
    """
    mixed = (terms.codes.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= np.uint64(factor)
    sums = np.zeros(len(mixed) + 1, np.uint64)
    np.cumsum(mixed, out=sums[1:])
    return np.diff(sums[terms.starts])
