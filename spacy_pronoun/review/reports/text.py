"""Findings as lines of text, and the wording that the other reports share."""

from ...checker.finding import Finding
from ..checked_file import CheckedFile
from ..summary import printable


def describe(file: CheckedFile, finding: Finding) -> str:
    """Return a line such as `fr.txt:42  Il -> Elle  0.94  "it" is "la clé" (feminine, line 41)`."""
    parts = place(file, finding), change(finding), f"{finding.confidence:.2f}", why(file, finding)
    return printable("  ".join(parts))


def place(file: CheckedFile, finding: Finding) -> str:
    """Return the file with its cue's number, or else with the line that an editor should open."""
    is_cue = file.item.unit == "cue"
    return f"{file.path}:{file.number_of(finding.pronoun) if is_cue else file.line_of(finding)}"


def change(finding: Finding) -> str:
    """Return the word that was found, and the one that it should be if that is known."""
    if finding.suggestion == finding.found:
        return f"{finding.found} (the words that agree with it)"
    return f"{finding.found} -> {finding.suggestion}" if finding.suggestion else finding.found


def why(file: CheckedFile, finding: Finding) -> str:
    """Return the reason for a finding, and the other words that must change with it."""
    if finding.antecedent is None:
        reason = "not the form of address that the text should keep"
        if file.assumed_address:
            reason = f"the file usually has the {file.assumed_address} form of address"
    else:
        subject = finding.source_pronoun.text.lower() if finding.source_pronoun else finding.found
        antecedent = " ".join(finding.antecedent.text.split())
        feature = "another number" if finding.kind == "number" else finding.gender
        where = f"{file.item.unit} {file.number_of(finding.antecedent)}"
        reason = f'"{subject}" is "{antecedent}" ({feature}, {where})'
    if finding.also:
        reason += "; also " + ", ".join(f"{old} -> {new}" for old, new in finding.also)
    return reason
