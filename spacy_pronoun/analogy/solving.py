"""Solve analogical equations A : B :: C : x."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, pairwise

from ..util.errors import InputError
from .definition import holds
from .rescue import cuttings, word_orders
from .symbols import Alphabet, Unit

MAX_SOLUTIONS = 1000
CANDIDATES = 50
"""How many of the solver's solutions a word list chooses among, unless more are asked for."""
_BATCH = 4096


def solve(
    a: str, b: str, c: str, n: int = 5, unit: Unit = "char", words: Container[str] | None = None
) -> list[str]:
    """Solve the equation A : B :: C : x.

    a, b, c: The three known terms.
    n: The most solutions to give.
    unit: The symbols that are compared: "char", or "word" for words between white space.
    words: A set of real words. Solutions with fewer words from outside it come first.
    RETURNS: The strings D for which A : B :: C : D holds, the likeliest first.

    >>> solve("walk", "walked", "talk", n=1)
    ['talked']
    >>> solve("sing", "sang", "misgive", n=1, words={"misgave"})
    ['misgave']
    """
    return solve_batch([(a, b, c)], n, unit, words)[0]


def solve_batch(
    equations: Iterable[Sequence[str]],
    n: int = 1,
    unit: Unit = "char",
    words: Container[str] | None = None,
) -> list[list[str]]:
    """Solve many equations, several times as fast as `solve` would one by one.

    equations: The terms (A, B, C) of each equation.
    n, unit, words: As for `solve`.
    RETURNS: The solutions of each equation.

    >>> solve_batch([("walk", "walked", "talk"), ("go", "went", "talk")])
    [['talked'], []]
    """
    return list(solve_stream(equations, n, unit, words))


def solve_stream(
    equations: Iterable[Sequence[str]], n: int, unit: Unit, words: Container[str] | None = None
) -> Iterator[list[str]]:
    """Yield what `solve_batch` returns, holding only a few thousand equations at a time."""
    if not 1 <= n <= MAX_SOLUTIONS:
        raise InputError(f"the number of solutions must be from 1 to {MAX_SOLUTIONS}, not {n}")
    wanted = n if words is None else max(n, CANDIDATES)
    equations = iter(equations)
    while batch := list(islice(equations, _BATCH // wanted)):
        if set(map(len, batch)) != {3}:
            odd = next(equation for equation in batch if len(equation) != 3)
            raise InputError(f"an equation has three terms, A, B and C, not {len(odd)}")
        answers, missed = _search(batch, wanted, unit)
        for i in missed:
            a, b, c = batch[i]
            retried = (d for d in _second_tries(a, b, c, unit) if holds(a, b, c, d, unit))
            answers[i] = list(islice(retried, 1))
        if words is not None:
            answers = [sorted(found, key=partial(_unknown, words))[:n] for found in answers]
        yield from answers


def _unknown(words: Container[str], solution: str) -> int:
    """Rank a solution: -1 if the list has it whole, or else how many of its words it lacks."""
    if solution in words:
        return -1
    return sum(word not in words for word in solution.split())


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
