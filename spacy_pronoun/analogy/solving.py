"""Solve analogical equations A : B :: C : x."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

from ..util.errors import InputError
from .definition import holds
from .rescue import cuttings, word_orders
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
    if not 1 <= n <= MAX_SOLUTIONS:
        raise InputError(f"the number of solutions must be from 1 to {MAX_SOLUTIONS}, not {n}")
    equations = iter(equations)
    while batch := list(islice(equations, _BATCH // n)):
        if set(map(len, batch)) != {3}:
            odd = next(equation for equation in batch if len(equation) != 3)
            raise InputError(f"an equation has three terms, A, B and C, not {len(odd)}")
        answers, missed = _search(batch, n, unit)
        for i in missed:
            a, b, c = batch[i]
            retried = (d for d in _second_tries(a, b, c, unit) if holds(a, b, c, d, unit))
            answers[i] = list(islice(retried, 1))
        yield from answers


def _search(
    equations: Sequence[Sequence[str]], n: int, unit: Unit
) -> tuple[list[list[str]], list[int]]:
    """Return each equation's solutions, and which equations might have one that was not found."""
    from .search import solve_terms

    alphabet = Alphabet(unit)
    terms = alphabet.encode(list(chain.from_iterable(equations)))
    solved, counts = solve_terms(terms, n, alphabet.space)
    solutions = alphabet.decode(solved)
    ends = counts.clip(0).cumsum().tolist()
    answers = [solutions[start:end] for start, end in pairwise([0, *ends])]
    return answers, (counts < 0).nonzero()[0].tolist()


def _second_tries(a: str, b: str, c: str, unit: Unit) -> Iterator[str]:
    """Yield candidates for an equation whose own search found nothing."""
    if " " in a:
        yield from word_orders(a, b, c)
    terms = [term if unit == "char" else term.split() for term in (a, b, c)]
    join = ("" if unit == "char" else " ").join
    for pieces in cuttings(*terms):
        solved, _ = _search([list(map(join, piece)) for piece in pieces], 1, unit)
        if all(solved):
            yield join(d for [d] in solved if d)
