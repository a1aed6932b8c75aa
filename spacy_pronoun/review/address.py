"""Checks the form of address of a file, whose parts may be read by different processes."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ..checker.address import AddressTally
from ..lang import get_grammar
from .checked_file import CheckedFile
from .settings import Settings

if TYPE_CHECKING:
    from .job import CheckedPart, Part


def tally_part(part: "Part", settings: Settings) -> AddressTally:
    """Read the form of address in every segment of a part, with or without a pronoun to check."""
    tally = AddressTally(settings.address_in(part.target_lang))
    if tally.rule != "off":
        grammar = get_grammar(part.target_lang)
        for first, piece in part.pieces:
            for i in piece.own:
                tally.add(first + i, piece.segments[i], grammar)
    return tally


def pool_tallies(parts: Iterable["CheckedPart"]) -> Iterator["CheckedPart"]:
    """Pass on the parts of one file, and move all their tallies into that of the first.

    This happens as they arrive, because only the pooled tally can tell that a form is too common
    to be a slip, and let go of its segments.
    """
    pooled = None
    for part in parts:
        if pooled is None:
            pooled = part.address
        else:
            pooled.extend(part.address)
            part.address = AddressTally("off")
        yield part


def add_slips(file: CheckedFile, tally: AddressTally, settings: Settings) -> None:
    """Add the findings of address to a file's others, and note which form was assumed.

    file: The file, with its findings of gender and number.
    tally: That of the whole file.
    settings: Those of the run.
    """
    if tally.rule == "auto":
        if file.item.unit == "cue":
            return  # Subtitles have several speakers.
        file.assumed_address = tally.form
    for finding, segment in tally.slips():
        if finding.confidence >= (settings.min_confidence or 0):
            file.findings.append(finding)
            file.segments[finding.pronoun.segment] = segment
    file.findings.sort(key=lambda finding: (finding.pronoun.segment, finding.pronoun.start))
