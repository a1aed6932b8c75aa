"""Every known translation of every part of an input, and the sentences that they make."""

from collections.abc import Sequence

import numpy as np

from . import corpus
from .candidates import Candidates, Evidence, Path, Place, Words, end_to_end
from .decoder import FLUENCY, decode
from .ngrams import fluency
from .query import Query
from .tokens import detached
from .weights import WEIGHTS

Span = tuple[int, int]

_ORIENTATION_PRIOR = np.array([0.35, 0.05, 0.1] * 2, np.float32)


class PhraseTable:
    """The pieces are the memory's phrases, chunks translated by analogy, and copied words."""

    def __init__(
        self, query: Query, chunks: Sequence[Span], solved: dict[Span, Candidates]
    ) -> None:
        self.query = query
        text = query.lookup.memory.corpus
        phrases, counts = corpus.find_phrases(query.words, text)
        lengths = phrases[:, 3] - phrases[:, 2]
        ends = lengths.cumsum(dtype=np.int32)
        rows = np.arange(lengths.sum()) + np.repeat(phrases[:, 3] - ends, lengths)
        self._phrases = phrases

        known = set(phrases[phrases[:, 1] - phrases[:, 0] == 1, 0].tolist())
        extra: list[tuple[Span, Words, Sequence[Place], float]] = [
            ((i, i + 1), query.number([detached(token)]), [], 0.5)
            for i, token in enumerate(query.tokens)
            if i not in known
        ]
        for span, found in solved.items():
            votes = {words: c.support.get("votes", 0) for words, c in found.items()}
            total = sum(votes.values())
            for words in sorted(votes, key=votes.__getitem__, reverse=True)[:5]:
                share = (votes[words] + 0.1) / (total + 2)
                extra.append((span, words, found[words].evidence["analogy"].places, share))
        self._extra = extra
        extra_words, extra_spans = end_to_end([piece[1] for piece in extra], len(rows))
        extra_counts = np.zeros((len(extra), corpus.COLUMNS), np.float32)
        extra_counts[:, : corpus.BEFORE] = 1
        extra_counts[:, corpus.PAIR] = [piece[3] for piece in extra]
        counts = np.concatenate([counts, extra_counts])
        self.words = np.concatenate([text.target[rows, corpus.WORD], extra_words])
        spans = np.empty((len(counts), 4), np.int32)
        spans[: len(phrases)] = np.column_stack([phrases[:, :2], ends - lengths, ends])
        spans[len(phrases) :, :2] = np.reshape([piece[0] for piece in extra], (-1, 2))
        spans[len(phrases) :, 2:] = extra_spans
        by_analogy = np.array([False] * len(phrases) + [bool(piece[2]) for piece in extra])

        self._order = np.lexsort((spans[:, 1], spans[:, 0]))
        self.spans, counts = spans[self._order], counts[self._order]
        self.shares = counts[:, corpus.PAIR] / (counts[:, corpus.SOURCE] + 1)
        self._features = self._describe(counts, by_analogy[self._order], chunks)
        turns = (counts[:, corpus.BEFORE :] + _ORIENTATION_PRIOR).reshape(-1, 2, 3)
        self._turns = np.log(turns / turns.sum(axis=2, keepdims=True))
        self._alone = fluency(query.lookup.ngrams, self.words, self.spans[:, 2:].copy(), False)[
            :, 0
        ]
        self._decoded: dict[Span, list[tuple[float, Path, Words]]] = {}
        self._texts = self.words.tolist(), *self.spans.T[2:].tolist()
        self._copied = {
            int(piece): span[0]
            for piece, (span, _, places, _) in zip(
                self._order.argsort()[len(phrases) :], extra, strict=True
            )
            if not places and span[0] in query.translatable
        }
        self.weigh(WEIGHTS["pieces"])

    def _describe(
        self, counts: np.ndarray, by_analogy: np.ndarray, chunks: Sequence[Span]
    ) -> np.ndarray:
        """Return the features that the `pieces` weights name, up to the last three."""
        spans, pair = self.spans, counts[:, corpus.PAIR]
        cuts = np.zeros(len(self.query.keys) + 1)
        cuts[np.array(chunks).ravel()] = 1
        return np.column_stack(
            [
                np.log(self.shares),
                np.log(pair / (np.maximum(counts[:, corpus.TARGET], pair) + 1)),
                self.query.lexical_weights(self.words, spans),
                spans[:, 3] - spans[:, 2],
                np.ones(len(spans)),
                pair <= 1,
                cuts[spans[:, 0]] * cuts[spans[:, 1]],
                by_analogy,
            ]
        )

    def weigh(self, weights: dict[str, float]) -> None:
        *own_weights, before, after, self._jump_cost = weights.values()
        own = self._features @ own_weights
        turns = (self._turns * [[before], [after]]).reshape(-1, 6)
        self._scores = np.column_stack([own, own + FLUENCY * self._alone, turns])

    def decode(self, start: int, end: int, whole: bool, beam: int) -> list[tuple[float, Path]]:
        """Return the best ways to translate a span, each with how far it is behind the first."""
        arguments = self.spans, self._scores, self.words, self.query.lookup.ngrams
        paths, totals = decode(*arguments, start, end, whole, self._jump_cost, beam)
        ranked = sorted(zip((totals.max() - totals).tolist(), paths.tolist(), strict=True))
        return [(behind, path[path.count(-1) :]) for behind, path in ranked if path[-1] >= 0]

    def best(self, start: int, end: int) -> list[tuple[float, Path, Words]]:
        """Return a few translations of a part of the input, out of context, with their text."""
        if (start, end) not in self._decoded:
            found = self.decode(start, end, False, 4) if start < end else [(0.0, [])]
            self._decoded[start, end] = [(behind, path, self.text(path)) for behind, path in found]
        return self._decoded[start, end]

    def text(self, path: Path) -> Words:
        words, firsts, afters = self._texts
        return tuple([word for piece in path for word in words[firsts[piece] : afters[piece]]])

    def evidence(self, places: Sequence[Place], path: Path) -> Evidence | None:
        """Return None if the pieces leave most of the input untranslated."""
        copied = self._copied
        uncovered = [copied[piece] for piece in path if piece in copied] if copied else []
        usable = 2 * len(uncovered) <= len(self.query.translatable)
        return Evidence(places, path, uncovered) if usable else None

    def places(self, path: Path) -> list[Place]:
        """Return the examples behind some pieces."""
        places: list[Place] = []
        for number in self._order[list(path)].tolist():
            if number < len(self._phrases):
                start, end, first, after, row = self._phrases[number].tolist()
                places.append((row, row + end - start, first, after))
            else:
                places += self._extra[number - len(self._phrases)][2]
        return places
