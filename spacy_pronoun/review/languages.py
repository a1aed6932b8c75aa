"""Refuses text in the wrong languages, in which the checker would find nothing wrong."""

import warnings
from collections.abc import Iterable, Iterator

from ..errors import InputError
from ..formats import Document, Segment
from ..formats.languages import count_words, find_mismatch, is_copy, is_unchanged, name
from ..formats.reading import Input

_WINDOW = 30_000
"""Characters that are judged together."""


def in_languages(
    documents: Iterable[Document], item: Input, source: str, target: str
) -> Iterator[Document]:
    """Pass the documents on, each once the text round it has been judged."""
    held: list[Document] = []
    window: list[Segment] = []
    size = 0
    first = True
    copies: list[int] = []
    for document in documents:
        held.append(document)
        for segment in document.segments:
            window.append(segment)
            size += len(segment.source) + len(segment.target) + 1
            if len(copies) < 2 and is_copy(segment, source, at_least=3):
                copies.append(segment.number)
            if size > _WINDOW:
                _judge(window, item, source, target, first)
                window, size, first = [], 0, False
        if not first:
            yield from held
            held = []
    if first or size > _WINDOW / 10:
        _judge(window, item, source, target, first)
    yield from held
    if copies:
        place = f"segment {copies[0]}" + (" and others are" if copies[1:] else " is")
        warnings.warn(f"{item.target}: {place} left in {name(source)}", stacklevel=2)


def _judge(segments: list[Segment], item: Input, source: str, target: str, first: bool) -> None:
    if not segments:
        return
    translated = [segment for segment in segments if not is_unchanged(segment)]
    copies = sum(len(s.source) for s in segments if is_copy(s, source) or is_copy(s, target))
    if first and copies > sum(len(segment.source) for segment in translated):
        raise InputError("the translation is an untranslated copy of the source", item.target)
    if mismatch := find_mismatch(segments, source, target):
        line = None if first else segments[0].line or segments[0].number
        raise InputError(mismatch.cause, item.paths[0] if mismatch.in_source else item.target, line)
    if first:
        sources = " ".join(segment.source for segment in translated)
        targets = " ".join(segment.target for segment in translated)
        for side, text, opposite, path in (
            ("translation", targets, sources, item.target),
            ("source", sources, targets, item.paths[0]),
        ):
            if count_words(opposite).total() > 3 and not count_words(text):
                raise InputError(f"the {side} has no text", path)
