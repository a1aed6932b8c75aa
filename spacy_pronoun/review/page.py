"""The findings as one web page that needs no other file."""

from collections.abc import Iterator
from itertools import pairwise

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..formats import Segment
from ..formats.writing import edited
from .checking import Review
from .lines import place
from .placed import Mark, Placed

Stretches = list[tuple[str, str]]
"""Text in order, each stretch with its role: "pronoun", "antecedent", "edit" or none."""


def render(review: Review, findings: list[Placed]) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    template = environment.get_template("page.html")
    return template.generate(review=review, findings=findings, place=place, rows=_rows)


def _rows(finding: Placed) -> Iterator[tuple[int, Stretches, Stretches, Stretches]]:
    """Yield each segment's number, source, target and, if it changes, its repaired target."""
    for segment in finding.segments:
        source = _spans(
            segment, pronoun=finding.source_pronoun, antecedent=finding.source_antecedent
        )
        target = _spans(segment, pronoun=finding.pronoun, antecedent=finding.antecedent)
        edits = sorted((e for key, e in finding.edits if key == segment.key), key=lambda e: e.start)
        changes = []
        shift = 0
        for edit in edits:
            changes.append((edit.start + shift, edit.start + shift + len(edit.new), "edit"))
            shift += len(edit.new) - len(edit.old)
        repaired = _cut(edited(segment.target, edits) or "", changes) if edits else []
        yield segment.number, _cut(segment.source, source), _cut(segment.target, target), repaired


def _spans(segment: Segment, **marks: Mark | None) -> list[tuple[int, int, str]]:
    return [(m.start, m.end, role) for role, m in marks.items() if m and m.segment == segment]


def _cut(text: str, spans: list[tuple[int, int, str]]) -> Stretches:
    cuts = sorted({0, len(text), *(edge for span in spans for edge in span[:2])})
    return [
        (text[start:end], next((role for a, b, role in spans if a <= start < b), ""))
        for start, end in pairwise(cuts)
    ]
