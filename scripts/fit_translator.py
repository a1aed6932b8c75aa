"""Fit the translator's weights on entries held out from memories of several kinds and sizes.

    python scripts/fit_translator.py DATA CATALOGUE.po... [--keep-pieces]

Rewrites spacy_pronoun/bundled/translation-weights.json. docs/results/translation.md names the
catalogues. The Tatoeba dev set, the German Tatoeba data, the localisation files and the Europarl
pairs of benchmarks/translate.py are never read.
"""

import argparse
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spacy_pronoun.analogy.translation import Translator, build_memory, ranking
from spacy_pronoun.analogy.translation.evaluation import (
    FOLDS,
    Entry,
    chunk_references,
    hold_out,
    is_right,
    quality,
    similarity,
)
from spacy_pronoun.analogy.translation.exact_matches import same_words
from spacy_pronoun.analogy.translation.marking import mark, unmark
from spacy_pronoun.analogy.translation.memory_files import choose_languages, read_entries
from spacy_pronoun.analogy.translation.methods import find_candidates
from spacy_pronoun.analogy.translation.query import Query
from spacy_pronoun.analogy.translation.safeguards import Safeguards
from spacy_pronoun.analogy.translation.tokens import capitalized_like, keeps_guarded
from spacy_pronoun.analogy.translation.weights import FILE, PIECE_WEIGHTS, Network
from spacy_pronoun.formats import read_documents
from spacy_pronoun.util.outputs import write_text

RIGHT_BONUS = 0.2
"""What being exactly right adds to a draft's gain, which is otherwise its similarity."""
SHARPNESS = 25
"""The ranker's reward for a draft falls by a factor of e with each 1/SHARPNESS of gain."""
JUDGED = 3
"""The confidence is fitted on this many of each input's best drafts."""
LATER_WEIGHT = 0.3
"""How much those after the first count."""
UNITS, EPOCHS, BATCH, RATE, DECAY = 64, 14, 128, 4e-3, 0.5
SMALL_SIZES = 15, 30, 45, 70, 120, 400
EUROPARL_START = 370_000


class Test(NamedTuple):
    """A held-out input, and its references without their accelerators."""

    query: Query
    references: list[str]
    whole: bool = True

    def spell(self, words: tuple[int, ...]) -> str:
        """Return a draft as the translator would, or nothing if it would be dropped."""
        text = self.query.spell(words)
        text = capitalized_like(self.query.text, text) if self.whole else text
        return unmark(text) if keeps_guarded(self.query.text, text) else ""

    def gain(self, text: str) -> float:
        bonus = RIGHT_BONUS * is_right(text, self.references)
        return similarity(text, self.references) / 100 + bonus


class Choice(NamedTuple):
    """The candidates for one input, and how good each is."""

    comparison: ranking.Comparison
    gains: np.ndarray
    qualities: np.ndarray


def held_out(entries: Sequence[Entry], size: int, languages=("en", "fr")) -> list[Test]:
    """Return tests of a memory of the other entries. Those that need no search are left out."""
    kept, held = hold_out(entries, size)
    lookup = Translator(build_memory(kept, languages=languages, calibrate=False)).lookup
    tests = []
    for text, targets in held.items():
        source = mark(text)
        query = Query(lookup, source.text)
        if query.keys and not same_words(Query(lookup, source.text, familiar=False)):
            tests.append(Test(query, [unmark(mark(target, source).text) for target in targets]))
    return tests


def small_memories(entries: Sequence[Entry], step: int, languages=("en", "fr")) -> Iterator[Test]:
    """Test memories of a few entries that start alike, as a young project's do."""
    ordered = sorted(entries)
    starts = range(step // 2, len(ordered) - max(SMALL_SIZES), step)
    for start, size in zip(starts, cycle(SMALL_SIZES)):
        own = ordered[start : start + size]
        if len({entry[0] for entry in own}) >= FOLDS:
            yield from held_out(own, 30, languages)


def tatoeba_tests(data: Path) -> list[Test]:
    entries = read_entries([data / "tatoeba/en-fr.memory.tsv.gz"], ("en", "fr"))
    return [*held_out(entries, 8000), *held_out(entries[::20], 600), *small_memories(entries, 901)]


def europarl_tests(data: Path) -> list[Test]:
    documents = read_documents([data / "parallel/en-fr/europarl.jsonl.gz"])
    pairs = ((s.source, s.target) for document in documents for s in document.segments)
    entries = list(islice(pairs, EUROPARL_START, None))
    tests = held_out(entries, 300)
    lookup = tests[0].query.lookup
    held = [(unmark(test.query.text), test.references[0]) for test in tests]
    chunks = chunk_references(Translator(lookup.memory), held)
    return tests + [
        Test(Query(lookup, mark(text).text), [reference], whole=False)
        for text, reference in chunks
        if reference
    ]


def catalogue_tests(path: Path) -> list[Test]:
    languages = choose_languages([path], None, None)
    entries = read_entries([path], languages)
    return [*held_out(entries, 900, languages), *small_memories(entries, 251, languages)]


def fit_pieces(tests: Sequence[Test]) -> None:
    """Move one weight at a time while the decoder's first translations improve."""
    weights = PIECE_WEIGHTS
    tables = [find_candidates(test.query, True)[0] for test in tests]

    def mean_gain() -> float:
        total = 0.0
        for test, table in zip(tests, tables, strict=True):
            table.weigh(weights)
            _, path = table.decode(0, len(test.query.keys), True, 4)[0]
            total += test.gain(test.spell(table.text(path)))
        return total / len(tests)

    best = mean_gain()
    for step in 0.2, 0.1:
        for name in weights:
            for move in step, -step:
                start = weights[name]
                weights[name] = round(weights[name] + move, 2)
                while (new := mean_gain()) > best + 4e-4:
                    best, weights[name] = new, round(weights[name] + move, 2)
                weights[name] = round(weights[name] - move, 2)
                if weights[name] != start:
                    break
        print(f"pieces: {best:.4f}")


def choices(tests: Iterable[Test]) -> Iterator[Choice]:
    for test in tests:
        pieces, found = find_candidates(test.query, test.whole)
        if found:
            texts = [test.spell(words) for words in found]
            yield Choice(
                ranking.compare(pieces, found, Safeguards(test.query, found), test.whole),
                np.array([test.gain(text) for text in texts]),
                np.array([quality(text, test.references) for text in texts]),
            )


def train(groups: list[np.ndarray], gradient: Callable[..., np.ndarray], bias: int) -> Network:
    """Fit a network by AdamW, on batches of whole groups of rows.

    gradient: Takes a batch's scores, its rows' numbers and its groups' sizes. Returns the loss's
        gradient for each score.
    bias: The column that is always 1.
    """
    random = np.random.default_rng(0)
    rows = np.concatenate(groups, dtype=np.float32)
    mean, spread = rows.mean(axis=0), rows.std(axis=0)
    mean[bias], spread[spread < 1e-6] = 0, 1
    rows = (rows - mean) / spread
    sizes = np.array([len(group) for group in groups])
    numbers = np.split(np.arange(len(rows)), sizes.cumsum()[:-1])
    width = rows.shape[1]
    start = np.zeros(width), random.normal(0, width**-0.5, (width, UNITS)), np.zeros(UNITS)
    network = Network(*(weights.astype(np.float32) for weights in start))
    moments = [(np.zeros_like(weights), np.zeros_like(weights)) for weights in network]
    batches = [
        batch
        for _ in range(EPOCHS)
        for batch in np.array_split(random.permutation(len(groups)), len(groups) // BATCH + 1)
    ]
    for step, batch in enumerate(batches, 1):
        chosen = np.concatenate([numbers[group] for group in batch])
        inputs = rows[chosen]
        active = np.maximum(inputs @ network.hidden, 0)
        scores = inputs @ network.direct + active @ network.output
        slopes = gradient(scores, chosen, sizes[batch]).astype(np.float32)
        hidden_slopes = np.outer(slopes, network.output) * (active > 0)
        changes = slopes @ inputs, inputs.T @ hidden_slopes, slopes @ active
        rate = RATE * (1 - step / len(batches))
        for weights, change, (first, second) in zip(network, changes, moments, strict=True):
            first += 0.1 * (change - first)
            second += 0.01 * (change**2 - second)
            scale = np.sqrt(second / (1 - 0.99**step)) + 1e-8
            weights -= rate * (first / (1 - 0.9**step) / scale + DECAY * weights)

    def unscaled(weights: np.ndarray) -> np.ndarray:
        """Fold the features' scaling into their weights."""
        weights = (weights.T / spread).T
        weights[bias] -= mean @ weights
        return weights

    return Network(unscaled(network.direct), unscaled(network.hidden), network.output)


def fit_ranker(data: list[Choice]) -> Network:
    """Maximise the log of the expected reward, so that any of several right drafts will do."""
    rewards = np.exp(SHARPNESS * np.concatenate([c.gains - c.gains.max() for c in data]))

    def gradient(scores: np.ndarray, rows: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        starts = sizes.cumsum() - sizes

        def shares(values: np.ndarray) -> np.ndarray:
            return values / np.repeat(np.add.reduceat(values, starts), sizes)

        highest = np.repeat(np.maximum.reduceat(scores, starts), sizes)
        odds = np.exp(scores - highest, dtype=np.float64)
        return shares(odds) - shares(odds * rewards[rows])

    groups = [choice.comparison.ranking_rows().astype(np.float32) for choice in data]
    return train(groups, gradient, ranking.RANKING_FEATURES.index("bias"))


def fit_judge(data: list[Choice], ranker: Network) -> Network:
    """Minimise the cross-entropy between the best drafts' confidence and their quality."""
    groups, all_qualities, all_weights = [], [], []
    for comparison, gains, qualities in data:
        scores = ranker(comparison.ranking_rows())
        best = [i for i in np.argsort(-scores) if gains[i] > 0][:JUDGED]
        if best:
            groups.append(comparison.confidence_rows(scores)[best])
            all_qualities += qualities[best].tolist()
            all_weights += [1] + [LATER_WEIGHT] * (len(best) - 1)
    wanted, weights = np.array(all_qualities), np.array(all_weights)

    def gradient(scores: np.ndarray, rows: np.ndarray, _: np.ndarray) -> np.ndarray:
        return weights[rows] * (np.exp(-np.logaddexp(0, -scores)) - wanted[rows])

    return train(groups, gradient, ranking.CONFIDENCE_FEATURES.index("bias"))


def save(ranker: Network, judge: Network) -> None:
    def as_json(network: Network, names: Sequence[str]) -> dict[str, list[float]]:
        rows = [*np.column_stack([network.direct, network.hidden]), network.output]
        rounded = ([float(f"{weight:.4g}") for weight in row] for row in rows)
        return dict(zip([*names, "output"], rounded, strict=True))

    weights = {
        "pieces": PIECE_WEIGHTS,
        "ranking": as_json(ranker, ranking.RANKING_FEATURES),
        "confidence": as_json(judge, ranking.CONFIDENCE_FEATURES),
    }
    a_row_a_line = re.sub(r"\n   |\n  (?=\])", "", json.dumps(weights, indent=1))
    with write_text(FILE) as file:
        print(a_row_a_line, file=file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("catalogues", type=Path, nargs="+")
    parser.add_argument("--keep-pieces", action="store_true", help="fit the networks only")
    args = parser.parse_args()

    tests = tatoeba_tests(args.data) + europarl_tests(args.data)
    for path in args.catalogues:
        tests += catalogue_tests(path)
    if not args.keep_pieces:
        fit_pieces([test for test in tests if test.whole][::8])
    data = list(choices(tests))
    ranker = fit_ranker(data)
    save(ranker, fit_judge(data, ranker))


if __name__ == "__main__":
    main()
