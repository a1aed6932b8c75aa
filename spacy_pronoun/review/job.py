"""Checks one batch of text. The same function runs here, in other processes and on a cluster."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import spacy_pronoun

from ..checker.address import AddressTally
from ..checker.finding import Finding, Mention
from ..formats import Piece, Segment
from ..formats.markup import read_markup
from ..pronouns.pairs import get_pair
from ..util.errors import InputError
from .address import tally_part
from .baseline import NEARBY_SEGMENTS
from .checked_file import segments_involved
from .models import load_checker
from .settings import Settings

if TYPE_CHECKING:
    from spacy.language import Language


class Part(NamedTuple):
    """A stretch of one file. A small file is one part, and a batch holds many of those."""

    file: int
    """Tells the files of a run apart."""
    model: str
    source_lang: str
    target_lang: str
    pieces: list[tuple[int, Piece]]
    """Each piece, after the place of its first segment in the file, from 0."""


@dataclass(slots=True)
class CheckedPart:
    """What a job has learnt of one part. Segments are known by their places in the whole file."""

    file: int
    findings: list[Finding] = field(default_factory=list)
    segments: dict[int, Segment] = field(default_factory=dict)
    """Only those that the findings need."""
    outcomes: Counter[str | None] = field(default_factory=Counter)
    """How many pronouns were skipped for each reason. None counts those that were checked."""
    joins_units: bool = False
    """Whether any unit was read as context for another."""
    address: AddressTally = field(default_factory=AddressTally)
    error: str | None = None
    """Why the text could not be checked."""


def check_batch(settings: Settings, batch: list[Part]) -> list[CheckedPart]:
    """Check each part by itself, so that no file's findings depend on its neighbours in a batch."""
    return [_check_part(settings, part) for part in batch]


def _check_part(settings: Settings, part: Part) -> CheckedPart:
    checked = CheckedPart(part.file, address=tally_part(part, settings))
    checked.joins_units = any(
        piece.segments[0].number != piece.segments[-1].number for _, piece in part.pieces
    )
    # Most units of a memory or catalogue have no pronoun, and need neither a Doc nor the model.
    work = [(first, piece) for first, piece in part.pieces if _may_hold_pronoun(piece, part)]
    if work:
        nlp = load_checker(part.model, settings.gpu_id)
        try:
            with _configured(nlp, settings):
                _run_model(nlp, work, part, checked)
        except InputError as error:
            checked.error = str(error)
    return checked


def _may_hold_pronoun(piece: Piece, part: Part) -> bool:
    labels = get_pair(f"{part.source_lang}-{part.target_lang}").agreement
    pronoun = re.compile(rf"\b(?:{'|'.join(labels)})\b", re.IGNORECASE)
    return any(pronoun.search(read_markup(piece.segments[i].target).text) for i in piece.own)


@contextmanager
def _configured(nlp: "Language", settings: Settings) -> Iterator[None]:
    """Apply a run's settings for a while. The loaded model may serve another run later."""
    checker: Any = nlp.get_pipe("pronoun_checker")
    own = checker.min_confidence
    if settings.min_confidence is not None:
        checker.min_confidence = settings.min_confidence
    try:
        yield
    finally:
        checker.min_confidence = own


def _run_model(
    nlp: "Language", work: list[tuple[int, Piece]], part: Part, checked: CheckedPart
) -> None:
    # spaCy is imported only where the work is done, and after bad input has been refused.
    from ..checker.verdicts import verdicts

    docs = (
        spacy_pronoun.make_doc(
            nlp,
            [segment.source for segment in piece.segments],
            [segment.target for segment in piece.segments],
            source_lang=part.source_lang,
        )
        for _, piece in work
    )
    for doc, (first, piece) in zip(nlp.pipe(docs), work, strict=True):
        checked.outcomes.update(v.skipped for v in verdicts(doc) if v.segment in piece.own)
        for finding in spacy_pronoun.findings(doc):
            if finding.pronoun.segment in piece.own:
                checked.findings.append(_moved(finding, first))
                checked.segments |= _segments_for(finding, first, piece)


def _moved(finding: Finding, first: int) -> Finding:
    """Count a finding's segments from the start of its file, and not of its piece."""

    def moved(mention: Mention | None) -> Any:
        return mention and replace(mention, segment=first + mention.segment)

    return replace(
        finding,
        pronoun=moved(finding.pronoun),
        antecedent=moved(finding.antecedent),
        source_pronoun=moved(finding.source_pronoun),
        source_antecedent=moved(finding.source_antecedent),
        edits=tuple((first + segment, edit) for segment, edit in finding.edits),
    )


def _segments_for(finding: Finding, first: int, piece: Piece) -> dict[int, Segment]:
    """Return the segments that reports show, and those before them that a baseline looks at."""
    involved = segments_involved(finding)
    start = min(involved.start, max(0, finding.pronoun.segment - NEARBY_SEGMENTS))
    return {first + i: piece.segments[i] for i in range(start, involved.stop)}
