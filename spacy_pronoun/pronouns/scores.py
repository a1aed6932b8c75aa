"""The shared tasks' scores, computed from one confusion matrix for each document."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..util.errors import InputError
from .pairs import LanguagePair

Counts = NDArray[np.int64]
Floats = NDArray[np.float64]

_CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Confusion:
    """Counts by document, gold class and predicted class."""

    labels: tuple[str, ...]
    counts: Counts

    @classmethod
    def tally(
        cls, labels: tuple[str, ...], documents: Iterable[Iterable[tuple[str, str]]]
    ) -> "Confusion":
        """Count each document's pairs of (gold, predicted) classes."""
        matrices = []
        for answers in documents:
            matrices.append(np.zeros((len(labels), len(labels)), np.int64))
            for gold, predicted in answers:
                matrices[-1][labels.index(gold), labels.index(predicted)] += 1
        return cls(labels, np.array(matrices, np.int64).reshape(-1, len(labels), len(labels)))

    def coarse(self, pair: LanguagePair) -> "Confusion":
        """Return the counts with the classes merged as the pair's coarse scores merge them."""
        labels = tuple(label for label in self.labels if label not in pair.coarse)
        merged = [labels.index(pair.coarse.get(label, label)) for label in self.labels]
        merge = np.eye(len(labels), dtype=np.int64)[merged]
        return Confusion(labels, merge.T @ self.counts @ merge)

    def scores(self) -> dict[str, Any]:
        """Return the scores in percent. A class that never occurs counts as 0."""
        matrix = self.counts.sum(axis=0)
        p, r, f = _precision_recall_f(matrix)
        return {
            "macro_p": percent(p.mean()),
            "macro_r": percent(r.mean()),
            "macro_f": percent(f.mean()),
            "accuracy": percent(np.trace(matrix) / max(matrix.sum(), 1)),
            **{
                f"{name}_per_class": dict(zip(self.labels, map(percent, values), strict=True))
                for name, values in (("p", p), ("r", r), ("f", f))
            },
            "labels": list(self.labels),
            "confusion": matrix.tolist(),
        }


def report(
    confusion: Confusion, pair: LanguagePair, baseline: Confusion | None = None
) -> dict[str, Any]:
    """Return the fine and coarse scores, with a signature that says what was scored."""
    signature = {
        "pair": f"{pair.source_lang}-{pair.target_lang}",
        "classes": ",".join(pair.labels),
        "slots": confusion.counts.sum(),
        "documents": len(confusion.counts),
        "version": version("spacy-pronoun"),
    }
    return {
        "fine": confusion.scores(),
        "coarse": confusion.coarse(pair).scores(),
        **({"bootstrap": paired_bootstrap(confusion, baseline)} if baseline else {}),
        "signature": "|".join(f"{name}:{value}" for name, value in signature.items()),
    }


def paired_bootstrap(
    system: Confusion, baseline: Confusion, samples: int = 10_000, seed: int = 0
) -> dict[str, Any]:
    """Resample documents to bound the gain in macro-F. `p` is one-sided, for no gain."""
    if (n := len(system.counts)) < 2:
        raise InputError("a bootstrap needs several documents; name them with --doc-ids")
    rng = np.random.default_rng(seed)
    both = np.stack([system.counts, baseline.counts], axis=1).astype(np.float64)
    resampled = [np.tensordot(rng.multinomial(n, [1 / n] * n), both, 1) for _ in range(samples)]
    _, _, f = _precision_recall_f(np.array([both.sum(axis=0), *resampled]))
    of_system, of_baseline = f.mean(axis=-1).T
    gains = of_system - of_baseline  # The first is the observed gain, and the rest are resampled.
    return {
        "gain": percent(gains[0]),
        "interval": [percent(bound) for bound in np.percentile(gains[1:], [2.5, 97.5])],
        "p": round(float((1 + (gains[1:] <= 0).sum()) / (1 + samples)), 4),
    }


def calibration_error(confidences: Sequence[float], correct: Sequence[bool]) -> float:
    """Return the expected calibration error of the top class over ten equal bins, in percent."""
    bins = np.multiply(confidences, _CALIBRATION_BINS).astype(int).clip(max=_CALIBRATION_BINS - 1)
    gaps = np.bincount(bins, np.subtract(confidences, correct))
    return percent(np.abs(gaps).sum() / max(len(bins), 1))


def _precision_recall_f(matrix: NDArray[Any]) -> tuple[Floats, Floats, Floats]:
    hits = np.diagonal(matrix, axis1=-2, axis2=-1)
    predicted, gold = matrix.sum(axis=-2), matrix.sum(axis=-1)
    return (
        hits / np.maximum(predicted, 1),
        hits / np.maximum(gold, 1),
        2 * hits / np.maximum(predicted + gold, 1),
    )


def percent(share: float) -> float:
    """Return a share in percent, to the two decimals of the official scorer."""
    return round(100 * float(share), 2)
