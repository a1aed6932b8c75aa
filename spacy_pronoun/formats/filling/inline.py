"""Puts the inline elements of an XLIFF source into its translation."""

import re
from html import escape
from itertools import pairwise

from ..inline import spans
from ..records import PLACEHOLDER
from ..xml_units import Element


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
