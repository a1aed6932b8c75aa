"""Checks one batch of text. The same function runs here, in other processes and on a cluster."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import spacy_pronoun

from ..checker.address import AddressTally
from ..checker.deciding import mark_of
from ..checker.evidence import Evidence
from ..checker.finding import Finding, Mention
from ..formats import Piece, Segment
from ..formats.markup import plain_text
from ..lang import get_grammar
from ..lang.en.pronouns import may_hold_english_pronoun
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
    """All that look wrong. Which of them are reported depends on the whole file."""
    evidence: list[tuple[str, Evidence]] = field(default_factory=list)
    """That on each chain of pronouns, after the mark of its unit. It tells the file's origin."""
    length: int = 0
    """The number of characters in its translations."""
    min_confidence: float | None = None
    """The threshold of the run or of the model, if either names one."""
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
    own = (piece.segments[i] for _, piece in part.pieces for i in piece.own)
    checked.length = sum(len(segment.target) for segment in own)
    checked.joins_units = any(
        piece.segments[0].number != piece.segments[-1].number for _, piece in part.pieces
    )
    # Most units of a memory or catalogue have no pronoun, and need neither a Doc nor the model.
    work = [(first, piece) for first, piece in part.pieces if _may_hold_pronoun(piece, part)]
    if work:
        nlp = load_checker(part.model, settings.gpu_id)
        checker: Any = nlp.get_pipe("pronoun_checker")
        try:
            with _configured(checker, settings, part.target_lang):
                checked.min_confidence = checker.min_confidence
                _run_model(nlp, work, part, checked)
        except InputError as error:
            checked.error = str(error)
    return checked


def _may_hold_pronoun(piece: Piece, part: Part) -> bool:
    """Whether any segment of a piece's own seems to have a pronoun for things on both sides."""
    for segment in piece.segments[piece.own.start : piece.own.stop]:
        if may_hold_english_pronoun(plain_text(segment.source)):
            grammar = get_grammar(part.target_lang)
            if grammar.may_hold_pronoun(plain_text(segment.target)):
                return True
    return False


@contextmanager
def _configured(checker: Any, settings: Settings, language: str) -> Iterator[None]:
    """Apply a run's settings for a while. The loaded model may serve another run later."""
    own = checker.min_confidence, checker.glossary
    if settings.min_confidence is not None:
        checker.min_confidence = settings.min_confidence
    checker.glossary = checker.glossary | settings.glossary_in(language)
    try:
        yield
    finally:
        checker.min_confidence, checker.glossary = own


def _run_model(
    nlp: "Language", work: list[tuple[int, Piece]], part: Part, checked: CheckedPart
) -> None:
    # spaCy is imported only where the work is done, and after bad input has been refused.
    from ..checker.explaining import suspects
    from ..checker.judging import independent_evidence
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
        own = [verdict for verdict in verdicts(doc) if verdict.segment in piece.own]
        # A suspect counts as unsure until the whole file has been heard.
        checked.outcomes.update("unsure" if v.is_suspect else v.skipped for v in own)
        for verdict, evidence in independent_evidence(own):
            checked.evidence.append((mark_of(piece.segments[verdict.segment]), evidence))
        for finding in suspects(doc):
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
