"""A finding at its place in a file, and the JSON line that stands for it."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ..formats.jsonl import read_objects
from ..formats.records import Edit, Key, Segment
from ..util.errors import InputError, check_version
from ..util.words import normalize

VERSION = 1


class Mark(NamedTuple):
    """A stretch of one side of a segment, as the reader gave it."""

    text: str
    """Without any markup that it spans."""
    segment: Segment
    start: int
    end: int

    @property
    def number(self) -> int:
        return self.segment.number_at(self.start)


@dataclass(slots=True, frozen=True)
class Placed:
    path: Path
    unit: str
    """What the file's segment numbers count: "line", "cue", "unit" or "segment"."""
    pronoun: Mark
    suggestion: str
    confidence: float
    antecedent: Mark
    gender: str
    source_pronoun: Mark | None
    source_antecedent: Mark | None
    segments: tuple[Segment, ...]
    """From the antecedent's to the last that the repair touches."""
    edits: tuple[tuple[Key, Edit], ...]
    also: tuple[tuple[str, str], ...]
    """The other words that the repair changes, before and after."""
    unrepairable: str | None
    partners: tuple[str, ...] = ()
    """The ids of other findings that the same edits repair."""

    @property
    def id(self) -> str:
        """Names the finding by its words, so it survives moved lines and other repairs."""
        mark = self.source_pronoun or self.pronoun
        text = mark.segment.source if self.source_pronoun else mark.segment.target
        parts = text[: mark.start], text[mark.start :], self.pronoun.text, self.antecedent.text
        words = "\n".join(" ".join(map(normalize, part.split())) for part in parts)
        return hashlib.sha256(words.encode()).hexdigest()[:16]

    def to_json(self) -> str:
        segment = self.pronoun.segment
        record = {
            "file": str(self.path),
            "segment": self.pronoun.number,
            "line": segment.line or segment.number,
            "found": self.pronoun.text,
            "suggestion": self.suggestion,
            "confidence": round(self.confidence, 4),
            "antecedent": self.antecedent.text,
            "antecedent_segment": self.antecedent.number,
            "gender": self.gender,
            "source_pronoun": self.source_pronoun and self.source_pronoun.text,
            "source": segment.source,
            "target": segment.target,
            "key": segment.key,
            "start": self.pronoun.start,
            "end": self.pronoun.end,
            "edits": [{"key": key, **asdict(edit)} for key, edit in self.edits],
            "unrepairable": self.unrepairable,
            "partners": self.partners,
            "id": self.id,
            "version": VERSION,
        }
        return json.dumps(record, ensure_ascii=False).translate(_LINE_BREAKS)


_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
"""JSON allows these in a string, but many programs would cut the line there."""


def read_findings(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the line number and record of each finding in a file that `check` wrote."""
    for line, _, _, record in read_objects(path, None, option=None):
        version = record.get("version")
        if not isinstance(version, int) or not isinstance(record.get("id"), str):
            raise InputError("not a finding from `check --format jsonl`", path, line)
        check_version("findings", version, VERSION, path, line)
        yield line, record
