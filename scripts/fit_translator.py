"""Fit the translator's weights on sentences held out from memories of several kinds and sizes.

    python scripts/fit_translator.py DATA [--keep-pieces]

Rewrites spacy_pronoun/bundled/translation-weights.json. The Tatoeba dev set, the German data, the
localisation files and the Europarl pairs of benchmarks/translate.py are never read.
"""

import argparse
import json
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_pronoun.analogy.translation import Translator, build_memory, ranking
from spacy_pronoun.analogy.translation.evaluation import (
    Entry,
    chunk_references,
    hold_out,
    is_right,
    similarity,
)
from spacy_pronoun.analogy.translation.methods import gather
from spacy_pronoun.analogy.translation.query import Query
from spacy_pronoun.analogy.translation.tokens import capitalized_like
from spacy_pronoun.analogy.translation.weights import FILE, WEIGHTS
from spacy_pronoun.formats import read_documents
from spacy_pronoun.util.outputs import write_text

Test = tuple[Translator, str, list[str]]


class Choice(NamedTuple):
    """The candidates for one input."""

    rows: np.ndarray
    right: np.ndarray
    gains: np.ndarray
    length: int
    memory_size: int


def entries(path: Path) -> Iterator[Entry]:
    return ((s.source, s.target) for document in read_documents([path]) for s in document.segments)


def gain(text: str, references: list[str]) -> float:
    return similarity(text, references) / 100 + 0.2 * is_right(text, references)


def fit_pieces(tests: list[Test]) -> None:
    """Move one weight at a time while the decoder's first translations improve."""
    weights = WEIGHTS["pieces"]
    inputs = [(gather(Query(t.lookup, text), True)[0], refs) for t, text, refs in tests]

    def quality() -> float:
        total = 0.0
        for pieces, references in inputs:
            pieces.weigh(weights)
            query = pieces.query
            path = pieces.decode(0, len(query.keys), True, 8)[0][1]
            total += gain(capitalized_like(query.text, query.spell(pieces.text(path))), references)
        return total / len(inputs)

    best = quality()
    for step in 0.2, 0.1:
        for name in weights:
            for move in step, -step:
                weights[name] = round(weights[name] + move, 2)
                while (new := quality()) > best + 3e-4:
                    best, weights[name] = new, round(weights[name] + move, 2)
                weights[name] = round(weights[name] - move, 2)
        print(f"pieces: {best:.4f}")


def choices(tests: Iterable[Test], whole: bool) -> Iterator[Choice]:
    for translator, text, references in tests:
        query = Query(translator.lookup, text)
        pieces, found = gather(query, whole)
        if found:
            texts = [query.spell(words).strip() for words in found]
            rows = ranking.features(pieces, found, texts, whole)
            texts = [capitalized_like(text, target) for target in texts] if whole else texts
            right = np.array([is_right(target, references) for target in texts])
            gains = np.array([gain(target, references) for target in texts])
            yield Choice(rows, right, gains, len(query.keys), len(translator.memory))


def fit_ranking(data: list[Choice]) -> np.ndarray:
    """Newton's method on the cross-entropy to a softmax of the gains."""
    rows = np.concatenate([choice.rows - choice.rows.mean(axis=0) for choice in data])
    sizes = [len(choice.rows) for choice in data]
    starts = np.cumsum(sizes) - sizes

    def softmax(scores: np.ndarray) -> np.ndarray:
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        return odds / np.repeat(np.add.reduceat(odds, starts), sizes)

    wanted = softmax(40 * np.concatenate([choice.gains for choice in data]))
    weights = np.zeros(rows.shape[1])
    for _ in range(25):
        chances = softmax(rows @ weights)[:, None]
        means = np.add.reduceat(rows * chances, starts)
        curvature = rows.T @ (rows * chances) - means.T @ means + np.eye(len(weights))
        weights += 0.5 * np.linalg.solve(curvature, wanted @ rows - means.sum(axis=0) - weights)
    return weights


def fit_confidence(data: list[Choice], ranker: np.ndarray) -> np.ndarray:
    """Logistic regression on the first three candidates of each input."""
    all_rows, all_right = [], []
    for choice in data:
        posteriors = ranking.log_posteriors(choice.rows, ranker)
        top = np.argsort(-posteriors)[:3]
        all_rows.append(
            ranking.confidence_features(choice.rows, posteriors, choice.length, choice.memory_size)[
                top
            ]
        )
        all_right.append(choice.right[top])
    print(f"first candidate right: {np.mean([right[0] for right in all_right]):.1%}")
    rows, right = np.concatenate(all_rows), np.concatenate(all_right)
    weights = np.zeros(rows.shape[1])
    for _ in range(25):
        chances = np.exp(-np.logaddexp(0, -rows @ weights))
        curvature = rows.T * chances * (1 - chances) @ rows + np.eye(len(weights))
        weights += 0.5 * np.linalg.solve(curvature, (right - chances) @ rows - weights)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep-pieces", action="store_true", help="fit the rankings only")
    args = parser.parse_args()

    tatoeba = list(entries(args.data / "tatoeba/en-fr.memory.tsv.gz"))
    europarl = list(islice(entries(args.data / "parallel/en-fr/europarl.jsonl.gz"), 370_000, None))
    sentences: list[Test] = []
    # Small memories of sentences that start alike stand in for a product's repetitive strings.
    ordered = sorted(tatoeba)
    small = [(ordered[i : i + 30 + i % 400], 30) for i in range(0, len(ordered), 4001)]
    for pairs, size in (tatoeba, 4000), (tatoeba[::40], 500), *small, (europarl, 300):
        kept, held = hold_out(pairs, size)
        translator = Translator(build_memory(kept, languages=("en", "fr")))
        sentences += [(translator, *test) for test in held.items()]
    tests = chunk_references(translator, [(source, targets[0]) for source, targets in held.items()])
    chunks = [(translator, text, [reference]) for text, reference in tests if reference]

    if not args.keep_pieces:
        fit_pieces(sentences[::2])
    for kind, cases in ("sentence", sentences), ("chunk", chunks):
        data = list(choices(cases, kind == "sentence"))
        ranker = fit_ranking(data)
        confidence = fit_confidence(data, ranker)
        WEIGHTS[kind] = dict(zip(ranking.FEATURES, ranker.round(4), strict=True))
        WEIGHTS[f"{kind} confidence"] = dict(
            zip(ranking.CONFIDENCE_FEATURES, confidence.round(4), strict=True)
        )
    with write_text(FILE) as file:
        print(json.dumps(WEIGHTS, indent=1), file=file)


if __name__ == "__main__":
    main()
