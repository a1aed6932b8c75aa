"""Lepage's definition of a proportional analogy between strings."""

from collections.abc import Sequence
from typing import Any

from rapidfuzz.distance.Indel import distance

from .symbols import MAX_SYMBOLS, Alphabet, Unit, check_length


def holds(a: str, b: str, c: str, d: str, unit: Unit = "char") -> bool:
    """Say whether A : B :: C : D meets the definition of Takeya and Lepage, section 3.

    Each symbol occurs as often in A and D as in B and C; and by insertions and deletions, A is
    as far from B as C from D, and as far from C as B from D.

    a, b, c, d: The four strings.
    unit: The symbols that are compared: "char", or "word" for words between white space.
    RETURNS: Whether they make an analogy.

    >>> holds("walk", "walked", "talk", "talked")
    True
    """
    if unit == "char":
        if len(a) + len(b) + len(c) + len(d) > MAX_SYMBOLS:
            check_length(max(len(a), len(b), len(c), len(d)), unit)
        return _holds(a, b, c, d)
    codes, starts = Alphabet(unit).encode((a, b, c, d))
    return _holds(*(codes[starts[i] : starts[i + 1]].tolist() for i in range(4)))


def _holds(a: Sequence[Any], b: Sequence[Any], c: Sequence[Any], d: Sequence[Any]) -> bool:
    return (
        len(a) + len(d) == len(b) + len(c)
        and distance(a, b) == distance(c, d)
        and distance(a, c) == distance(b, d)
        and sorted([*a, *d]) == sorted([*b, *c])
    )
