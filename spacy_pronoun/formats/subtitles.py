"""Two subtitle files, paired by time. The cues of one sentence make one segment."""

import warnings
from collections.abc import Container, Iterator
from itertools import accumulate
from pathlib import Path

from ..util.errors import InputError
from .cues import Cue, read_cues
from .mapped import MappedText
from .options import Options
from .records import Key, Segment
from .subtitle_mismatch import mismatch
from .timing import group_cues

_MAX_SENTENCE = 6
"""Cues after which more are no longer joined: some subtitles have no punctuation."""


def read(source: Path, target: Path, options: Options) -> Iterator[tuple[str, Segment]]:
    alone = []
    for sources, targets in _sentences(source, target, options):
        if not sources:
            alone += [cue.number for cue in targets]
        first, *later = targets
        offsets = accumulate(len(cue.text) + 1 for cue in targets[:-1])
        cues = tuple(zip(offsets, (cue.number for cue in later), strict=True))
        texts = _joined(sources), _joined(targets)
        yield target.name, Segment(*texts, first.number, line=first.line, cues=cues)
    if alone:
        more = f" and {len(alone) - 1} more" if alone[1:] else ""
        warnings.warn(f"{target}: no source cue at the time of cue {alone[0]}{more}", stacklevel=2)


def locate(
    source: Path, target: Path, options: Options, wanted: Container[Key]
) -> Iterator[tuple[Key, MappedText]]:
    for _, cues in _sentences(source, target, options):
        if (key := (cues[0].number, 0)) in wanted:
            text = MappedText()
            for cue in cues:
                cue.add_to(text)
            yield key, text


def _joined(cues: list[Cue]) -> str:
    return " ".join(cue.text for cue in cues)


def _sentences(source: Path, target: Path, options: Options) -> list[tuple[list[Cue], list[Cue]]]:
    sources = read_cues(source, *options.source_text)
    targets = read_cues(target, *options.target_text)
    if cause := mismatch(sources, targets):
        raise InputError(f"does not match {source} in time: {cause}", target)
    sentences: list[tuple[list[Cue], list[Cue]]] = []
    for group in group_cues(sources, targets):
        if sentences and _runs_on(sentences[-1], group):
            for side, more in zip(sentences[-1], group, strict=True):
                side += more
        else:
            sentences.append(group)
    return sentences


def _runs_on(before: tuple[list[Cue], list[Cue]], after: tuple[list[Cue], list[Cue]]) -> bool:
    """Whether a sentence continues from one group of cues into the next, on either side."""
    return len(before[1]) < _MAX_SENTENCE and any(
        first and second and second[0].text[0].islower() and first[-1].text[-1] not in ".!?"
        for first, second in zip(before, after, strict=True)
    )
