"""One-step translation by analogy (Lepage and Denoual 2005).

If A : B :: C : x holds in the source language, the solutions of the equation between the
translations of A, B and C are candidates for x.
"""

from itertools import chain, product

from ...alignment.text import Ints
from ..solving import solve_batch
from ..symbols import MAX_SYMBOLS
from .bank import Bank, Effort
from .candidates import Candidates, Evidence, end_to_end
from .ngrams import fluency
from .query import Query
from .tokens import split

SOLUTIONS = 2
"""How many solutions of one equation become candidates."""


def by_analogy(
    query: Query, keys: list[str], bank: Bank, near: Ints, effort: Effort, found: Candidates
) -> None:
    """Add the translations of some of the query's keys. `near` are their near matches."""
    stems = query.lookup.stems_of(keys)
    triples = bank.triples(" ".join(keys), stems, near, effort)
    targets, whole = bank.targets, bank is query.lookup.memory.sentences
    ways = [
        list(product(*(bank.translations(term)[: effort.ways] for term in terms)))
        for terms in triples
    ]
    # Each triple gets a turn before any gets a second.
    turns = []
    for triple, all_rows in enumerate(ways):
        hopeful = [
            (a, b, c) for a, b, c in all_rows if _may_solve(targets[a], targets[b], targets[c])
        ]
        turns += [(turn, triple, rows) for turn, rows in enumerate(hopeful)]
    turns = sorted(turns)[: effort.equations]
    solved = solve_batch([[targets[row] for row in rows] for *_, rows in turns], n=SOLUTIONS)
    numbered = {text: query.number(split(text)) for text in dict.fromkeys(chain(*solved))}
    if not numbered:
        return
    scores = fluency(query.lookup.ngrams, *end_to_end(list(numbered.values())), whole)[:, 0]
    fluent = dict(zip(numbered, scores.tolist(), strict=True))
    for (_, triple, rows), solutions in zip(turns, solved, strict=True):
        # An equation has several solutions, and the target language decides which gets its vote.
        evidence = Evidence([bank.places[row] for row in rows])
        for rank, text in enumerate(sorted(solutions, key=fluent.__getitem__, reverse=True)):
            if numbered[text]:
                candidate = found.found(numbered[text], "analogy", evidence)
                candidate.add("later votes" if rank else "votes")
                candidate.add("vote share", 0 if rank else len(ways[triple]) ** -0.5)


def _may_solve(a: str, b: str, c: str) -> bool:
    """A quick test: B and C must have every character of A."""
    return a not in (b, c) and max(map(len, (a, b, c))) <= MAX_SYMBOLS and set(a).issubset(b + c)
