"""Findings as a SARIF 2.1.0 log, which code scanning services and editors read."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..checked_file import CheckedFile
from ..checking import Review
from ..ids import digest, finding_id
from .places import from_working_folder, located
from .text import change, why

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_RULES = {
    "gender": "A pronoun does not have the gender of the noun that it stands for.",
    "number": "A pronoun does not have the number of the noun that it stands for.",
    "address": "A word is not in the form of address that the text should keep.",
}
_HELP = (
    "Correct the translation, or dismiss the finding by adding its line from "
    "`spacy-pronoun check --format jsonl` to the baseline."
)
_REGION = {
    "line": "startLine",
    "column": "startColumn",
    "end_line": "endLine",
    "end_column": "endColumn",
}


def sarif_report(review: Review, files: Iterable[CheckedFile]) -> Iterator[str]:
    """Yield the text of a log with one run. Files that could not be checked are notifications."""
    results = [result for file in files for result in _results(file)]
    notifications = [
        {"level": "error", "message": _message(message), "locations": [_location(path)]}
        for path, message in review.summary.errors
    ]
    notes = [{"level": "note", "message": _message(note)} for note in review.summary.notes()]
    driver = {
        "name": "spacy-pronoun",
        "version": version("spacy-pronoun"),
        "rules": [_rule(kind, description) for kind, description in _RULES.items()],
    }
    invocation = {
        "executionSuccessful": not notifications,
        "toolExecutionNotifications": notifications + notes,
    }
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    log = {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}
    yield from json.JSONEncoder(indent=2).iterencode(log)
    yield "\n"


def _rule(kind: str, description: str) -> dict[str, Any]:
    return {
        "id": kind,
        "shortDescription": {"text": description},
        "fullDescription": {"text": description},
        "help": {"text": _HELP},
    }


def _results(file: CheckedFile) -> Iterator[dict[str, Any]]:
    seen: Counter[str] = Counter()
    name = from_working_folder(file.path).as_posix()
    for finding, place in located(file):
        known = finding_id(file, finding)
        seen[known] += 1
        location = _location(file.path)
        location["physicalLocation"]["region"] = {_REGION[key]: n for key, n in place.items()}
        yield {
            "ruleId": finding.kind,
            "ruleIndex": list(_RULES).index(finding.kind),
            "level": "error" if finding.certain else "warning",
            "message": _message(f"{change(finding)}: {why(file, finding)}"),
            "locations": [location],
            "partialFingerprints": {"finding/v1": digest([name, known, str(seen[known])])},
            "properties": {"confidence": round(float(finding.confidence), 4), "id": known},
        }


def _location(path: Path) -> dict[str, Any]:
    path = from_working_folder(path)
    if path.is_absolute():
        artifact = {"uri": path.as_uri()}
    else:
        artifact = {"uri": quote(os.fsencode(path.as_posix())), "uriBaseId": "%SRCROOT%"}
    return {"physicalLocation": {"artifactLocation": artifact}}


def _message(text: str) -> dict[str, str]:
    """Escape what SARIF would read as a link (section 3.11.6) or a placeholder (3.11.5)."""
    without_links = re.sub(r"[\\\[\]]", r"\\\g<0>", text)
    return {"text": without_links.replace("{", "{{").replace("}", "}}")}
