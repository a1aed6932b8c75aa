"""Checks one batch of text. The same function runs here, in other processes and on a cluster."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import compress, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import spacy_pronoun

from ..checker.finding import Finding, Mention
from ..formats import Piece
from ..formats.markup import read_markup
from ..util.errors import InputError
from .placed import Mark, Placed

if TYPE_CHECKING:
    from spacy.language import Language


class Model(NamedTuple):
    """All that a worker needs in order to load the pipeline."""

    name: str
    min_confidence: float | None = None
    gpu_id: int = -1


class Batch(NamedTuple):
    path: Path
    unit: str
    source_lang: str
    target_lang: str
    pieces: list[Piece]


@dataclass(slots=True)
class Checked:
    findings: list[Placed] = field(default_factory=list)
    outcomes: Counter[str | None] = field(default_factory=Counter)
    """How many pronouns were skipped for each reason. None counts those that were checked."""


@lru_cache(maxsize=1)
def _pipeline(model: Model) -> "Language":
    from ..loading import load_quickly
    from ..util.devices import use_gpu

    use_gpu(model.gpu_id)
    nlp = load_quickly(model.name, exclude=["pronoun_slots", "pronoun_classifier"])
    if "pronoun_checker" not in nlp.pipe_names:
        raise InputError(f"the model {model.name!r} has no pronoun_checker")
    if model.min_confidence is not None:
        checker: Any = nlp.get_pipe("pronoun_checker")
        checker.min_confidence = model.min_confidence
    return nlp


def check_batch(model: Model, batch: Batch) -> Checked:
    # spaCy is imported only where the work is done, and after bad input has been refused.
    from ..checker.verdicts import verdicts

    nlp = _pipeline(model)
    checker: Any = nlp.get_pipe("pronoun_checker")
    known = f"{checker.pair.source_lang}-{checker.pair.target_lang}"
    if known != (asked := f"{batch.source_lang}-{batch.target_lang}"):
        raise InputError(f"the model {model.name!r} checks {known}, not {asked}")
    pronoun = re.compile(rf"\b(?:{'|'.join(checker.labels)})\b", re.IGNORECASE)
    # Most units of a memory or catalogue have no pronoun, and never need to become a Doc.
    work = [
        piece
        for piece in batch.pieces
        if any(pronoun.search(read_markup(piece.segments[i].target).text) for i in piece.own)
    ]
    docs = (
        spacy_pronoun.make_doc(
            nlp,
            [segment.source for segment in piece.segments],
            [segment.target for segment in piece.segments],
            source_lang=batch.source_lang,
        )
        for piece in work
    )
    checked = Checked()
    for doc, piece in zip(nlp.pipe(docs), work, strict=True):
        checked.outcomes.update(v.skipped for v in verdicts(doc) if v.segment in piece.own)
        found = spacy_pronoun.findings(doc)
        placed = _with_partners([_place(f, batch, piece) for f in found])
        checked.findings += compress(placed, (f.pronoun.segment in piece.own for f in found))
    return checked


def _with_partners(findings: list[Placed]) -> Iterator[Placed]:
    """Tell each finding which others its edits repair too."""
    for edits, group in groupby(findings, lambda finding: finding.edits):
        members = list(group)
        ids = [finding.id for finding in members] if edits else []
        for i, finding in enumerate(members):
            yield replace(finding, partners=(*ids[:i], *ids[i + 1 :]))


def _place(finding: Finding, batch: Batch, piece: Piece) -> Placed:
    """Take a finding to the segments of its file."""

    def mark(mention: Mention) -> Mark:
        return Mark(mention.text, piece.segments[mention.segment], mention.start, mention.end)

    pronoun = finding.pronoun
    edits = [(piece.segments[i].key, edit) for i, edit in finding.edits]
    mentions = pronoun, finding.antecedent, finding.source_pronoun, finding.source_antecedent
    involved = [mention.segment for mention in mentions if mention] + [i for i, _ in finding.edits]
    return Placed(
        batch.path,
        batch.unit,
        mark(pronoun),
        finding.suggestion,
        float(finding.confidence),
        mark(finding.antecedent),
        finding.gender,
        mark(finding.source_pronoun) if finding.source_pronoun else None,
        mark(finding.source_antecedent) if finding.source_antecedent else None,
        tuple(piece.segments[min(involved) : max(involved) + 1]),
        tuple(edits),
        finding.also,
        finding.unrepairable,
    )
