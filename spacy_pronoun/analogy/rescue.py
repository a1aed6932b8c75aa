"""Other ways into an equation that has no factorisation, or one too large to search for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, permutations

from rapidfuzz.distance import Levenshtein

_MOST_WORDS = 6
_LONG = 32
_ANCHORS = 8, 2
"""Lengths of the shared stretches at which a long equation is cut, in the order tried."""

Equation = list[Sequence[str]]


def word_orders(a: str, b: str, c: str) -> list[str]:
    """Each order of the few words that B and C have beyond A's, those most like theirs first."""
    words = Counter(b.split() + c.split())
    words.subtract(a.split())
    if min(words.values(), default=0) < 0 or words.total() > _MOST_WORDS:
        return []
    seen = {pair for term in (b, c) for pair in pairwise(["", *term.split(), ""])}
    orders = sorted(
        dict.fromkeys(permutations(words.elements())),
        key=lambda order: sum(pair not in seen for pair in pairwise(["", *order, ""])),
    )
    return list(map(" ".join, orders))


def cuttings(a: Sequence[str], b: Sequence[str], c: Sequence[str]) -> Iterator[list[Equation]]:
    """Yield ways to cut a long equation into short ones, inside stretches that its terms share."""
    if len(a) < _LONG:
        return
    shifts = [
        {i: block.b - block.a for block in blocks for i in range(block.a, block.a + block.size)}
        for blocks in (Levenshtein.opcodes(a, term).as_matching_blocks() for term in (b, c))
    ]
    shared = []
    for (to_b, to_c), group in groupby(range(len(a)), lambda i: [s.get(i) for s in shifts]):
        if to_b is not None and to_c is not None:
            stretch = list(group)
            middle = stretch[len(stretch) // 2]
            shared.append((len(stretch), (middle, middle + to_b, middle + to_c)))
    for least in _ANCHORS:
        if cuts := [cut for length, cut in shared if length >= least]:
            yield [
                [term[start:end] for term, start, end in zip((a, b, c), starts, ends, strict=True)]
                for starts, ends in pairwise([(0, 0, 0), *cuts, (len(a), len(b), len(c))])
            ]
