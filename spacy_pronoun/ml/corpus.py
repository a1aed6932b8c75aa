"""Readers for `spacy train`, over the `.spacy` files that `spacy-pronoun convert` writes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import Any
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
    """Slots ready to learn from: their features, and the index of each one's gold class."""

    features: Features
    labels: np.ndarray

    @classmethod
    def join(cls, batches: "list[Batch]") -> "Batch":
        if len(batches) == 1:
            return batches[0]
        features = concatenate([batch.features for batch in batches])
        return cls(features, np.concatenate([batch.labels for batch in batches]))


@registry.readers("spacy_pronoun.Corpus.v1")
def create_corpus(path: Path | None) -> Reader:
    """Read an Example for each document. Its predicted side has the inputs and no answers."""
    return partial(_read_examples, path)


@registry.readers("spacy_pronoun.Batches.v1")
def create_batches(
    path: Path | None, component: str, size: int, weights: dict[str, float], without_source: float
) -> Reader:
    """Extract a component's features once, and yield each shuffled mini-batch as one Example.

    Whole documents would make batches of correlated slots, and hold every token in memory.

    weights: For files whose name matches a pattern, how often their documents count. At 0.1 a
        tenth is read.
    without_source: The share of documents that also count as plain target-language text.
    """
    return _Batches(path, component, size, weights, without_source)


def _read_examples(path: Path | None, nlp: Language) -> Iterator[Example]:
    for file in corpus_files(path):
        yield from (Example(question(gold), gold) for gold in read_docs(nlp, file))


@dataclass(frozen=True)
class _Batches:
    path: Path | None
    component: str
    size: int
    weights: dict[str, float]
    without_source: float

    def __call__(self, nlp: Language) -> Iterator[Example]:
        pipe = nlp.get_pipe(self.component)
        rng = np.random.default_rng(nlp.config["system"]["seed"])
        stamp = self, [file.stat().st_mtime_ns for file in corpus_files(self.path)]
        if pipe not in _extracted or _extracted[pipe][0] != stamp:
            whole = self._extract(nlp, pipe, rng)
            order = rng.permutation(len(whole.labels))
            cuts = np.split(order, range(self.size, len(order), self.size))
            batches = [Batch(take(whole.features, rows), whole.labels[rows]) for rows in cuts]
            _extracted[pipe] = stamp, batches
        for batch in _extracted[pipe][1]:
            reference = Doc(nlp.vocab, words=["batch"], user_data={BATCH_KEY: batch})
            yield Example(Doc(nlp.vocab, words=["batch"]), reference)

    def _extract(self, nlp: Language, pipe: Any, rng: np.random.Generator) -> Batch:
        parts = []
        for file in corpus_files(self.path):
            matches = (w for name, w in self.weights.items() if fnmatch(file.stem, name))
            weight = next(matches, 1)
            for gold in read_docs(nlp, file) if weight else ():
                if repeats := int(weight + rng.random()):
                    parts += [pipe.make_batch(gold, gold)] * repeats
                    if rng.random() < self.without_source:
                        parts += [pipe.make_batch(question(gold, source=False), gold)] * repeats
        if not any(parts):
            raise InputError(f"no pronouns that {self.component} could learn from", self.path)
        return Batch.join([part for part in parts if part])


# `spacy train` reads its corpus twice, through two readers: to initialise, and to train.
_extracted: WeakKeyDictionary[Any, tuple[Any, list[Batch]]] = WeakKeyDictionary()
