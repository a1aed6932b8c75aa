"""Readers for `spacy train`, over the `.spacy` files that `spacy-pronoun convert` writes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from ..pronouns.gold_docs import corpus_files, question, read_docs
from ..util.errors import InputError
from .features import Features, concatenate, take

BATCH_KEY = "spacy_pronoun.batch"

Reader = Callable[[Language], Iterator[Example]]


@dataclass(frozen=True)
class Batch:
    """Slots that are ready to learn from: their features, and the index of each one's class."""

    features: Features
    labels: np.ndarray

    @classmethod
    def join(cls, batches: "list[Batch]") -> "Batch":
        """Return the slots of several batches as one."""
        if len(batches) == 1:
            return batches[0]
        features = concatenate([batch.features for batch in batches])
        return cls(features, np.concatenate([batch.labels for batch in batches]))


@registry.readers("spacy_pronoun.Corpus.v1")
def create_corpus(path: Path | None) -> Reader:
    """Read an Example for each document. Its predicted side has the inputs and no answers.

    path: A `.spacy` file, or a folder of them.
    RETURNS: The reader.
    """
    return partial(_read_examples, path)


@registry.readers("spacy_pronoun.Batches.v1")
def create_batches(
    path: Path | None, component: str, size: int, weights: dict[str, float], without_source: float
) -> Reader:
    """Extract a component's features once, and yield each shuffled mini-batch as one Example.

    path: A `.spacy` file, or a folder of them.
    component: The name of the component to train.
    size: How many slots a mini-batch has.
    weights: For files whose name matches a pattern, how often their documents count. At 0.1 a
        tenth is read.
    without_source: The share of documents that also count as plain target-language text.
    RETURNS: The reader.
    """
    return _Batches(path, component, size, weights, without_source)


def _read_examples(path: Path | None, nlp: Language) -> Iterator[Example]:
    for file in corpus_files(path):
        for gold in read_docs(nlp, file):
            yield Example(question(gold), gold)


def _as_example(batch: Batch, classes: tuple[str, ...], nlp: Language) -> Example:
    """Wrap a mini-batch in an Example, which is all that spaCy's training loop will carry.

    Both plainer ways are slower. With an Example for each document, the features are extracted
    again in every epoch, the slots of a step are correlated, and every token stays in memory. With
    an Example for each slot, `nlp.update` copies hundreds of Docs in every step, and those Docs
    take far more memory than the features. `docs/training.md` has the figures.

    The stand-in Docs have one word for each slot, which is its class. So where `spacy debug data`
    and the loggers count words they count slots, and the commonest words are the commonest classes.
    """
    words = [classes[label] for label in batch.labels.tolist()]
    reference = Doc(nlp.vocab, words=words, user_data={BATCH_KEY: batch})
    return Example(Doc(nlp.vocab, words=words), reference)


@dataclass(frozen=True)
class _Batches:
    path: Path | None
    component: str
    size: int
    weights: dict[str, float]
    without_source: float

    def __call__(self, nlp: Language) -> Iterator[Example]:
        pipe: Any = nlp.get_pipe(self.component)
        file_times = [file.stat().st_mtime_ns for file in corpus_files(self.path)]
        kept = _extracted.get(pipe)
        if kept is None or (kept.reader, kept.file_times) != (self, file_times):
            kept = _extracted[pipe] = _Extracted(self, file_times, self._make_batches(nlp, pipe))
        for batch in kept.batches:
            yield _as_example(batch, pipe.labels, nlp)

    def _make_batches(self, nlp: Language, pipe: Any) -> list[Batch]:
        rng = np.random.default_rng(nlp.config["system"]["seed"])
        parts = [part for part in self._extract(nlp, pipe, rng) if part]
        if not parts:
            raise InputError(f"no pronouns that {self.component} could learn from", self.path)
        whole = Batch.join(parts)
        del parts  # Otherwise the features would soon be in memory three times.
        order = rng.permutation(len(whole.labels))
        cuts = np.split(order, range(self.size, len(order), self.size))
        return [Batch(take(whole.features, rows), whole.labels[rows]) for rows in cuts]

    def _extract(
        self, nlp: Language, pipe: Any, rng: np.random.Generator
    ) -> Iterator[Batch | None]:
        """Yield the slots of each document, as many times as it counts."""
        for file in corpus_files(self.path):
            weight = self._weight_of(file)
            if not weight:
                continue
            for gold in read_docs(nlp, file):
                # A weight of 2.3 gives a document two turns, and a third with probability 0.3.
                turns = int(weight + rng.random())
                if not turns:
                    continue
                yield from [pipe.make_batch(gold, gold)] * turns
                if rng.random() < self.without_source:
                    yield from [pipe.make_batch(question(gold, source=False), gold)] * turns

    def _weight_of(self, file: Path) -> float:
        for pattern, weight in self.weights.items():
            if fnmatch(file.stem, pattern):
                return weight
        return 1


class _Extracted(NamedTuple):
    reader: _Batches
    file_times: list[int]
    batches: list[Batch]


_extracted: WeakKeyDictionary[Any, _Extracted] = WeakKeyDictionary()
"""The batches that were last made for each component. `spacy train` makes one reader to initialise
and another to train, and the second need not extract everything again."""
