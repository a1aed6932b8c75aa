"""A finding as one line of text."""

from .placed import Placed


def describe(finding: Placed) -> str:
    """Return `file:42  Il -> Elle  0.94  "it" is "la clé" (feminine, line 41); also ...`."""
    found = finding.pronoun.text
    subject = finding.source_pronoun.text.lower() if finding.source_pronoun else found
    antecedent = " ".join(finding.antecedent.text.split())
    text = (
        f"{place(finding)}  {found} -> {finding.suggestion}  {finding.confidence:.2f}  "
        f'"{subject}" is "{antecedent}" '
        f"({finding.gender}, {finding.unit} {finding.antecedent.number})"
    )
    if finding.also:
        text += "; also " + ", ".join(f"{old} -> {new}" for old, new in finding.also)
    return text


def place(finding: Placed) -> str:
    """Return the file and its cue number, or else the line that an editor should open."""
    pronoun = finding.pronoun
    number = pronoun.number if finding.unit == "cue" else pronoun.segment.line or pronoun.number
    return f"{finding.path}:{number}"
