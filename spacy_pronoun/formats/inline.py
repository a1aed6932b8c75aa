"""The text of a TMX or XLIFF segment, apart from its inline elements."""

import re
from collections.abc import Iterator
from html import escape
from itertools import pairwise

from .mapped import MappedText
from .records import PLACEHOLDER
from .splicing import BYTES
from .xml_units import Element, Span, Units

_PLACEHOLDERS = {"ph", "x", "ut", "cp"}
_CODES = {"bpt", "ept", "it", "bx", "ex", "sc", "ec", "sm", "em"}
"""These open or close formatting. What they hold is the original file's code, not text."""


def spans(element: Element) -> Iterator[tuple[Span, bool]]:
    """Yield an element's contents, and whether each is markup. A placeholder has text."""
    for node in element.children:
        if isinstance(node, Span):
            yield node, False
        elif node.name in _CODES:
            yield Span(node.opening.start, node.closing.end), True
        elif node.name in _PLACEHOLDERS or _is_protected(node):
            yield Span(node.opening.start, node.closing.end, PLACEHOLDER), True
        else:
            yield node.opening, True
            yield from spans(node)
            yield node.closing, True


def plain_text(element: Element) -> str:
    return "".join([span.text for span, _ in spans(element)])


def mapped_text(element: Element, units: Units) -> MappedText:
    text = MappedText(
        lambda new: as_patch(escape(new, False), units), lambda s: len(units.encode(s))
    )
    for span, _ in spans(element):
        text.add(span.text, span.start, span.end)
    return text


def as_patch(markup: str, units: Units) -> str:
    """Spell markup as `splice` takes it for a file whose offsets are bytes."""
    return units.encode(markup).decode(BYTES)


def with_markup(translation: str, source: Element, raw: bytes, encoding: str) -> str | None:
    """Return a translation as XML with the source's inline elements, if each has a sure place."""
    text = ""
    marks = []
    for span, is_markup in spans(source):
        if is_markup:
            marks.append((len(text), span))
        text += span.text
    if text.count(PLACEHOLDER) != translation.count(PLACEHOLDER):
        return None
    places = _shared_places(text, translation, [offset for offset, span in marks if not span.text])
    parts: list[str] = []
    done = 0
    for offset, span in marks:
        place = translation.find(PLACEHOLDER, done) if span.text else places.get(offset, -1)
        if place < done or PLACEHOLDER in translation[done:place]:
            return None
        parts += escape(translation[done:place], False), raw[span.start : span.end].decode(encoding)
        done = place + len(span.text)
    return "".join(parts) + escape(translation[done:], False)


def _shared_places(text: str, translation: str, tags: list[int]) -> dict[int, int]:
    """Match offsets: round tagged words that were not translated, and at the two ends."""
    places = {}
    for start, end in pairwise(tags):
        copies = list(re.finditer(rf"(?<!\w){re.escape(text[start:end])}(?!\w)", translation))
        if start < end and len(copies) == 1:
            places[start], places[end] = copies[0].span()
    for ending in (" \n\u00a0\u202f.!?:…", " \n", ""):
        places[len(text.rstrip(ending))] = len(translation.rstrip(ending))
    return places | {0: 0}


def _is_protected(element: Element) -> bool:
    attributes = element.attributes
    return attributes.get("translate") == "no" or attributes.get("mtype") == "protected"
