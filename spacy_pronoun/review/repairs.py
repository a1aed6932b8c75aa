"""Gathers the edits of findings, fresh or vetted, so that each is made once and none collide."""

import warnings
from collections.abc import Iterable
from itertools import compress
from pathlib import Path
from typing import Any

from ..formats import Edit, read_documents
from ..formats.markup import read_markup
from ..formats.records import Key
from ..formats.writing import edited, only_input
from ..util.errors import InputError
from .placed import Placed, read_findings

Edits = dict[Key, list[Edit]]
_COLLISION = "it overlaps another repair"


def gather(findings: list[Placed]) -> tuple[Edits, list[str | None]]:
    """Return the edits to make and, for each finding, why it is left alone, or None."""
    accepted = {finding.id for finding in findings}
    edits: Edits = {}
    reasons: list[str | None] = []
    for finding in findings:
        if not finding.edits:
            reasons.append(finding.unrepairable or "no safe repair")
        elif not accepted.issuperset(finding.partners):
            reasons.append("the repair would change a dismissed pronoun")
        else:
            reasons.append(None if _add(edits, finding.edits) else _COLLISION)
    return edits, reasons


def read_vetted(
    findings: Path, paths: list[Path], reading: dict[str, Any]
) -> tuple[Edits, int, int]:
    """Return the edits that a findings file asks for, and how many findings have and lack them.

    Findings that were applied before count as having them, and change nothing.
    """
    target = only_input(paths).target
    records = list(read_findings(findings))
    if len({str(record.get("file")) for _, record in records}) > 1:
        files = [Path(str(record.get("file"))) for _, record in records]
        records = list(compress(records, (f.exists() and f.samefile(target) for f in files)))
        if not records:
            raise InputError(f"has findings for several files, but none for {target}", findings)
    edits: Edits = {}
    texts: dict[Key, tuple[int, str]] = {}
    repairs = []
    accepted = {record["id"] for _, record in records}
    for line, record in records:
        key, text, repair, partners = _parse(record, findings, line)
        if not partners <= accepted:
            cause = "left alone, since its repair would also change a pronoun that was rejected"
            warnings.warn(f"{findings}:{line}: {cause}", stacklevel=2)
        elif not _add(edits, repair):
            raise InputError(f"cannot be applied: {_COLLISION}", findings, line)
        elif repair:
            texts[key] = line, text
            repairs.append((key, repair))
    segments = (s for document in read_documents(paths, **reading) for s in document.segments)
    now = {segment.key: segment.target for segment in segments if segment.key in texts}
    pending: Edits = {}
    for key, repair in repairs:
        line, text = texts[key]
        if now.get(key) == text:
            _add(pending, repair)
        elif key not in now or now[key] != edited(text, edits.get(key, [])):
            cause = f"segment {key[0]} of {target} has changed since this finding; check it again"
            raise InputError(cause, findings, line)
    return pending, len(repairs), len(records) - len(repairs)


def _add(edits: Edits, repair: Iterable[tuple[Key, Edit]]) -> bool:
    """Add a whole repair, or none of it if it collides with one that is there."""
    new = [(key, edit) for key, edit in repair if edit not in edits.get(key, [])]
    for key, edit in new:
        for other in edits.get(key, []):
            if edit.start == other.start or (edit.start < other.end and other.start < edit.end):
                return False
    for key, edit in new:
        edits.setdefault(key, []).append(edit)
    return True


def _parse(
    record: dict[str, Any], path: Path, line: int
) -> tuple[Key, str, list[tuple[Key, Edit]], set[str]]:
    try:
        key, text = _key(record), str(record["target"])
        repair = [
            (_key(e), Edit(int(e["start"]), int(e["end"]), str(e["old"]), str(e["new"])))
            for e in record["edits"]
        ]
        result = edited(text, [edit for where, edit in repair if where == key])
        suggestion = str(record["suggestion"])
        partners = set(record["partners"])
    except (KeyError, TypeError, ValueError, OverflowError):
        raise InputError("a finding with missing or damaged fields", path, line) from None
    if repair and (result is None or suggestion not in read_markup(result).text):
        raise InputError(f"its edits do not give the suggestion {suggestion!r}", path, line)
    return key, text, repair, partners


def _key(record: dict[str, Any]) -> Key:
    number, part = record["key"]
    return int(number), int(part)
