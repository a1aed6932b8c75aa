"""Rank the candidates of all methods together, and estimate how little editing each needs."""

from typing import NamedTuple

import numpy as np

from ...alignment.counts import Floats
from ...alignment.text import Ints
from ...util.jit import kernel
from . import draft_links, safeguards
from .agreement import LONGEST_SHARED, affinity, shared_ngrams, text_keys, worst_junction
from .candidates import Candidates
from .decoder import END, FROM, START, TO
from .lookup import BRACKETS, CAPITAL, GUARDS, LETTERS, MARKS, OPENS, SPACES
from .ngrams import fluency
from .phrase_table import PhraseTable
from .predictor import foresee
from .query import Query
from .results import METHODS
from .safeguards import Safeguards
from .tokens import guarded, shape

SUPPORT = (
    *("votes", "later votes", "vote share"),
    *("similarity", "cheap repair", "repairs", "fuzzy similarity"),
    *("lead", "posterior", "frequency"),
    *("names copied", "words copied", "words omitted"),
)
"""What the methods say of a candidate."""
SUMS = (
    *("fluency", "new words", "new bigrams", "new trigrams", "new 4-grams"),
    *("ending fluency", "new endings", "new 2 endings", "new 3 endings", "new 4 endings"),
    *draft_links.FEATURES,
    *("source in pieces", "target in pieces", "source in phrases", "target in phrases"),
    *("near words", "near bigrams", "near trigrams"),
    *("rivals' words", "rivals' bigrams", "rivals' trigrams"),
    *("attraction", "aversion", "worst aversion"),
    *("words", "capitals", "copies"),
    "foreseen",
)
"""The features that grow with a candidate's length."""
FEATURES = (
    *METHODS,
    *SUPPORT,
    *SUMS,
    *("least foreseen", "worst junction"),
    *safeguards.FEATURES,
    *("length ratio", "length gap", "open brackets", "guards lost"),
    *("marks gap", "brackets gap", "spaces gap", "in the memory"),
)
SETTING = (
    *("input length", "memory size", "nearest match", "chunk"),
    *("guards", "rewritten code", "bias"),
)
"""The features that all the candidates of an input share."""
RANKING_FEATURES = (*FEATURES, *SETTING)
CONFIDENCE_FEATURES = (
    *RANKING_FEATURES,
    *("log posterior", "posterior of the draft", "entropy"),
    *("likely words", "likely bigrams", "likely trigrams"),
)

_COLUMNS = {name: column for column, name in enumerate(FEATURES)}
_SUPPORT_COLUMNS = slice(len(METHODS), len(METHODS) + len(SUPPORT))
_SUM_COLUMNS = slice(_SUPPORT_COLUMNS.stop, _SUPPORT_COLUMNS.stop + len(SUMS))
_VOTING_COLUMNS = [_COLUMNS[name] for name in ("vote share", "repairs", "posterior", "frequency")]
_SHORT = 5
"""Is added to both lengths, so that a letter more or less means little in a short text."""


class Comparison(NamedTuple):
    """The candidates for one input, described by their features."""

    words: Ints
    spans: Ints
    """Each candidate's span of the words."""
    rows: np.ndarray
    """Each candidate's `FEATURES`."""
    setting: np.ndarray

    def ranking_rows(self) -> np.ndarray:
        """Return `RANKING_FEATURES`: how each candidate differs from the average one."""
        rows = np.empty((len(self.rows), len(RANKING_FEATURES)))
        rows[:, : len(FEATURES)] = self.rows - self.rows.mean(axis=0)
        rows[:, len(FEATURES) :] = self.setting
        return rows

    def confidence_rows(self, scores: np.ndarray) -> np.ndarray:
        """Return `CONFIDENCE_FEATURES`, given the ranker's scores. Sums over words become means."""
        log_posteriors = scores - np.logaddexp.reduce(scores)
        posteriors = np.exp(log_posteriors).astype(np.float32)
        lengths = self.spans[:, 1:] - self.spans[:, :1]
        ngram_counts = np.maximum(lengths - np.arange(LONGEST_SHARED), 1)
        likely = shared_ngrams(self.words, self.spans, self.words, self.spans, posteriors)
        rows = np.empty((len(self.rows), len(RANKING_FEATURES)))
        rows[:, : len(FEATURES)], rows[:, len(FEATURES) :] = self.rows, self.setting
        rows[:, _SUM_COLUMNS] /= lengths
        entropy = np.full(len(rows), -posteriors @ log_posteriors)
        return np.column_stack([rows, log_posteriors, posteriors, entropy, likely / ngram_counts])


def compare(pieces: PhraseTable, found: Candidates, checks: Safeguards, whole: bool) -> Comparison:
    """Describe an input's candidates. `whole` says whether it is a sentence, and not a chunk."""
    query = pieces.query
    lookup, memory = query.lookup, query.lookup.memory
    words, spans = checks.words, checks.spans

    reports = _reports(found, query.tokens)
    votes = reports[:, _VOTING_COLUMNS].sum(axis=1)
    votes /= votes.sum() or 1
    endings = memory.endings.take(words, mode="clip")
    links = checks.links
    traits = np.add.reduceat(query.traits(words), spans[:, 0])
    expected_length = len(query.text) * lookup.length_ratio
    length_ratio = np.log((traits[:, LETTERS] + _SHORT) / (expected_length + _SHORT))
    guards = len(guarded(query.text))
    keys = text_keys(words, spans)
    rows = np.column_stack(
        [
            reports,
            fluency(lookup.ngrams, words, spans, whole),
            fluency(lookup.ending_ngrams, endings, spans, whole),
            *links.features(),
            _phrase_support(words, spans, pieces.words, pieces.spans, pieces.shares),
            pieces.neighbours.shared_ngrams(words, spans),
            shared_ngrams(words, spans, words, spans, votes),
            affinity(memory.affinities, endings, spans),
            spans[:, 1] - spans[:, 0],
            traits[:, CAPITAL],
            np.add.reduceat(_is_copy(query, words, links.places), spans[:, 0], dtype=np.int32),
            foresee(memory.predictor, words, spans, links.places, query.words),
            worst_junction(memory.junctions, words, memory.affinities.rows[endings], spans),
            *checks.features(),
            length_ratio,
            abs(length_ratio),
            abs(traits[:, OPENS]),
            traits[:, GUARDS] != guards,
            abs(traits - lookup.describe(query.tokens).sum(axis=0))[:, [MARKS, BRACKETS, SPACES]],
            lookup.target_keys.take(lookup.target_keys.searchsorted(keys), mode="clip") == keys,
        ]
    )
    sizes = np.log([len(query.keys), len(memory)])
    rewritten = max(lookup.rewritten_code.get(shape(key), 0) for key in query.keys) if guards else 0
    setting = [*sizes, pieces.neighbours.nearest, not whole, np.log1p(guards), rewritten, 1]
    return Comparison(words, spans, rows, np.array(setting))


def _is_copy(query: Query, words: Ints, places: Ints) -> np.ndarray:
    """Say which running words are spelt as the word of the input that they are linked to."""
    copies = np.full(len(query.keys) + 1, -1)
    for i in query.translatable:
        copies[i] = query.lookup.target_numbers.get(query.tokens[i], -1)
    return words == copies[places]


def _reports(found: Candidates, tokens: list[str]) -> Floats:
    """Return the columns of `METHODS` and `SUPPORT`."""
    rows = []
    for candidate in found.values():
        row = [0.0] * _SUPPORT_COLUMNS.stop
        for method in candidate.evidence:
            row[_COLUMNS[method]] = 1
        for name, value in candidate.support.items():
            row[_COLUMNS[name]] = value
        method = candidate.method
        for i in candidate.evidence[method].uncovered:
            copied = "words copied" if tokens[i].islower() else "names copied"
            row[_COLUMNS["words omitted" if method == "fuzzy" else copied]] += 1
        rows.append(row)
    return np.log1p(np.array(rows, np.float32))


@kernel
def _phrase_support(
    words: Ints, spans: Ints, piece_words: Ints, pieces: Ints, shares: Floats
) -> Floats:
    """Score each candidate by the pieces that it contains, in whatever order.

    For each side: the sum over its words of the log of their best piece's share. Then for each
    side: the number of words that are in pieces of several source words.
    """
    # Chain the pieces whose first words fall into one bucket, so that few need to be tried.
    first_in_bucket = np.full(1024, -1, np.int32)
    next_in_bucket = np.empty(len(pieces), np.int32)
    for p in range(len(pieces)):
        bucket = piece_words[pieces[p, FROM]] % len(first_in_bucket)
        next_in_bucket[p], first_in_bucket[bucket] = first_in_bucket[bucket], p
    size = pieces[-1, START] + 1
    out = np.zeros((len(spans), 4), np.float32)
    for c in range(len(spans)):
        start, end = spans[c, 0], spans[c, 1]
        # The source's words come first, and then the candidate's.
        best_share = np.zeros(size + end - start, np.float32)
        in_phrase = np.zeros(size + end - start, np.bool_)
        for at in range(start, end):
            p = first_in_bucket[words[at] % len(first_in_bucket)]
            while p >= 0:
                first, length = pieces[p, FROM], pieces[p, TO] - pieces[p, FROM]
                same = 0
                while (
                    same < min(length, end - at) and words[at + same] == piece_words[first + same]
                ):
                    same += 1
                if same == length:
                    covered = pieces[p, END] - pieces[p, START]
                    for k in range(covered + length):
                        i = pieces[p, START] + k if k < covered else size + at - start + k - covered
                        best_share[i] = max(best_share[i], shares[p])
                        in_phrase[i] |= covered > 1
                p = next_in_bucket[p]
        for i in range(len(best_share)):
            side = 0 if i < size else 1
            out[c, side] += np.log(best_share[i] + 0.01)
            out[c, 2 + side] += in_phrase[i]
    return out
