"""What XLIFF, and the tools that extend it, record about a translation: its state and its lock."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .inline import as_patch
from .splicing import Patch
from .xml_units import Element, Units

# Attributes are named without their prefixes. `conf` and `origin` are Trados's, `status` is
# memoQ's, and `confirmed` and `trans-origin` are Phrase's.
_DRAFT = {
    "state": "new|needs-.*|initial",
    "conf": "Draft|Rejected.*|Unspecified",
    "status": "NotStarted|PreTranslated|PartiallyEdited|Assembled.*|MachineTranslated|Rejected",
    "confirmed": "0",
}
_MACHINE = {
    "state-qualifier": "mt-suggestion|leveraged-mt",
    "subState": r"spacy-pronoun:.*|.*\b(?:mt|MT|machine)\b.*",
    "origin": "[an]?mt",
    "trans-origin": "mt",
    "status": "MachineTranslated",
}
_APPROVED = {
    "approved": "yes",
    "state": "final|signed-off|reviewed",
    "conf": "Translated|Approved.*",
    "status": "ManuallyConfirmed|Reviewer.*Confirmed|Proofread",
    "confirmed": r"[1-9]\d*",
}
_LOCKED = {"locked": "true|yes|1|locked"}

_NOT_APPROVED = {
    "approved": "no",
    "state": "needs-review-translation",
    "conf": "Draft",
    "status": "PartiallyEdited",
    "confirmed": "0",
}
"""What each attribute of `_APPROVED` becomes once the text has changed."""
_NOT_APPROVED_IN_XLIFF_2 = _NOT_APPROVED | {"state": "translated"}

_ATTRIBUTE = re.compile(r"""\s+(?P<name>[^\s=]+)\s*=\s*(?P<value>"[^"]*"|'[^']*')""")


class Marks(NamedTuple):
    draft: bool = False
    machine_translated: bool = False
    approved: bool = False
    locked: bool = False


def read_marks(elements: list[Element]) -> Marks:
    """Read the marks on the elements that describe one segment."""
    attributes = [item for element in elements for item in element.attributes.items()]
    draft, machine_translated, approved, locked = (
        any(_says(signs, name, value) for name, value in attributes)
        for signs in (_DRAFT, _MACHINE, _APPROVED, _LOCKED)
    )
    return Marks(draft, machine_translated, approved and not draft, locked)


def withdraw_sign_off(elements: list[Element], units: Units) -> Iterator[Patch]:
    """Yield the patches that take the sign-off from a segment of the unit that is being read."""
    for element in elements:
        signed = {
            name for name, value in element.attributes.items() if _says(_APPROVED, name, value)
        }
        if not signed:
            continue
        new_values = _NOT_APPROVED_IN_XLIFF_2 if element.name == "segment" else _NOT_APPROVED
        tag = units.markup(element.opening)
        for match in _ATTRIBUTE.finditer(tag):
            if match["name"] in signed:
                start, end = match.start("value") + 1, match.end("value") - 1
                text = new_values[_local_name(match["name"])]
            elif match["name"] == "subState":
                # XLIFF 2 requires that a change of state takes the old state's detail with it.
                (start, end), text = match.span(), ""
            else:
                continue
            first, last = (element.opening.start + len(units.encode(tag[:i])) for i in (start, end))
            yield Patch(first, last, as_patch(text, units))


def _says(signs: dict[str, str], attribute: str, value: str) -> bool:
    pattern = signs.get(_local_name(attribute))
    return pattern is not None and re.fullmatch(pattern, value) is not None


def _local_name(attribute: str) -> str:
    return attribute.rpartition(":")[2]
