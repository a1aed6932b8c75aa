"""The checker's verdict on each gendered pronoun, as a Doc stores it."""

from dataclasses import asdict, dataclass

from spacy.tokens import Doc, Span, SpanGroup

from ..util.errors import InputError, check_version

KEY = "pronoun_verdicts"
VERSION = 1


@dataclass(slots=True, frozen=True)
class Verdict:
    token: int
    segment: int
    pronoun: str
    """The class of the pronoun that is there."""
    source: int | None
    """The source pronoun that it translates."""
    skipped: str | None
    """Why it was not checked: "unaligned", "person", "no antecedent" or "unsure"."""
    wrong: bool
    confidence: float
    """That the pronoun is wrong."""
    antecedent: int | None
    """The token that the verdict rests on."""


def set_verdicts(doc: Doc, found: list[Verdict]) -> None:
    labels = ["SKIPPED" if v.skipped else "WRONG" if v.wrong else "RIGHT" for v in found]
    spans = [Span(doc, v.token, v.token + 1, label) for v, label in zip(found, labels, strict=True)]
    attrs = {"version": VERSION, "verdicts": list(map(asdict, found))}
    doc.spans[KEY] = SpanGroup(doc, name=KEY, spans=spans, attrs=attrs)


def verdicts(doc: Doc) -> list[Verdict]:
    """Return a verdict for each il, elle, ils and elles, in text order."""
    if KEY not in doc.spans:
        raise InputError("this Doc was not checked; run a pipeline that has a pronoun_checker")
    group = doc.spans[KEY]
    check_version("this Doc's verdict", group.attrs["version"], VERSION)
    found = [Verdict(**fields) for fields in group.attrs["verdicts"]]
    if [span.start for span in group] != [verdict.token for verdict in found]:
        raise InputError("the Doc's tokens changed after it was checked; check it again")
    return found
