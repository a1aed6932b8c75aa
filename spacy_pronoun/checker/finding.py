"""What the checker reports. All offsets count characters in one raw segment."""

from dataclasses import dataclass

from ..formats.records import Edit
from .evidence import Evidence

GENDER_NAMES = {"Masc": "masculine", "Fem": "feminine", "Neut": "neuter"}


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
    """A pronoun that disagrees with its antecedent, or a word in the wrong form of address."""

    pronoun: Mention
    suggestion: str
    """What should stand there. A finding of address may have none, and then this is empty."""
    confidence: float
    antecedent: Mention | None
    """None for a finding of address, as are the gender and the source's mentions."""
    gender: str | None
    """The antecedent's: "masculine", "feminine" or "neuter"."""
    source_pronoun: Mention | None
    source_antecedent: Mention | None
    edits: tuple[tuple[int, Edit], ...]
    """The whole repair, as (segment, edit) in text order. Empty where there is no safe one."""
    unrepairable: str | None = None
    """Why there are no edits."""
    also: tuple[tuple[str, str], ...] = ()
    """The other words that the repair changes, as plain text before and after."""
    kind: str = "gender"
    """What is wrong: "gender", "number" or "address"."""
    certain: bool = True
    """Whether this is so surely an error that `fix` may repair it without a person's word."""
    evidence: Evidence | None = None
    """What the confidence rests on, besides the origin of the text. None if it is final."""

    @property
    def found(self) -> str:
        return self.pronoun.text
