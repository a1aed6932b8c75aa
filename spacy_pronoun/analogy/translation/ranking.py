"""Rank the candidates of all methods together, and estimate how likely each is to be right."""

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from ...alignment.counts import Floats
from ...alignment.text import Ints
from ...util.jit import kernel
from .candidates import Candidate, Candidates, end_to_end
from .ngrams import fluency
from .phrase_table import PhraseTable
from .results import METHODS

SUPPORT = (
    *("votes", "later votes", "vote share"),
    *("similarity", "cheap repair", "repairs", "fuzzy similarity"),
    *("lead", "posterior", "frequency"),
)
FEATURES = (
    *METHODS,
    *SUPPORT,
    *("fluency", "new words", "new bigrams", "new trigrams", "new 4-grams"),
    *("ending fluency", "new endings", "new 2 endings", "new 3 endings", "new 4 endings"),
    *("lexical forward", "lexical reverse", "stray target words", "stray source words"),
    *("source support", "target support", "source in phrases", "target in phrases"),
    *(
        "words",
        "length gap",
        "names copied",
        "words copied",
        "words omitted",
        "agreement",
        "closeness",
    ),
)
CONFIDENCE_FEATURES = (*FEATURES, "log posterior", "input length", "memory size", "bias")
_COLUMNS = {name: column for column, name in enumerate(FEATURES)}
_SUMS = slice(_COLUMNS["fluency"], _COLUMNS["length gap"])


def features(pieces: PhraseTable, found: Candidates, texts: list[str], whole: bool) -> np.ndarray:
    """Return a row of `FEATURES` for each candidate."""
    query = pieces.query
    words, spans = end_to_end(list(found))
    windows = np.zeros((len(spans), 4), np.int32)
    windows[:, 1], windows[:, 2:] = len(query.keys), spans
    rows = np.zeros((len(found), len(METHODS) + len(SUPPORT) + 3))
    for row, candidate in zip(rows, found.values(), strict=True):
        for method in candidate.evidence:
            row[_COLUMNS[method]] = 1
        for name, value in candidate.support.items():
            row[_COLUMNS[name]] = value
        method = candidate.method
        for i in candidate.evidence[method].uncovered:
            row[-1 if method == "fuzzy" else -2 if query.tokens[i].islower() else -3] += 1
    np.log1p(rows[:, len(METHODS) : -3], out=rows[:, len(METHODS) : -3])
    posteriors = rows[:, _COLUMNS["posterior"]]
    leaders = np.argsort(-posteriors, kind="stable")[:5]
    alike = cdist(
        texts,
        [texts[i] for i in leaders],
        scorer=Indel.normalized_similarity,
    )
    endings = query.lookup.memory.endings.take(words, mode="clip")
    lengths = np.array([len(text) for text in texts])
    return np.column_stack(
        [
            rows[:, :-3],
            fluency(query.lookup.ngrams, words, spans, whole),
            fluency(query.lookup.ending_ngrams, endings, spans, whole),
            query.lexical_weights(words, windows),
            _phrase_support(words, spans, pieces.words, pieces.spans, pieces.shares),
            spans[:, 1] - spans[:, 0],
            abs(np.log((lengths + 5) / (len(query.text) * query.lookup.length_ratio + 5))),
            rows[:, -3:] ** 0.5,
            alike.mean(axis=1),
            alike[:, 0],
        ]
    )


def log_posteriors(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    scores = rows @ weights
    return scores - np.logaddexp.reduce(scores)


def order(candidates: list[Candidate], posteriors: np.ndarray) -> list[int]:
    """Return the candidates' places, the best first. An analogy beats whatever leaves words out."""
    ranked = np.argsort(-posteriors, kind="stable").tolist()
    if any("analogy" in candidate.evidence for candidate in candidates):
        ranked.sort(key=lambda i: bool(candidates[i].evidence[candidates[i].method].uncovered))
    return ranked


def confidence_features(
    rows: np.ndarray, posteriors: np.ndarray, length: int, size: int
) -> np.ndarray:
    """Return rows of `CONFIDENCE_FEATURES`. Sums over words become means."""
    extra = np.broadcast_to([np.log(length), np.log(size), 1], (len(rows), 3))
    rows = np.column_stack([rows, posteriors, extra])
    rows[:, _SUMS] /= length
    return rows


@kernel
def _phrase_support(
    words: Ints, spans: Ints, piece_words: Ints, pieces: Ints, shares: Floats
) -> Floats:
    """Score each candidate by the pieces that it contains, in whatever order.

    For each side: the sum over its words of the log of their best piece's share, and the number
    of words in pieces of several source words.
    """
    out = np.zeros((len(spans), 4), np.float32)
    size = pieces[-1, 0] + 1
    for c in range(len(spans)):
        start, end = spans[c, 0], spans[c, 1]
        best = np.zeros((2, 2, max(size, end - start)), np.float32)
        for p in range(len(pieces)):
            first, length = pieces[p, 2], pieces[p, 3] - pieces[p, 2]
            for at in range(start, end - length + 1):
                same = 0
                while same < length and words[at + same] == piece_words[first + same]:
                    same += 1
                if same == length:
                    long = np.float32(pieces[p, 1] - pieces[p, 0] > 1)
                    for side, low, high in (
                        (0, np.int64(pieces[p, 0]), np.int64(pieces[p, 1])),
                        (1, np.int64(at - start), np.int64(at - start + length)),
                    ):
                        for i in range(low, high):
                            best[side, 0, i] = max(best[side, 0, i], shares[p])
                            best[side, 1, i] = max(best[side, 1, i], long)
        for side in range(2):
            for i in range(end - start if side else size):
                out[c, side] += np.log(best[side, 0, i] + 0.01)
                out[c, 2 + side] += best[side, 1, i]
    return out
