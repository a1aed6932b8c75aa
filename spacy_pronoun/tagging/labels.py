"""Labels: a tag and its features, written as `NN` or `NOUN|Gender=Fem|Number=Sing`."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

SPACE = "SPACE"
PRONOUN = "PRON"


@cache
def parse(label: str) -> tuple[str, dict[str, str]]:
    """Return the tag and the features."""
    tag, *features = label.split("|")
    return tag, dict(feature.split("=", 1) for feature in features)


def with_features(label: str, **changes: str) -> str:
    """Return the label with some features set."""
    tag, features = parse(label)
    return "|".join([tag, *sorted(f"{k}={v}" for k, v in (features | changes).items())])


def label_parts(labels: Sequence[str]) -> NDArray[np.int32]:
    """Number the parts that labels share: a label's score is the sum of its parts' scores.

    Each row has the label's word class, then its features, then -1 as padding.
    """
    numbers: dict[str, int] = {}
    parsed = list(map(parse, labels))
    parts = np.full((len(labels), 1 + max(len(features) for _, features in parsed)), -1, np.int32)
    for row, (tag, features) in zip(parts, parsed, strict=True):
        names = [tag + features.get("VerbForm", ""), *map("=".join, features.items())]
        row[: len(names)] = [numbers.setdefault(name, len(numbers)) for name in names]
    return parts
