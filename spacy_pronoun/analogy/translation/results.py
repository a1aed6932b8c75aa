"""What the translator returns."""

from dataclasses import asdict, dataclass
from textwrap import shorten
from typing import Any, Literal, get_args

Method = Literal["exact", "analogy", "repair", "chunks", "fuzzy"]
METHODS: tuple[Method, ...] = get_args(Method)
LONGEST_QUOTE = 200


@dataclass(frozen=True, slots=True)
class Example:
    """An entry of the memory, or a part of one."""

    source: str
    target: str
    entry: int
    """The entry's place in the memory, from 0."""


@dataclass(frozen=True, slots=True)
class Translation:
    """A draft, with how it was made and how far to trust it."""

    text: str
    method: Method
    confidence: float
    """How little editing it should need, from 0 to 1. This is the mean of two estimates: the chance
    that a translator would write exactly this, and the share of the text that they would keep."""
    evidence: tuple[Example, ...]
    """For `analogy` A, B and C; for `repair` the near match and then the new pieces; for `chunks`
    the pieces in the translation's order; else the one entry."""
    uncovered: tuple[str, ...] = ()
    """The source words that were copied untranslated, or that a fuzzy match lacks."""
    doubts: tuple[str, ...] = ()
    """Why its meaning may not be the source's. With any, only a `min_confidence` of 0 gives it."""
    nearest: str = ""
    """The source of the whole entry that is most like the input, among those behind the draft."""

    def passes(self, min_confidence: float) -> bool:
        """Is this offered to a user who asks for so much confidence?"""
        return min_confidence <= 0 or (self.confidence >= min_confidence and not self.doubts)

    def describe(self) -> str:
        """Return a line for a reviewer: the method, the confidence, the nearest source, any doubts.

        >>> Translation("Ouvrir", "exact", 0.9, (), nearest="Open").describe()
        'exact, confidence 0.90, nearest source "Open"'
        """
        line = f"{self.method}, confidence {self.confidence:.2f}"
        if self.nearest:
            line += f', nearest source "{shorten(self.nearest, LONGEST_QUOTE)}"'
        return "; ".join([line, *self.doubts])

    def to_json(self) -> dict[str, Any]:
        """Return the record that `--format jsonl` prints and the pipe stores."""
        return {
            "translation": self.text,
            "method": self.method,
            "confidence": round(self.confidence, 4),
            "evidence": [asdict(example) for example in self.evidence],
            "uncovered": list(self.uncovered),
            "doubts": list(self.doubts),
        }
