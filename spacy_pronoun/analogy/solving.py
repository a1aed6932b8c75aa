"""Solve analogical equations A : B :: C : x."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from ..errors import InputError
from .symbols import Alphabet, Unit

MAX_SOLUTIONS = 1000
_BATCH = 4096


def solve(a: str, b: str, c: str, n: int = 5, unit: Unit = "char") -> list[str]:
    """Return up to `n` strings D for which A : B :: C : D holds, the likeliest first.

    >>> solve("walk", "walked", "talk", n=1)
    ['talked']
    """
    return solve_batch([(a, b, c)], n, unit)[0]


def solve_batch(
    equations: Iterable[Sequence[str]], n: int = 1, unit: Unit = "char"
) -> list[list[str]]:
    """Return what `solve` would for each (A, B, C), at a fraction of the cost."""
    return list(solve_stream(equations, n, unit))


def solve_stream(equations: Iterable[Sequence[str]], n: int, unit: Unit) -> Iterator[list[str]]:
    from .search import solve_terms

    if not 1 <= n <= MAX_SOLUTIONS:
        raise InputError(f"the number of solutions must be from 1 to {MAX_SOLUTIONS}, not {n}")
    equations = iter(equations)
    while batch := list(islice(equations, _BATCH // n)):
        if set(map(len, batch)) != {3}:
            odd = next(equation for equation in batch if len(equation) != 3)
            raise InputError(f"an equation has three terms, A, B and C, not {len(odd)}")
        alphabet = Alphabet(unit)
        terms = alphabet.encode(list(chain.from_iterable(batch)))
        solved, counts = solve_terms(terms, n, alphabet.space)
        solutions = alphabet.decode(solved)
        ends = counts.cumsum()
        yield from map(solutions.__getitem__, map(slice, (ends - counts).tolist(), ends.tolist()))
