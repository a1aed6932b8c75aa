"""Translate sentences and chunks: gather candidates by every method, rank them, explain them."""

from functools import cached_property
from math import exp
from typing import Any

import numpy as np

from . import ranking
from .direct import INEXACT, direct
from .equations import Effort, by_analogy
from .memory import Memory
from .pieces import Pieces, Span
from .query import Candidates, Evidence, Lookup, Query
from .repair import by_near_match
from .results import Example, Translation
from .tokens import capitalized_like, keeps_guarded
from .weights import WEIGHTS

MAX_TOKENS = 1000
"""A longer input gets an exact match or nothing."""
SENTENCE_EFFORT = Effort(near=30, triples=20, equations=40)
CHUNK_EFFORT = Effort(near=15, triples=8, equations=12)
DEEP_EFFORT = Effort(near=400, triples=300, equations=1000)
DEEP = 10
"""A caller who wants more translations of a chunk than this gets the deep search."""
BEAM = 16


class Translator:
    """Translates with a memory. It keeps no state between calls, so threads may share one."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory

    def __reduce__(self) -> tuple[Any, ...]:
        return Translator, (self.memory,)

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.memory)

    def translate(self, text: str, n: int = 1, min_confidence: float = 0) -> list[Translation]:
        """Return up to `n` translations of a segment, the best first.

        If the memory has the segment, those are its translations. One that would lose a number or
        a placeholder is withheld, so the list may be empty.
        """
        query = Query(self.lookup, text.strip())
        found = direct(query)[:n] or self._ranked(query, True, n)
        return [translation for translation in found if translation.confidence >= min_confidence]

    def translate_chunk(
        self, text: str, n: int = 1, min_confidence: float = 0
    ) -> list[Translation]:
        """Return up to `n` translations of a part of a sentence, the best first."""
        found = self._ranked(Query(self.lookup, text.strip()), False, n)
        return [translation for translation in found if translation.confidence >= min_confidence]

    def chunks(self, text: str) -> list[str]:
        """Cut a sentence at the markers that were learned from the memory."""
        query = Query(self.lookup, text.strip())
        return [query.source(*span) for span in self.lookup.cutter.spans(query.keys)]

    def analogies(self, chunk: str, n: int = 10) -> list[tuple[Example, ...]]:
        """Return up to `n` triples of the memory's chunks for which A : B :: C : chunk holds."""
        lookup, bank = self.lookup, self.memory.chunks
        keys = Query(lookup, chunk.strip()).keys
        stems = lookup.stems_of(keys)
        triples = bank.triples(" ".join(keys), stems, bank.near(stems, DEEP_EFFORT.near), n)
        return [
            tuple(lookup.example(*bank.places[bank.starts[term]].tolist()) for term in terms)
            for terms in triples
        ]

    def candidates(
        self, query: Query, whole: bool, deep: bool = False
    ) -> tuple[Pieces, Candidates]:
        """Gather what each method finds, for a whole sentence or for a chunk."""
        found = Candidates()
        bank = self.memory.sentences if whole else self.memory.chunks
        size = len(query.keys)
        chunks = self.lookup.cutter.spans(query.keys)
        pieces = Pieces(query, chunks, self._solve_chunks(query, chunks) if whole else {})
        effort = SENTENCE_EFFORT if whole else DEEP_EFFORT if deep else CHUNK_EFFORT
        near = bank.near(self.lookup.stems_of(query.keys), effort.near)
        if not whole:
            self._seen_chunk(pieces, found)
        by_analogy(query, query.keys, bank, near, effort, found)
        if whole:
            by_near_match(pieces, near, found)
        paths = pieces.decode(0, size, whole, BEAM if whole else BEAM // 4)
        total = sum(exp(-behind) for behind, _ in paths)
        for behind, path in paths:
            evidence = pieces.evidence((), path)
            if 2 * len(evidence.uncovered) <= len(query.translatable):
                candidate = found.found(pieces.text(path), "chunks", evidence)
                candidate.best("lead", max(0, 8 - behind) ** 2)
                candidate.best("posterior", exp(-behind) / total)
        return pieces, found

    def _seen_chunk(self, pieces: Pieces, found: Candidates) -> None:
        query, bank = pieces.query, self.memory.chunks
        if (number := bank.numbers.get(" ".join(query.keys))) is not None:
            for row in bank.translations(number)[:30]:
                place = bank.places[row].tolist()
                words = tuple(self.memory.corpus.target[place[2] : place[3], 0].tolist())
                found.found(words, "exact", Evidence([place])).add("frequency", bank.counts[row])
        for piece in np.flatnonzero(np.diff(pieces.spans[:, :2]) == len(query.keys)).tolist():
            if places := pieces.places([piece]):
                found.found(pieces.text([piece]), "exact", Evidence(places))

    def _solve_chunks(self, query: Query, chunks: list[Span]) -> dict[Span, Candidates]:
        bank, solved = self.memory.chunks, {}
        for start, end in chunks:
            keys = query.keys[start:end]
            if len(chunks) > 1 and " ".join(keys) not in bank.numbers:
                near = bank.near(self.lookup.stems_of(keys), CHUNK_EFFORT.near)
                solved[start, end] = found = Candidates()
                by_analogy(query, keys, bank, near, CHUNK_EFFORT, found)
        return solved

    def _ranked(self, query: Query, whole: bool, n: int) -> list[Translation]:
        if not 0 < len(query.keys) <= MAX_TOKENS:
            return []
        pieces, found = self.candidates(query, whole, n > DEEP)
        if not found:
            return []
        kind = "sentence" if whole else "chunk"
        texts = [query.spell(words).strip() for words in found]
        rows = ranking.features(pieces, found, texts, whole)
        posteriors = ranking.log_posteriors(rows, _weights(kind))
        evidence = ranking.confidence_features(rows, posteriors, len(query.keys), len(self.memory))
        odds = evidence @ _weights(f"{kind} confidence")
        confidences = np.exp(-np.logaddexp(0, -odds)).tolist()
        candidates = list(found.values())
        translations: dict[str, Translation] = {}
        ceiling = INEXACT
        for i in ranking.order(candidates, posteriors):
            text = capitalized_like(query.text, texts[i]) if whole else texts[i]
            if text and text not in translations and keeps_guarded(query.text, text):
                method = candidates[i].method
                places, path, uncovered = candidates[i].evidence[method]
                ceiling = min(ceiling, confidences[i])
                examples = tuple(
                    self.lookup.example(*place) for place in [*places, *pieces.places(path)]
                )
                words = tuple(query.tokens[word] for word in uncovered)
                translations[text] = Translation(text, method, ceiling, examples, words)
                if len(translations) >= n:
                    break
        return list(translations.values())


def _weights(name: str) -> np.ndarray:
    return np.fromiter(WEIGHTS[name].values(), float)
