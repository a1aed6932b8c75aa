"""What every reader yields."""

from dataclasses import dataclass

PLACEHOLDER = "\ufffc"
"""Stands in a segment's text for an inline element whose content is unknown."""
NUMBER_PLACEHOLDER = "\ufdd0"
"""Stands for a number that software fills in, once markup has been read."""
NAME_PLACEHOLDER = "\ufdd1"
"""Stands for an identifier, a path or another piece of code, once markup has been read."""

Key = tuple[int, int]
"""What identifies a segment in its file: its number and part."""


@dataclass(slots=True, frozen=True)
class Segment:
    """A piece of source text and its translation, as plain text."""

    source: str
    target: str
    number: int
    """The line or unit number in the target's file, from 1."""
    part: int = 0
    """Tells apart the segments of one unit, such as plural forms, from 0."""
    line: int | None = None
    """The line on which the target starts, in a format that numbers units."""
    cues: tuple[tuple[int, int], ...] = ()
    """Where the target runs on into further subtitle cues: their offsets and numbers."""
    draft: bool = False
    """Whether the file marks the translation as fuzzy or awaiting review."""
    machine_translated: bool = False
    """Whether the file says that a machine made the translation."""
    approved: bool = False
    """Whether the file says that a person signed the translation off."""
    locked: bool = False
    """Whether the file forbids changes to it."""
    name: str = ""
    """What the file calls it: a catalogue's key, or the name or id of an XLIFF unit."""
    context: str = ""
    """What tells it from other entries with the same source: gettext's `msgctxt`."""

    @property
    def key(self) -> Key:
        return self.number, self.part

    def number_at(self, offset: int) -> int:
        """Return the number of the line, unit or cue that holds a character of the target."""
        return max((number for start, number in self.cues if start <= offset), default=self.number)


@dataclass(slots=True, frozen=True)
class Document:
    """Segments in reading order: one may be context for the next."""

    id: str
    segments: list[Segment]
    continued: bool = False
    """Whether this carries on from the last one: a very long document is read in stretches."""


@dataclass(slots=True, frozen=True)
class Edit:
    """Replace `target[start:end]`, which reads `old`, with `new`."""

    start: int
    end: int
    old: str
    new: str
