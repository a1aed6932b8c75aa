"""What the checker reports. All offsets count characters in one raw segment."""

from dataclasses import dataclass

from ..formats.records import Edit


@dataclass(slots=True, frozen=True)
class Mention:
    """A stretch of one side of a segment. Without a source, the whole text is segment 0."""

    text: str
    segment: int
    """Its segment's place in the document, from 0."""
    start: int
    end: int


@dataclass(slots=True, frozen=True)
class Finding:
    """A pronoun whose gender is not that of its antecedent."""

    pronoun: Mention
    suggestion: str
    confidence: float
    antecedent: Mention
    gender: str
    """The antecedent's: "masculine" or "feminine"."""
    source_pronoun: Mention | None
    source_antecedent: Mention | None
    edits: tuple[tuple[int, Edit], ...]
    """The whole repair, as (segment, edit) in text order. Empty where there is no safe one."""
    unrepairable: str | None = None
    """Why there are no edits."""
    also: tuple[tuple[str, str], ...] = ()
    """The other words that the repair changes, as plain text before and after."""

    @property
    def found(self) -> str:
        return self.pronoun.text
