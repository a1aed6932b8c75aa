"""Run every method on one input."""

from math import exp

import numpy as np

from .bank import Effort
from .candidates import Candidates, Evidence
from .equations import by_analogy
from .phrase_table import PhraseTable, Span
from .query import Query
from .repair import by_near_match

SENTENCE_EFFORT = Effort(near=30, partners=2000, triples=20, ways=3, equations=40)
CHUNK_EFFORT = Effort(near=40, partners=2000, triples=8, ways=3, equations=12)
DEEP_EFFORT = Effort(near=400, partners=2000, triples=300, ways=3, equations=1000)
BEAM = 16


def gather(query: Query, whole: bool, deep: bool = False) -> tuple[PhraseTable, Candidates]:
    """Return the input's pieces, and what each method finds, for a sentence or a chunk."""
    found = Candidates()
    bank = query.lookup.memory.sentences if whole else query.lookup.memory.chunks
    size = len(query.keys)
    chunks = query.lookup.cutter.spans(query.keys)
    pieces = PhraseTable(query, chunks, _solve_chunks(query, chunks) if whole else {})
    effort = SENTENCE_EFFORT if whole else DEEP_EFFORT if deep else CHUNK_EFFORT
    near = bank.near(query.lookup.stems_of(query.keys), effort.near)
    if not whole:
        _seen_chunk(pieces, found)
    by_analogy(query, query.keys, bank, near, effort, found)
    paths = pieces.decode(0, size, whole, BEAM if whole else 4 * BEAM if deep else BEAM // 4)
    total = sum(exp(-behind) for behind, _ in paths)
    for behind, path in paths:
        if evidence := pieces.evidence((), path):
            candidate = found.found(pieces.text(path), "chunks", evidence)
            candidate.best("lead", max(0, 8 - behind) ** 2)
            candidate.best("posterior", exp(-behind) / total)
    if whole:
        by_near_match(pieces, near, found)
    return pieces, found


def _seen_chunk(pieces: PhraseTable, found: Candidates) -> None:
    """Add the translations that the memory has for the chunk, as one or inside longer ones."""
    query = pieces.query
    bank = query.lookup.memory.chunks
    if (number := bank.numbers.get(" ".join(query.keys))) is not None:
        for row in bank.translations(number)[:30]:
            place = bank.places[row].tolist()
            words = tuple(query.lookup.target.running[place[2] : place[3]].tolist())
            found.found(words, "exact", Evidence([place])).add("frequency", bank.counts[row])
    for piece in np.flatnonzero(np.diff(pieces.spans[:, :2]) == len(query.keys)).tolist():
        if places := pieces.places([piece]):
            found.found(pieces.text([piece]), "exact", Evidence(places))


def _solve_chunks(query: Query, chunks: list[Span]) -> dict[Span, Candidates]:
    """Translate a sentence's unseen chunks by analogy."""
    bank, solved = query.lookup.memory.chunks, {}
    for start, end in chunks:
        keys = query.keys[start:end]
        if len(chunks) > 1 and " ".join(keys) not in bank.numbers:
            near = bank.near(query.lookup.stems_of(keys), CHUNK_EFFORT.near)
            solved[start, end] = found = Candidates()
            by_analogy(query, keys, bank, near, CHUNK_EFFORT, found)
    return solved
