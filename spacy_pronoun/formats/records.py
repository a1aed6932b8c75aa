"""What every reader yields."""

from dataclasses import dataclass


@dataclass(slots=True, frozen=True)
class Segment:
    """A piece of source text and its translation, as plain text."""

    source: str
    target: str
    number: int
    """The line or unit number in the target's file, from 1."""


@dataclass(slots=True, frozen=True)
class Document:
    """Segments in reading order: one may be context for the next."""

    id: str
    segments: list[Segment]


@dataclass(slots=True, frozen=True)
class Edit:
    """Replace `target[start:end]`, which reads `old`, with `new`."""

    start: int
    end: int
    old: str
    new: str
