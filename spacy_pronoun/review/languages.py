"""Refuses text in the wrong languages, in which the checker would find nothing wrong."""

import warnings
from collections.abc import Iterable, Iterator

from ..formats import Document, Segment
from ..formats.languages import count_words, find_mismatch, is_copy, is_unchanged, language_name
from ..formats.reading import Input
from ..util.errors import InputError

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
        warnings.warn(f"{item.target}: {place} left in {language_name(source)}", stacklevel=2)


def _judge(segments: list[Segment], item: Input, source: str, target: str, first: bool) -> None:
    if not segments:
        return
    if first:
        _refuse_untranslated(segments, item, source, target)
    if mismatch := find_mismatch(segments, source, target):
        line = None if first else segments[0].line or segments[0].number
        raise InputError(mismatch.cause, item.paths[0] if mismatch.in_source else item.target, line)
    if first:
        _refuse_empty_side(segments, item)


def _refuse_untranslated(segments: list[Segment], item: Input, source: str, target: str) -> None:
    copies = sum(len(s.source) for s in segments if is_copy(s, source) or is_copy(s, target))
    if copies > sum(len(s.source) for s in segments if not is_unchanged(s)):
        raise InputError("the translation is an untranslated copy of the source", item.target)


def _refuse_empty_side(segments: list[Segment], item: Input) -> None:
    translated = [segment for segment in segments if not is_unchanged(segment)]
    sources = count_words(" ".join(segment.source for segment in translated)).total()
    targets = count_words(" ".join(segment.target for segment in translated)).total()
    if sources > 3 and not targets:
        raise InputError("the translation has no text", item.target)
    if targets > 3 and not sources:
        raise InputError("the source has no text", item.paths[0])
