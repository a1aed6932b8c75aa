"""Recognises the findings that a person has dismissed."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from ..checker.finding import Finding
from ..formats.markup import read_markup
from .checked_file import CheckedFile
from .ids import finding_id, first_version_id, id_of_words, words
from .records import Record, read_records

NEARBY_SEGMENTS = 10
"""How far back the noun of a dismissed finding is looked for."""
_PHRASE_TAG = re.compile(r"\{[\w^]+[>}]|<[\w^]+\}")
"""Records of version 1 hold the tags of Phrase's files, such as `{b>`, as text."""


class _Place(NamedTuple):
    """The letters of a source segment, and of its translation before and from a pronoun."""

    source: str
    before: str
    after: str

    @classmethod
    def of(cls, source: str, target: str, start: int) -> "_Place":
        return cls(_letters(source), _letters(target[:start]), _letters(target[start:]))

    def holds(self, other: "_Place") -> bool:
        """Whether the other is this very pronoun, in this segment or in a sentence cut from it."""
        return (
            other.source in self.source
            and self.before.endswith(other.before)
            and self.after.startswith(other.after)
        )


class Baseline:
    """The findings in a file, of any version, that are not to be reported again.

    path: The file, or None for an empty baseline.

    >>> len(Baseline(Path("tests/fixtures/findings-1.jsonl")).records)
    1
    """

    def __init__(self, path: Path | None) -> None:
        self.records = [record for _, record in read_records(path)] if path else []
        self._by_id: dict[str, list[Record]] = defaultdict(list)
        self._by_pronoun: dict[str, list[tuple[_Place, Record]]] = defaultdict(list)
        for record in self.records:
            self._by_id[record["id"]].append(record)
            if not _has_its_text(record):
                continue
            place = _Place.of(record["source"], record["target"], record["start"])
            self._by_pronoun[words(record["found"])].append((place, record))
            if record["version"] == 1:
                self._by_id[_present_id(record)].append(record)

    def dismisses(self, file: CheckedFile, finding: Finding) -> bool:
        """Tell whether a finding of a file is in the baseline."""
        if not self.records:
            return False
        ids = finding_id(file, finding), _first_version_id(file, finding)
        records = [record for known in ids for record in self._by_id.get(known, [])]
        # Another model may link the pronoun to another source word, and so give it another id.
        segment = file.segment_of(finding)
        place = _Place.of(segment.source, segment.target, finding.pronoun.start)
        same_pronoun = self._by_pronoun.get(words(finding.found), [])
        records += [record for dismissed, record in same_pronoun if dismissed.holds(place)]
        return any(_has_same_context(record, file, finding) for record in records)


def _letters(text: str) -> str:
    return words(_PHRASE_TAG.sub("", text)).replace(" ", "")


def _has_its_text(record: Record) -> bool:
    """A baseline may have been cut down to its ids."""
    texts = (record.get(name) for name in ("source", "target", "found"))
    return all(isinstance(text, str) for text in texts) and isinstance(record.get("start"), int)


def _present_id(record: Record) -> str:
    """Work out today's id for a record of version 1.

    That has the source pronoun but not its place, which is the one that gives the record's id.
    """
    source, found = record["source"], record["found"]
    antecedent = str(record.get("antecedent"))
    source_start = None
    if pronoun := record.get("source_pronoun"):
        for match in re.finditer(re.escape(str(pronoun)), source):
            if first_version_id(source, match.start(), found, antecedent) == record["id"]:
                source_start = match.start()
    return id_of_words(source, source_start, record["target"][: record["start"]], found)


def _first_version_id(file: CheckedFile, finding: Finding) -> str:
    segment = file.segment_of(finding)
    text = segment.source if finding.source_pronoun else segment.target
    start = (finding.source_pronoun or finding.pronoun).start
    antecedent = finding.antecedent.text if finding.antecedent else ""
    return first_version_id(text, start, finding.found, antecedent)


def _has_same_context(record: Record, file: CheckedFile, finding: Finding) -> bool:
    """Whether the noun that the dismissed finding named still stands before this one.

    A short sentence such as "It is broken." comes up again and again, about other things. Which
    noun today's model names does not matter.
    """
    place = finding.pronoun.segment
    if not finding.antecedent or finding.antecedent.segment == place:
        return True
    phrase = words(str(record.get("antecedent") or "")).split()
    numbers = record.get("segment"), record.get("antecedent_segment")
    if not phrase or not all(isinstance(number, int) for number in numbers):
        return True
    if record["segment"] - record["antecedent_segment"] > NEARBY_SEGMENTS:
        return True
    nearby = (file.segments.get(i) for i in range(place - NEARBY_SEGMENTS, place + 1))
    texts = [segment.target for segment in nearby if segment]
    texts += [read_markup(text).text for text in texts]
    return phrase[-1] in words(" ".join(texts)).split()
