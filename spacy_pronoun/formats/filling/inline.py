"""Puts the inline elements of an XLIFF source into its translation."""

import re
from html import escape
from itertools import pairwise

from ..inline import spans
from ..records import PLACEHOLDER
from ..xml_units import Element, Units

_ENDINGS = " \n\u00a0\u202f.!?:…", " \n", ""
"""A tag may close before the last punctuation, before the last white space, or at the very end."""


def with_markup(translation: str, source: Element, units: Units) -> str | None:
    """Return a translation as XML with the source's inline elements, if each has a sure place."""
    text = ""
    marks = []
    for span, is_markup in spans(source):
        if is_markup:
            marks.append((len(text), span))
        text += span.text
    for stand_in in {PLACEHOLDER, *(span.text for _, span in marks if span.text)}:
        if text.count(stand_in) != translation.count(stand_in):
            return None
    places = _shared_places(text, translation, [offset for offset, span in marks if not span.text])
    parts: list[str] = []
    done = 0
    for offset, span in marks:
        if span.text:
            # A placeholder or a line break goes where the translation has the same one in turn.
            turn = text.count(span.text, 0, offset)
            place = [found.start() for found in re.finditer(span.text, translation)][turn]
        else:
            place = places.get(offset, -1)
        if place < done or PLACEHOLDER in translation[done:place]:
            return None
        parts += escape(translation[done:place], False), units.markup(span)
        done = place + len(span.text)
    return "".join(parts) + escape(translation[done:], False)


def _shared_places(text: str, translation: str, tags: list[int]) -> dict[int, int]:
    """Match offsets: round tagged words that were not translated, and at the two ends."""
    places = {}
    for start, end in pairwise(tags):
        copies = list(re.finditer(rf"(?<!\w){re.escape(text[start:end])}(?!\w)", translation))
        if start < end and len(copies) == 1:
            places[start], places[end] = copies[0].span()
    for ending in _ENDINGS:
        places[len(text.rstrip(ending))] = len(translation.rstrip(ending))
    return places | {0: 0}
