"""Every known translation of every part of an input, and the sentences that they make."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from . import corpus
from .candidates import Candidates, Evidence, Path, Place, Words, end_to_end
from .decoder import END, FLUENCY, FROM, START, TO, decode
from .neighbours import Neighbours
from .ngrams import fluency
from .query import Query
from .tokens import detached
from .weights import PIECE_WEIGHTS

Span = tuple[int, int]

FEATURES = (
    *("forward", "reverse"),
    *("lexical forward", "lexical reverse", "stray target words", "stray source words"),
    *("near words", "near bigrams", "near trigrams"),
    *("words", "pieces", "seen once", "chunk", "analogy"),
)
"""Of a piece. The decoder also weighs its orientations, `before` and `after`, and a `jump`."""
COPY_COUNT = 0.5
"""A copied word counts as if it had been seen this often."""
SOLUTIONS = 5
"""How many translations by analogy of one chunk become pieces."""
PATCH_BEAM = 4
_ORIENTATION_PRIOR = np.array([0.35, 0.05, 0.1] * 2, np.float32)
"""Is added to a piece's counts of staying in order, swapping and standing apart, on each side."""


class _NewPiece(NamedTuple):
    """A piece that is no phrase of the memory."""

    span: Span
    words: Words
    places: Sequence[Place]
    """The terms of its analogy. A copied word has none."""
    share: float


class PhraseTable:
    """The pieces are the memory's phrases, chunks translated by analogy, and copied words.

    chunks: Where the input is cut.
    solved: The translations by analogy of some of those.
    """

    def __init__(
        self,
        query: Query,
        neighbours: Neighbours,
        chunks: Sequence[Span],
        solved: Mapping[Span, Candidates],
    ) -> None:
        self.query = query
        self.neighbours = neighbours
        phrases, counts = query.lookup.concordance.find_phrases(query.words)
        self._phrases = phrases
        self._new = _new_pieces(query, phrases, solved)

        # Lay the phrases' target words end to end, and then those of the new pieces.
        lengths = phrases[:, TO] - phrases[:, FROM]
        ends = lengths.cumsum(dtype=np.int32)
        rows = np.arange(lengths.sum()) + np.repeat(phrases[:, TO] - ends, lengths)
        self.words = query.lookup.target.running[rows]
        spans = phrases[:, : TO + 1].copy()
        spans[:, FROM], spans[:, TO] = ends - lengths, ends
        by_analogy = np.zeros(len(phrases) + len(self._new), bool)
        if self._new:
            new_words, new_spans = end_to_end([piece.words for piece in self._new], len(rows))
            sources = np.array([piece.span for piece in self._new], np.int32)
            new_counts = np.zeros((len(self._new), corpus.COLUMNS), np.float32)
            new_counts[:, [corpus.SOURCE, corpus.TARGET]] = 1
            new_counts[:, corpus.PAIR] = [piece.share for piece in self._new]
            self.words = np.concatenate([self.words, new_words])
            spans = np.concatenate([spans, np.column_stack([sources, new_spans])])
            counts = np.concatenate([counts, new_counts])
            by_analogy[len(phrases) :] = [bool(piece.places) for piece in self._new]

        self._order = np.lexsort((spans[:, END], spans[:, START]))
        self.spans, counts = spans[self._order], counts[self._order]
        self.shares = counts[:, corpus.PAIR] / (counts[:, corpus.SOURCE] + 1)
        targets = self.spans[:, FROM:].copy()
        self._features = self._describe(counts, targets, by_analogy[self._order], chunks)
        turns = (counts[:, corpus.BEFORE :] + _ORIENTATION_PRIOR).reshape(-1, 2, 3)
        self._turns = np.log(turns / turns.sum(axis=2, keepdims=True))
        self._fluency_alone = fluency(query.lookup.ngrams, self.words, targets, False)[:, 0]
        self._decoded: dict[Span, list[tuple[float, Path, Words]]] = {}
        self._word_list, self._target_list = self.words.tolist(), targets.tolist()
        new_numbers = self._order.argsort()[len(phrases) :].tolist()
        self._copied = {
            number: piece.span[0]
            for number, piece in zip(new_numbers, self._new, strict=True)
            if not piece.places and piece.span[0] in query.translatable
        }
        """The place in the input of each piece that copies a word."""
        self.weigh(PIECE_WEIGHTS)

    def _describe(
        self,
        counts: np.ndarray,
        targets: np.ndarray,
        by_analogy: np.ndarray,
        chunks: Sequence[Span],
    ) -> np.ndarray:
        """Return a row of `FEATURES` for each piece."""
        spans, pair = self.spans, counts[:, corpus.PAIR]
        is_cut = np.zeros(len(self.query.keys) + 1, bool)
        is_cut[np.array(chunks).ravel()] = True
        return np.column_stack(
            [
                np.log(self.shares),
                np.log(pair / (np.maximum(counts[:, corpus.TARGET], pair) + 1)),
                self.query.lookup.aligner.lexical_weights(*self.query.units(self.words), spans),
                self.neighbours.shared_ngrams(self.words, targets),
                spans[:, TO] - spans[:, FROM],
                np.ones(len(spans)),
                pair <= 1,
                is_cut[spans[:, START]] & is_cut[spans[:, END]],
                by_analogy,
            ]
        )

    def weigh(self, weights: Mapping[str, float]) -> None:
        """Score the pieces for the decoder."""
        own = self._features @ [weights[name] for name in FEATURES]
        turns = (self._turns * [[weights["before"]], [weights["after"]]]).reshape(-1, 6)
        self._jump_cost = weights["jump"]
        self._scores = np.column_stack([own, own + FLUENCY * self._fluency_alone, turns])

    def decode(self, start: int, end: int, whole: bool, beam: int) -> list[tuple[float, Path]]:
        """Return the best ways to translate a span, each with how far it is behind the first."""
        arguments = self.spans, self._scores, self.words, self.query.lookup.ngrams
        paths, totals = decode(*arguments, start, end, whole, self._jump_cost, beam)
        scores = totals.tolist()
        best = max(scores)
        ranked = sorted(zip([best - score for score in scores], paths.tolist(), strict=True))
        return [(behind, path[path.count(-1) :]) for behind, path in ranked if path[-1] >= 0]

    def best(self, start: int, end: int) -> list[tuple[float, Path, Words]]:
        """Return a few translations of a part of the input, out of context, with their text."""
        if (start, end) not in self._decoded:
            found = self.decode(start, end, False, PATCH_BEAM) if start < end else [(0.0, [])]
            self._decoded[start, end] = [(behind, path, self.text(path)) for behind, path in found]
        return self._decoded[start, end]

    def text(self, path: Path) -> Words:
        """Return the target words of some pieces."""
        words = []
        for piece in path:
            first, after = self._target_list[piece]
            words += self._word_list[first:after]
        return tuple(words)

    def evidence(self, places: Sequence[Place], path: Path) -> Evidence | None:
        """Return None if the pieces leave most of the input untranslated, names apart."""
        copied = self._copied
        if not copied:
            return Evidence(places, path)
        uncovered = [copied[piece] for piece in path if piece in copied]
        untranslated = sum(i not in self.query.names for i in uncovered)
        usable = 2 * untranslated <= len(self.query.translatable)
        return Evidence(places, path, uncovered) if usable else None

    def places(self, path: Path) -> list[Place]:
        """Return the examples behind some pieces."""
        places: list[Place] = []
        for number in self._order[list(path)].tolist():
            if number < len(self._phrases):
                start, end, first, after, row = self._phrases[number].tolist()
                places.append((row, row + end - start, first, after))
            else:
                places += self._new[number - len(self._phrases)].places
        return places


def _new_pieces(
    query: Query, phrases: np.ndarray, solved: Mapping[Span, Candidates]
) -> list[_NewPiece]:
    """Return a copy of each word that has no phrase of its own, and the best solved chunks."""
    is_single = phrases[:, END] - phrases[:, START] == 1
    has_phrase = set(phrases[is_single, START].tolist())
    pieces = [
        _NewPiece((i, i + 1), query.number([detached(token)]), [], COPY_COUNT)
        for i, token in enumerate(query.tokens)
        if i not in has_phrase
    ]
    for span, found in solved.items():
        votes = {words: candidate.support.get("votes", 0) for words, candidate in found.items()}
        total = sum(votes.values())
        for words in sorted(votes, key=votes.__getitem__, reverse=True)[:SOLUTIONS]:
            share = (votes[words] + 0.1) / (total + 2)
            pieces.append(_NewPiece(span, words, found[words].evidence["analogy"].places, share))
    return pieces
