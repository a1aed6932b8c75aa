"""Findings files: a finding on each line, as JSON. Baselines and `fix --apply` read them."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..checker.finding import Finding
from ..formats.jsonl import read_objects
from ..util.errors import InputError, check_version
from .chains import find_chains
from .checked_file import CheckedFile
from .ids import finding_id

VERSION = 2

Record = dict[str, Any]

_UNSAFE_IN_A_LINE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")
"""Many programs cut a line at the first three. The others stand for odd bytes in a file's name."""


def records_of(file: CheckedFile) -> list[Record]:
    """Return the record of each finding of a file."""
    ids = [finding_id(file, finding) for finding in file.findings]
    partners: dict[int, list[str]] = {}
    for chain in find_chains([finding.edits for finding in file.findings]):
        partners |= {i: [ids[other] for other in chain if other != i] for i in chain}
    return [
        _fields(file, finding) | {"partners": partners[i], "id": ids[i], "version": VERSION}
        for i, finding in enumerate(file.findings)
    ]


def _fields(file: CheckedFile, finding: Finding) -> Record:
    segment = file.segment_of(finding)
    antecedent = finding.antecedent
    others = sorted({i for i, _ in finding.edits} - {finding.pronoun.segment})
    return {
        "file": str(file.path),
        "source_file": str(file.item.paths[0]) if len(file.item.paths) == 2 else None,
        "segment": file.number_of(finding.pronoun),
        "line": file.line_of(finding),
        "kind": finding.kind,
        "found": finding.found,
        "suggestion": finding.suggestion,
        "confidence": round(float(finding.confidence), 4),
        "certain": bool(finding.certain),
        "antecedent": antecedent and antecedent.text,
        "antecedent_segment": antecedent and file.number_of(antecedent),
        "gender": finding.gender,
        "source_pronoun": finding.source_pronoun and finding.source_pronoun.text,
        "source": segment.source,
        "target": segment.target,
        "key": segment.key,
        "start": finding.pronoun.start,
        "end": finding.pronoun.end,
        "edits": [{"key": key, **asdict(edit)} for key, edit in file.edits_of(finding)],
        "other_targets": [
            {"key": file.segments[i].key, "target": file.segments[i].target} for i in others
        ],
        "unrepairable": finding.unrepairable,
    }


def json_line(record: Record) -> str:
    """Return a record as one line of JSON, without the line's end.

    >>> json_line({"found": "été"})
    '{"found": "été"}'
    """
    text = json.dumps(record, ensure_ascii=False)
    return _UNSAFE_IN_A_LINE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def read_records(path: Path) -> Iterator[tuple[int, Record]]:
    """Yield the line number and the record of each finding in a file that `check` wrote."""
    for line, _, _, record in read_objects(path, None, option=None):
        if not _is_finding(record):
            raise InputError("not a finding from `check --format jsonl`", path, line)
        check_version("findings", record["version"], VERSION, path, line)
        yield line, record


def is_findings_file(path: Path) -> bool:
    """Tell a file of findings from one of documents, which also have a source and a target.

    >>> is_findings_file(Path("tests/fixtures/findings-1.jsonl"))
    True
    """
    with suppress(InputError):
        for _, _, _, record in read_objects(path, None):
            return _is_finding(record) and "found" in record
    return False


def _is_finding(record: Record) -> bool:
    return isinstance(record.get("version"), int) and isinstance(record.get("id"), str)
