"""Translate segments and chunks: rank the candidates of every method, and explain the best."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from typing import Any

import numpy as np
from rapidfuzz import fuzz

from ...util.translation_defaults import MIN_CONFIDENCE
from .candidates import Candidate, Candidates
from .exact_matches import INEXACT, same_context, same_source, same_words
from .lookup import Lookup
from .marking import WORD_START, Marked, mark, unmark
from .memory import Memory
from .methods import DEEP_EFFORT, find_candidates
from .query import Query
from .ranking import compare
from .results import Example, Translation
from .safeguards import ANOTHER_SOURCE, Safeguards
from .tokens import MAX_TOKENS, capitalized_like, keeps_guarded, sentences
from .weights import JUDGE, RANKER

MAX_CHARACTERS = 10 * MAX_TOKENS
DEEP = 10
"""A caller who wants more translations of a chunk than this gets the deep search."""
SPARE_DRAFTS = 2
"""How many more drafts than were asked for are looked at, in case the first are withheld."""
FEW_ENTRIES, PROVEN = 100, 0.6
"""The judge goes by counts, and in a memory of few entries it underrates an analogy that has no
doubts. That gets at least this confidence."""
ACCELERATOR_PENALTY = 0.9
"""Which letter gets the accelerator is a guess, and scales the confidence by this."""


class Translator:
    """Translates with a memory. No call changes what another returns, and threads may share one.

    memory: What `build_memory` or `Memory.load` returned.
    """

    def __init__(self, memory: Memory) -> None:
        self.memory = memory

    def __reduce__(self) -> tuple[Any, ...]:
        return Translator, (self.memory,)

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.memory)

    def translate(
        self, text: str, n: int = 1, min_confidence: float = MIN_CONFIDENCE, *, context: str = ""
    ) -> list[Translation]:
        """Translate a segment. If the memory has it, those are its translations.

        text: The segment, with its markup.
        n: The most translations to return.
        min_confidence: Withholds the less confident drafts, and those with `doubts`. 0 gives all
            but those that would lose a number or a placeholder.
        context: Chooses among entries that have this source, as gettext's msgctxt does.
        RETURNS: The translations, the best first. There may be none.

        >>> from spacy_pronoun.analogy.translation import build_memory
        >>> translator = Translator(build_memory([("Wait 5 minutes", "Attendez 5 minutes")]))
        >>> translator.translate("&Wait %d minutes")[0].text
        '&Attendez %d minutes'
        >>> translator.translate("Do not wait")
        []
        """
        marked = mark(text, words=self.lookup.source_numbers)
        found = same_source(self.lookup, text.strip(), marked, context)
        if context and not any(translation.confidence == 1 for translation in found):
            drafts = same_context(Query(self.lookup, marked.text, familiar=False), context)
            found = [_finished(draft, marked) for draft in drafts] or found
        if not found:
            drafts = self._segment(marked.text, n, min_confidence)
            found = [_finished(draft, marked) for draft in drafts]
        return self._offered(found, text, min_confidence)[:n]

    def translate_chunk(
        self, text: str, n: int = 1, min_confidence: float = MIN_CONFIDENCE
    ) -> list[Translation]:
        """Translate a part of a sentence. The arguments and the result are those of `translate`.

        >>> from spacy_pronoun.analogy.translation import build_memory
        >>> translator = Translator(build_memory([("the key", "la clé")]))
        >>> translator.translate_chunk("the key", min_confidence=0)[0].text
        'la clé'
        """
        marked = mark(text)
        drafts = self._search(Query(self.lookup, marked.text), False, n, min_confidence)
        found = [_finished(draft, marked) for draft in drafts]
        return self._offered(found, text, min_confidence)

    def analogies(self, chunk: str, n: int = 10) -> list[tuple[Example, ...]]:
        """Return up to `n` triples of the memory's chunks for which A : B :: C : `chunk` holds.

        >>> from spacy_pronoun.analogy.translation import build_memory
        >>> memory = build_memory([("walk", "gehen"), ("walked", "ging"), ("talk", "reden")])
        >>> [example.source for example in Translator(memory).analogies("talked")[0]]
        ['walk', 'talk', 'walked']
        """
        lookup, bank = self.lookup, self.memory.chunks
        keys = Query(lookup, mark(chunk).text).keys
        stems = lookup.stems_of(keys)
        near = bank.near(stems, DEEP_EFFORT.near)
        triples = bank.triples(" ".join(keys), stems, near, DEEP_EFFORT._replace(triples=n))
        return [
            tuple(lookup.example(*bank.places[bank.starts[term]].tolist()) for term in terms)
            for terms in triples
        ]

    def _offered(self, found: list[Translation], text: str, least: float) -> list[Translation]:
        """Return the translations that pass, each with the nearest of the entries behind it."""
        offered = []
        for translation in found:
            if translation.passes(least):
                sources = [self.memory.sources[example.entry] for example in translation.evidence]
                nearest = max(sources, key=partial(fuzz.ratio, text), default="")
                offered.append(replace(translation, nearest=nearest))
        return offered

    def _segment(self, text: str, n: int, min_confidence: float) -> list[Translation]:
        """Translate marked text: as a whole, or else a sentence or a line at a time."""
        query = Query(self.lookup, text, familiar=False)
        if found := same_words(query):
            return found
        if WORD_START in text:
            query = Query(self.lookup, text)
        found = self._search(query, True, n, min_confidence)
        parts = sentences(text)
        if len(parts) == 1:
            return found
        joined = self._one_by_one(parts, min_confidence)
        whole = [draft for draft in found if _spans_sentences(draft)]
        if whole and joined:
            return max(
                whole, joined, key=lambda drafts: (not drafts[0].doubts, drafts[0].confidence)
            )
        return whole or joined or (found if min_confidence <= 0 else [])

    def _one_by_one(self, parts: list[str], min_confidence: float) -> list[Translation]:
        """Translate every other part, and keep the white space between them."""
        found, lengths = [], []
        for i in range(0, len(parts), 2):
            if parts[i].strip():
                # One weak sentence need not withhold the rest, but one with doubts does.
                drafts = self._segment(parts[i], 1, min(min_confidence, np.finfo(float).tiny))
                if not drafts:
                    return []
                found.append(drafts[0])
                lengths.append(len(parts[i]))
                parts[i] = drafts[0].text
        if not found:
            return []
        confidences = np.array([draft.confidence for draft in found])
        joined = Translation(
            "".join(parts),
            "fuzzy" if any(draft.method == "fuzzy" for draft in found) else "chunks",
            min(INEXACT, _joint_confidence(confidences, lengths)),
            tuple(example for draft in found for example in draft.evidence),
            tuple(word for draft in found for word in draft.uncovered),
            tuple(dict.fromkeys(doubt for draft in found for doubt in draft.doubts)),
        )
        return [joined]

    def _search(self, query: Query, whole: bool, n: int, least: float) -> list[Translation]:
        """Return up to `n` marked drafts that pass with the `least` confidence."""
        if not 0 < len(query.keys) <= MAX_TOKENS or len(query.text) > MAX_CHARACTERS:
            return []
        drafts = islice(self._drafts(query, whole, n > DEEP), n + SPARE_DRAFTS)
        return list(islice((draft for draft in drafts if draft.passes(least)), n))

    def _drafts(self, query: Query, whole: bool, deep: bool) -> Iterator[Translation]:
        """Yield the distinct drafts that keep the input's numbers and markup, the best first."""
        pieces, found = find_candidates(query, whole, deep)
        if not found:
            return
        checks = Safeguards(query, found)
        comparison = compare(pieces, found, checks, whole)
        scores = RANKER(comparison.ranking_rows())
        slope, offset = self.memory.calibration
        odds = slope * JUDGE(comparison.confidence_rows(scores)) + offset
        confidences = np.exp(-np.logaddexp(0, -odds)).tolist()
        candidates = list(found.items())
        seen = set()
        ceiling = INEXACT
        for i in _order(found, scores, checks):
            words, candidate = candidates[i]
            text = capitalized_like(query.text, query.spell(words)) if whole else query.spell(words)
            if not text or text in seen or not keeps_guarded(query.text, text):
                continue
            seen.add(text)
            method = candidate.method
            places, path, uncovered = candidate.evidence[method]
            doubts = checks.doubts(i, candidate.support.get("votes", 0))
            if method == "fuzzy" and ANOTHER_SOURCE not in doubts:
                doubts += (ANOTHER_SOURCE,)
            is_proven = method == "analogy" and not doubts and len(self.memory) < FEW_ENTRIES
            ceiling = min(ceiling, max(confidences[i], PROVEN if is_proven else 0))
            yield Translation(
                text,
                method,
                ceiling,
                tuple(self.lookup.example(*place) for place in [*places, *pieces.places(path)]),
                tuple(unmark(query.tokens[word]) for word in uncovered),
                doubts,
            )


def _order(found: Candidates, scores: np.ndarray, checks: Safeguards) -> list[int]:
    """Return the candidates' places, the best first.

    Two rules outrank the scores. An unknown word is better copied than dropped or replaced by
    another entry's name, and an analogy beats whatever leaves words untranslated.
    """
    ranked = np.argsort(-scores, kind="stable").tolist()
    candidates = list(found.values())
    query = checks.query
    if query.unknown in query.words:
        stands_in = [
            candidate.method == "fuzzy" or (names > 0 and candidate.method != "analogy")
            for candidate, names in zip(candidates, checks.foreign_names.tolist(), strict=True)
        ]
        ranked.sort(key=stands_in.__getitem__)
    if any("analogy" in candidate.evidence for candidate in candidates):
        ranked.sort(key=lambda i: _leaves_words_out(candidates[i], query))
    return ranked


def _leaves_words_out(candidate: Candidate, query: Query) -> bool:
    return not query.names.issuperset(candidate.evidence[candidate.method].uncovered)


def _joint_confidence(confidences: np.ndarray, lengths: list[int]) -> float:
    """Combine the confidences of a segment's parts.

    Each is the mean of a chance of being right and a share of text that is kept. Taking the one as
    the cube of the other, near enough, the chances multiply and the shares are averaged.
    """
    grid = np.linspace(0, 1, 101)
    shares = np.interp(confidences, (grid + grid**3) / 2, grid)
    return float(np.prod(shares**3) + np.average(shares, weights=lengths)) / 2


def _spans_sentences(translation: Translation) -> bool:
    """Does it rest on an entry that has several sentences, too?"""
    return translation.method in ("analogy", "repair") and any(
        len(sentences(mark(example.source).text)) > 1 for example in translation.evidence[:3]
    )


def _finished(draft: Translation, source: Marked) -> Translation:
    """Turn a marked draft into the one that a user gets."""
    confidence = draft.confidence * (ACCELERATOR_PENALTY if source.accelerator else 1)
    doubts = tuple(map(unmark, draft.doubts))
    if source.has_branches and draft.method != "exact":
        doubts += ("not translated: the other branches of the ICU message",)
    return replace(draft, text=source.finish(draft.text), confidence=confidence, doubts=doubts)
