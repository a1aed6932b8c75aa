"""Decides which suspects of a whole file are findings, once all its pronouns have been heard."""

from collections.abc import Iterable
from dataclasses import replace

from ..formats import Segment
from .evidence import Evidence
from .finding import Finding
from .origin import CERTAIN, Origin


class FileOrigin:
    """Who translated one file. Under "auto", units that the file marks are judged apart.

    setting: "auto", "human" or "machine".
    length: The number of characters in the file's translations.
    """

    def __init__(self, setting: str, length: int) -> None:
        self.setting = setting
        self.length = length
        self.origins: dict[str, Origin] = {}

    def observe(self, pronouns: Iterable[tuple[str, Evidence]]) -> None:
        """Take the evidence on some pronouns, each with the `mark_of` its segment."""
        for mark, evidence in pronouns:
            self._origin(mark).observe([evidence])

    def decide(self, suspect: Finding, mark: str, min_confidence: float | None) -> Finding | None:
        """Return the suspect with its final confidence, or None if that is too low."""
        if suspect.evidence is None:
            return suspect
        origin = self._origin(mark)
        confidence = origin.confidence(suspect.evidence)
        if confidence < (origin.threshold if min_confidence is None else min_confidence):
            return None
        return replace(suspect, confidence=confidence, certain=confidence >= CERTAIN)

    def describe(self) -> str | None:
        """Say what was assumed, or None if no pronoun was weighed."""
        assumed = {origin.description for origin in self.origins.values()}
        return " and ".join(sorted(assumed)) or None

    def _origin(self, mark: str) -> Origin:
        setting = mark if self.setting == "auto" else self.setting
        if setting not in self.origins:
            self.origins[setting] = Origin(setting, self.length)
        return self.origins[setting]


def mark_of(segment: Segment) -> str:
    """Return what a unit's own marks say of its origin, as a key of `ORIGINS`."""
    if segment.approved:
        return "human"
    if segment.machine_translated:
        return "machine"
    return "draft" if segment.draft else "auto"


def share_certainty(findings: list[Finding]) -> list[Finding]:
    """Make the findings of a chain certain if one of them is, since they are one error."""
    certain = {finding.edits for finding in findings if finding.certain and finding.edits}
    return [replace(f, certain=True) if f.edits in certain else f for f in findings]
