"""Translate segments and chunks: rank the candidates of every method, and explain the best."""

from functools import cached_property
from math import prod
from typing import Any

import numpy as np

from . import ranking
from .exact_matches import INEXACT, direct
from .lookup import Lookup
from .memory import Memory
from .methods import DEEP_EFFORT, gather
from .query import Query
from .results import Example, Translation
from .tokens import MAX_TOKENS, capitalized_like, keeps_guarded, sentences
from .weights import WEIGHTS

MAX_CHARACTERS = 10 * MAX_TOKENS
DEEP = 10
"""A caller who wants more translations of a chunk than this gets the deep search."""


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
        if not (found := direct(query)[:n]):
            found = self._ranked(query, True, n)
            if len(parts := sentences(query.text)) > 1 and not (
                found and _spans_sentences(found[0])
            ):
                found = self._one_by_one(parts) or found
        return [translation for translation in found if translation.confidence >= min_confidence]

    def translate_chunk(
        self, text: str, n: int = 1, min_confidence: float = 0
    ) -> list[Translation]:
        """Return up to `n` translations of a part of a sentence, the best first."""
        found = self._ranked(Query(self.lookup, text.strip()), False, n)
        return [translation for translation in found if translation.confidence >= min_confidence]

    def analogies(self, chunk: str, n: int = 10) -> list[tuple[Example, ...]]:
        """Return up to `n` triples of the memory's chunks for which A : B :: C : chunk holds."""
        lookup, bank = self.lookup, self.memory.chunks
        keys = Query(lookup, chunk.strip()).keys
        stems = lookup.stems_of(keys)
        near = bank.near(stems, DEEP_EFFORT.near)
        triples = bank.triples(" ".join(keys), stems, near, DEEP_EFFORT._replace(triples=n))
        return [
            tuple(lookup.example(*bank.places[bank.starts[term]].tolist()) for term in terms)
            for terms in triples
        ]

    def _one_by_one(self, parts: list[str]) -> list[Translation]:
        found = [translation for part in parts[::2] for translation in self.translate(part)]
        if len(found) < len(parts[::2]):
            return []
        parts[::2] = [translation.text for translation in found]
        joined = Translation(
            "".join(parts),
            "fuzzy" if any(translation.method == "fuzzy" for translation in found) else "chunks",
            min(INEXACT, prod(translation.confidence for translation in found)),
            tuple(example for translation in found for example in translation.evidence),
            tuple(word for translation in found for word in translation.uncovered),
        )
        return [joined]

    def _ranked(self, query: Query, whole: bool, n: int) -> list[Translation]:
        if not 0 < len(query.keys) <= MAX_TOKENS or len(query.text) > MAX_CHARACTERS:
            return []
        pieces, found = gather(query, whole, n > DEEP)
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


def _spans_sentences(translation: Translation) -> bool:
    """Does it rest on an entry that has several sentences, too?"""
    return translation.method in ("analogy", "repair") and any(
        len(sentences(example.source)) > 1 for example in translation.evidence
    )


def _weights(name: str) -> np.ndarray:
    return np.fromiter(WEIGHTS[name].values(), float)
