"""Run every method on one input."""

from math import exp

import numpy as np

from .bank import Effort
from .candidates import Candidates, Evidence
from .decoder import END, START
from .equations import by_analogy
from .neighbours import Neighbours
from .phrase_table import PhraseTable, Span
from .query import Query
from .repair import by_near_match

SENTENCE_EFFORT = Effort(near=30, partners=600, triples=12, ways=3, equations=16)
CHUNK_EFFORT = Effort(near=40, partners=2000, triples=8, ways=3, equations=12)
DEEP_EFFORT = Effort(near=400, partners=2000, triples=300, ways=3, equations=1000)
SENTENCE_BEAM, CHUNK_BEAM, DEEP_BEAM = 16, 4, 64
FAR_BEHIND = 8
"""A path of the decoder that is this far behind the best has no lead at all."""
SEEN_TRANSLATIONS = 30
"""How many of the memory's translations of a chunk become candidates."""


def find_candidates(
    query: Query, whole: bool, deep: bool = False
) -> tuple[PhraseTable, Candidates]:
    """Return the input's pieces, and what each method finds, for a sentence or a chunk."""
    memory = query.lookup.memory
    if whole:
        bank, effort, beam = memory.sentences, SENTENCE_EFFORT, SENTENCE_BEAM
    elif deep:
        bank, effort, beam = memory.chunks, DEEP_EFFORT, DEEP_BEAM
    else:
        bank, effort, beam = memory.chunks, CHUNK_EFFORT, CHUNK_BEAM
    neighbours = Neighbours(query, bank, effort.near)
    chunks = query.lookup.cutter.spans(query.keys)
    pieces = PhraseTable(query, neighbours, chunks, _solve_chunks(query, chunks) if whole else {})
    found = Candidates()
    if not whole:
        _seen_chunk(pieces, found)
    by_analogy(query, query.keys, bank, neighbours.numbers, effort, found)
    _by_decoding(pieces, whole, beam, found)
    if whole:
        by_near_match(pieces, found)
    return pieces, found


def _by_decoding(pieces: PhraseTable, whole: bool, beam: int, found: Candidates) -> None:
    paths = pieces.decode(0, len(pieces.query.keys), whole, beam)
    total = sum(exp(-behind) for behind, _ in paths)
    for behind, path in paths:
        if evidence := pieces.evidence((), path):
            candidate = found.found(pieces.text(path), "chunks", evidence)
            candidate.best("lead", max(0, FAR_BEHIND - behind) ** 2)
            candidate.best("posterior", exp(-behind) / total)


def _seen_chunk(pieces: PhraseTable, found: Candidates) -> None:
    """Add the translations that the memory has for the chunk, as one or inside longer ones."""
    query = pieces.query
    bank = query.lookup.memory.chunks
    if (number := bank.numbers.get(" ".join(query.keys))) is not None:
        for row in bank.translations(number)[:SEEN_TRANSLATIONS]:
            *_, first, after = place = bank.places[row].tolist()
            words = tuple(query.lookup.target.running[first:after].tolist())
            found.found(words, "exact", Evidence([place])).add("frequency", bank.counts[row])
    lengths = pieces.spans[:, END] - pieces.spans[:, START]
    for piece in np.flatnonzero(lengths == len(query.keys)).tolist():
        if places := pieces.places([piece]):
            found.found(pieces.text([piece]), "exact", Evidence(places))


def _solve_chunks(query: Query, chunks: list[Span]) -> dict[Span, Candidates]:
    """Translate by analogy the chunks that have an unknown word. Phrases serve for the others."""
    bank, solved = query.lookup.memory.chunks, {}
    unknown = [i for i in query.translatable if query.words[i] == query.unknown]
    for start, end in chunks:
        if len(chunks) > 1 and any(start <= i < end for i in unknown):
            keys = query.keys[start:end]
            near = bank.near(query.lookup.stems_of(keys), CHUNK_EFFORT.near)
            solved[start, end] = found = Candidates()
            by_analogy(query, keys, bank, near, CHUNK_EFFORT, found)
    return solved
