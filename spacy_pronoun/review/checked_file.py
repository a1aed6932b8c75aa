"""One file's findings, with the text that they point into."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..checker.finding import Finding, Mention
from ..formats import Edit, Segment
from ..formats.inputs import Input
from ..formats.records import Key


@dataclass
class CheckedFile:
    """A file that has been checked. Its findings count segments from the start of the file."""

    item: Input
    reading: dict[str, Any]
    """The keywords of `read_documents` with which it was read."""
    languages: tuple[str, str]
    model: str
    findings: list[Finding] = field(default_factory=list)
    segments: dict[int, Segment] = field(default_factory=dict)
    """The segments that the findings need, by their places in the file."""
    outcomes: Counter[str | None] = field(default_factory=Counter)
    """How many pronouns were skipped for each reason. None counts those that were checked."""
    origin: str | None = None
    """Who was assumed to have made it, such as "machine translation"."""
    assumed_address: str | None = None
    """The form of address that was taken to be its usual one: "formal" or "informal"."""
    units_apart: bool = False
    """Whether each unit was read without the ones before it."""
    dismissed: int = 0
    """How many findings the baseline took out."""

    @property
    def path(self) -> Path:
        """The file that holds the translation."""
        return self.item.target

    def segment_of(self, finding: Finding) -> Segment:
        """Return the segment that holds a finding's pronoun."""
        return self.segments[finding.pronoun.segment]

    def number_of(self, mention: Mention) -> int:
        """Return the number of the line, cue or unit in which a mention of the target stands."""
        return self.segments[mention.segment].number_at(mention.start)

    def line_of(self, finding: Finding) -> int:
        """Return the line of the file on which a finding's segment starts."""
        segment = self.segment_of(finding)
        return segment.line or segment.number

    def edits_of(self, finding: Finding) -> list[tuple[Key, Edit]]:
        """Return a finding's edits, each after the key of its segment."""
        return [(self.segments[i].key, edit) for i, edit in finding.edits]


def segments_involved(finding: Finding) -> range:
    """Return the places of the segments from a finding's antecedent to the last that it edits."""
    mentions = (
        finding.pronoun,
        finding.antecedent,
        finding.source_pronoun,
        finding.source_antecedent,
    )
    places = [mention.segment for mention in mentions if mention]
    places += [segment for segment, _ in finding.edits]
    return range(min(places), max(places) + 1)
