"""What the translator returns."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, get_args

Method = Literal["exact", "analogy", "repair", "chunks", "fuzzy"]
METHODS: tuple[Method, ...] = get_args(Method)


@dataclass(frozen=True, slots=True)
class Example:
    """An entry of the memory, or a part of one."""

    source: str
    target: str
    entry: int
    """The entry's place in the memory, from 0."""


@dataclass(frozen=True, slots=True)
class Translation:
    text: str
    method: Method
    confidence: float
    """An estimate of the chance that a translator would have written exactly this."""
    evidence: tuple[Example, ...]
    """For `analogy` A, B and C; for `repair` the near match and then the new pieces; for `chunks`
    the pieces in the translation's order; else the one entry."""
    uncovered: tuple[str, ...] = ()
    """The source words that were copied untranslated, or that a fuzzy match lacks."""

    def to_json(self) -> dict[str, Any]:
        return {
            "translation": self.text,
            "method": self.method,
            "confidence": round(self.confidence, 4),
            "evidence": [asdict(example) for example in self.evidence],
            "uncovered": list(self.uncovered),
        }
