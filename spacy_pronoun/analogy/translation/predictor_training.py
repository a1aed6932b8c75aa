"""Trains the predictor to tell each word of the memory from random ones (Mnih and Teh 2012)."""

from typing import NamedTuple

import numpy as np

from ...alignment.counts import Floats
from ...alignment.text import Ints, stem
from ...util.jit import kernel
from ...util.words import Numbering
from .corpus import LOW, Corpus
from .predictor import WIDTH, Predictor, contexts
from .vocabulary import Side, norms, number_endings

INPUT_SIZE, UNITS, OUTPUT_SIZE = 32, 128, 64
EPOCHS = 6
MOST_WORDS = 4_000_000
"""Training stops after this many, which bounds its time."""
BATCH = 256
NOISE = 128
"""How many random words a batch is told from."""
LAYER_RATE, VECTOR_RATE = 0.0012, 0.06
LEAST_COUNT = 2
"""A rarer word has no vector of its own, only those of its parts."""


class _Vectors(NamedTuple):
    """Word vectors, each the sum of the vectors of its parts."""

    parts: Ints
    """Each word's rows in the table."""
    table: Floats
    squares: Floats
    """Each row's sum of squared gradients, for AdaGrad."""

    @classmethod
    def start(cls, parts: Ints, table: np.ndarray) -> "_Vectors":
        return cls(parts, table.astype(np.float32), np.full(len(table), 0.01, np.float32))

    def every_word(self) -> Floats:
        return _gather(self, np.arange(len(self.parts), dtype=np.int32))


def train_predictor(corpus: Corpus, source: Side, target: Side) -> Predictor:
    """Learn from a linked corpus, whose two sides are `source` and `target`."""
    random = np.random.default_rng(0)
    target_parts = _parts(target)
    parts = np.concatenate([target_parts, _parts(source) + target_parts.max() + 1])
    inputs = _Vectors.start(parts, random.normal(0, 0.1, (parts.max() + 1, INPUT_SIZE)))
    outputs = _Vectors.start(target_parts, np.zeros((target_parts.max() + 1, OUTPUT_SIZE)))
    hidden, projection = (
        random.normal(0, shape[0] ** -0.5, shape).astype(np.float32)
        for shape in [(WIDTH * INPUT_SIZE, UNITS), (UNITS, OUTPUT_SIZE)]
    )
    layers = hidden, np.zeros(UNITS, np.float32), projection
    mean_squares = [np.zeros_like(layer) for layer in layers]

    counts = np.bincount(target.running, minlength=len(target_parts)) + 0.5
    priors = np.log(counts / counts.sum()).astype(np.float32)
    noise_shares = counts**0.75 / (counts**0.75).sum()
    offsets = (priors - np.log(NOISE * noise_shares)).astype(np.float32)
    rows = _examples(corpus, source, target, random)
    order = np.concatenate([random.permutation(len(rows)) for _ in range(EPOCHS)])[:MOST_WORDS]
    steps = len(order) // BATCH
    noise = random.choice(len(counts), (steps, NOISE), p=noise_shares).astype(np.int32)

    for step in range(steps):
        batch = rows[order[step * BATCH : (step + 1) * BATCH]]
        read, scored = batch[:, :WIDTH].ravel(), np.concatenate([batch[:, WIDTH], noise[step]])
        for_inputs, for_layers, for_outputs = _gradients(
            _gather(inputs, read), layers, _gather(outputs, scored), offsets[scored]
        )
        pace = min(1, 2 * (1 - step / steps))
        _update(inputs, read, for_inputs, VECTOR_RATE * pace)
        _update(outputs, scored, for_outputs, VECTOR_RATE * pace)
        for layer, gradient, mean_square in zip(layers, for_layers, mean_squares, strict=True):
            mean_square += max(0.01, 1 / (step + 1)) * (gradient**2 - mean_square)
            layer -= LAYER_RATE * pace * gradient / (np.sqrt(mean_square) + 1e-6)
    return Predictor(inputs.every_word(), *layers, outputs.every_word(), priors)


def _parts(side: Side) -> Ints:
    """Return each word's parts: itself, its ending, its stem and its first letter.

    The last row is for an unknown word.
    """
    counts = np.bincount(side.running, minlength=len(side.words)).tolist()
    endings = number_endings(side).tolist()
    numbers = Numbering()
    rows = [
        (
            numbers[f"word {word if counts[word] >= LEAST_COUNT else 'rare'}"],
            numbers[f"ending {endings[word]}"],
            numbers[f"stem {root}"],
            numbers[f"letter {root[:1]}"],
        )
        for word, root in enumerate(map(stem, norms(side.words)))
    ]
    return np.array([*rows, (numbers["word rare"], *[numbers["unknown"]] * 3)], np.int32)


def _examples(corpus: Corpus, source: Side, target: Side, random: np.random.Generator) -> Ints:
    """Return the contexts of the running words, or of as many as will be read."""
    windows = random.permutation(np.column_stack([source.entry_spans, target.entry_spans]))
    enough = np.searchsorted(np.cumsum(windows[:, 3] - windows[:, 2]), MOST_WORDS) + 1
    links = corpus.target[:, LOW].copy()
    return contexts(target.running, links, source.running, windows[:enough], len(target.words) + 1)


def _gradients(
    inputs: Floats, layers: tuple[Floats, Floats, Floats], outputs: Floats, offsets: Floats
) -> tuple[Floats, list[Floats], Floats]:
    """Return the loss's gradients for the first three arguments.

    outputs, offsets: Those of the batch's own words, and then those of the noise.
    """
    hidden, bias, projection = layers
    inputs = inputs.reshape(BATCH, -1)
    own, noise = outputs[:BATCH], outputs[BATCH:]
    active = np.maximum(inputs @ hidden + bias, 0)
    states = active @ projection
    own_errors = _sigmoid(np.einsum("ij,ij->i", states, own) + offsets[:BATCH])[:, None] - 1
    noise_errors = _sigmoid(states @ noise.T + offsets[BATCH:])
    for_states = own_errors * own + noise_errors @ noise
    for_active = (for_states @ projection.T) * (active > 0)
    return (
        (for_active @ hidden.T).reshape(-1, INPUT_SIZE),
        [inputs.T @ for_active, for_active.sum(axis=0), active.T @ for_states],
        np.concatenate([own_errors * states, noise_errors.T @ states]),
    )


def _sigmoid(odds: Floats) -> Floats:
    return (1 + np.tanh(odds / 2)) / 2


@kernel(fastmath=True)
def _gather(vectors: _Vectors, words: Ints) -> Floats:
    out = np.zeros((len(words), vectors.table.shape[1]), np.float32)
    for i in range(len(words)):
        total = out[i]
        for part in vectors.parts[words[i]]:
            row = vectors.table[part]
            for k in range(len(row)):
                total[k] += row[k]
    return out


@kernel(fastmath=True)
def _update(vectors: _Vectors, words: Ints, gradients: Floats, rate: float) -> None:
    for i in range(len(words)):
        gradient = gradients[i]
        square = np.float32(0)
        for k in range(len(gradient)):
            square += gradient[k] * gradient[k]
        for part in vectors.parts[words[i]]:
            vectors.squares[part] += square / len(gradient)
            step = np.float32(rate) / np.sqrt(vectors.squares[part])
            row = vectors.table[part]
            for k in range(len(row)):
                row[k] -= step * gradient[k]
