"""The review page: one file on which a person accepts or dismisses each finding."""

import base64
import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.resources import files as package_files
from itertools import pairwise
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from ...checker.finding import Finding, Mention
from ...formats import Edit
from ...formats.writing import edited
from ..chains import find_chains
from ..checked_file import CheckedFile, segments_involved
from ..checking import Review
from ..ids import digest
from ..records import json_line, records_of
from ..summary import printable
from .text import place

_Stretches = list[tuple[str, str]]
"""Text in order, each stretch with its role: "pronoun", "antecedent", "edit" or none."""
_Span = tuple[int, int, str]


class _Row(NamedTuple):
    number: int
    source: _Stretches
    target: _Stretches
    repaired: _Stretches
    """Empty if the repair leaves this segment as it is."""


def page_report(review: Review, files: Iterable[CheckedFile]) -> Iterator[str]:
    """Yield the text of the page, once all the files have been checked."""
    cards = [card for file in files for card in _cards(file)]
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    script = package_files(__package__).joinpath("page.js").read_text("utf-8")
    yield from environment.get_template("page.html").generate(
        cards=cards,
        files=Counter(card["file"] for card in cards),
        kinds=Counter(card["finding"].kind for card in cards),
        summary=review.summary.line(),
        errors=[printable(message) for _, message in review.summary.errors],
        notes=list(review.summary.notes()),
        baseline="".join(f"{json_line(record)}\n" for record in review.baseline.records),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _cards(file: CheckedFile) -> Iterator[dict[str, Any]]:
    """Yield what the page shows and saves of each finding."""
    records = records_of(file)
    keys = []
    seen: Counter[str] = Counter()
    for finding, record in zip(file.findings, records, strict=True):
        # The browser keeps a decision under this key. It holds for a later report as long as the
        # finding's text and repair are the same, even if lines have moved.
        texts = [file.segments[i].target for i in segments_involved(finding)]
        changes = [f"{edit.start} {edit.new}" for _, edit in finding.edits]
        key = digest([str(file.path.absolute()), record["id"], *texts, *changes])
        seen[key] += 1
        keys.append(f"{key}-{seen[key]}")
    chains = find_chains([finding.edits for finding in file.findings])
    first_of_chain = {i: chain[0] for chain in chains for i in chain}
    for i, finding in enumerate(file.findings):
        yield {
            "finding": finding,
            "key": keys[i],
            "chain": keys[first_of_chain[i]],
            "partners": len(records[i]["partners"]),
            "record": json_line(records[i]),
            "file": printable(str(file.path)),
            "place": printable(place(file, finding)),
            "unit": file.item.unit,
            "languages": file.languages,
            "rows": [_row(file, finding, segment) for segment in segments_involved(finding)],
        }


def _row(file: CheckedFile, finding: Finding, place: int) -> _Row:
    segment = file.segments[place]
    in_source = _spans(place, pronoun=finding.source_pronoun, antecedent=finding.source_antecedent)
    in_target = _spans(place, pronoun=finding.pronoun, antecedent=finding.antecedent)
    edits = [edit for i, edit in finding.edits if i == place]
    repaired = _cut(edited(segment.target, edits) or "", _new_spans(edits)) if edits else []
    source = _cut(segment.source, in_source)
    return _Row(segment.number, source, _cut(segment.target, in_target), repaired)


def _spans(place: int, **mentions: Mention | None) -> list[_Span]:
    return [
        (mention.start, mention.end, role)
        for role, mention in mentions.items()
        if mention and mention.segment == place
    ]


def _new_spans(edits: list[Edit]) -> list[_Span]:
    """Return where the edits' new text stands once they have all been made."""
    spans = []
    shift = 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        start = edit.start + shift
        spans.append((start, start + len(edit.new), "edit"))
        shift += len(edit.new) - len(edit.old)
    return spans


def _cut(text: str, spans: list[_Span]) -> _Stretches:
    edges = {0, len(text)}
    for start, end, _ in spans:
        edges |= {start, end}
    stretches = []
    for left, right in pairwise(sorted(edges)):
        roles = [role for start, end, role in spans if start <= left < end]
        stretches.append((text[left:right], roles[0] if roles else ""))
    return stretches
