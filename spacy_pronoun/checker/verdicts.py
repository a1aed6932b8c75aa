"""The checker's verdict on each pronoun, as a Doc stores it."""

from dataclasses import dataclass, fields
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup

from ..lang import Agreement, Grammar
from ..pronouns.pairs import DEFAULT_PAIR, get_pair
from ..util.errors import InputError, check_version
from .evidence import Evidence

KEY = "pronoun_verdicts"
VERSION = 2
"""Version 1 had no pair, and no field after `antecedent`."""


@dataclass(slots=True, frozen=True)
class Verdict:
    """What the checker makes of one pronoun."""

    token: int
    segment: int
    pronoun: str
    """The pronoun that is there, in lower case."""
    source: int | None
    """The source word that it translates."""
    skipped: str | None = None
    """Why it was not checked: "unaligned", "person", "no antecedent" or "unsure"."""
    wrong: bool = False
    confidence: float = 0.0
    """The probability that it is wrong."""
    antecedent: int | None = None
    """The head token of the noun phrase that the verdict rests on."""
    phrase: tuple[int, int] | None = None
    """That phrase's first token and its end."""
    expected: Agreement | None = None
    """For a pronoun that looks wrong, the gender and number that it should have."""
    evidence: Evidence | None = None
    """What the confidence rests on, besides the origin of the text."""
    candidates: tuple[tuple[int, float], ...] = ()
    """The head tokens of its likely antecedents, whatever its form, and their probabilities."""

    @property
    def is_suspect(self) -> bool:
        """Whether it looks wrong, surely or not."""
        return self.wrong or self.skipped == "unsure"

    @property
    def label(self) -> str:
        return "SKIPPED" if self.skipped else "WRONG" if self.wrong else "RIGHT"


def set_verdicts(doc: Doc, found: list[Verdict], pair: str) -> None:
    spans = [Span(doc, verdict.token, verdict.token + 1, verdict.label) for verdict in found]
    attrs = {"version": VERSION, "pair": pair, "verdicts": list(map(_to_record, found))}
    doc.spans[KEY] = SpanGroup(doc, name=KEY, spans=spans, attrs=attrs)


def verdicts(doc: Doc) -> list[Verdict]:
    """Return the verdict on each pronoun of a Doc that `pronoun_checker` has seen, in order."""
    if KEY not in doc.spans:
        raise InputError("this Doc was not checked; run a pipeline that has a pronoun_checker")
    group = doc.spans[KEY]
    if "version" not in group.attrs:
        raise InputError("this Doc has lost its verdicts, as one from JSON does; check it again")
    check_version("this Doc's verdict", group.attrs["version"], VERSION)
    found = list(map(_from_record, group.attrs["verdicts"]))
    if [span.start for span in group] != [verdict.token for verdict in found]:
        raise InputError("the Doc's tokens changed after it was checked; check it again")
    return found


def checked_grammar(doc: Doc) -> Grammar:
    """Return the grammar by which a Doc was checked."""
    return get_pair(doc.spans[KEY].attrs.get("pair", DEFAULT_PAIR)).grammar


_TUPLES: dict[str, Any] = {
    "phrase": tuple,
    "expected": Agreement._make,
    "evidence": Evidence._make,
    "candidates": lambda rows: tuple(map(tuple, rows)),
}
"""A Doc stores only plain lists. These restore the fields that are kinds of tuple."""


def _to_record(verdict: Verdict) -> dict[str, Any]:
    values = {field.name: getattr(verdict, field.name) for field in fields(verdict)}
    return {name: list(v) if isinstance(v, tuple) else v for name, v in values.items()}


def _from_record(record: dict[str, Any]) -> Verdict:
    stored = (name for name in _TUPLES if record.get(name) is not None)
    return Verdict(**record | {name: _TUPLES[name](record[name]) for name in stored})
