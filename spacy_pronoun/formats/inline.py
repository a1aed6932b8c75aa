"""The text of a TMX or XLIFF segment, apart from its inline elements."""

import re
from collections.abc import Iterator
from html import escape
from itertools import accumulate, groupby, pairwise

from .mapped import MappedText
from .records import PLACEHOLDER
from .splicing import BYTES
from .xml_units import Element, Span, Units

LINE_BREAK = "\n"
"""The text of an inline element that stands for a line break or a tab."""

_PLACEHOLDERS = {"ph", "x", "ut", "cp"}
_CODES = {"bpt", "ept", "it", "bx", "ex", "sc", "ec", "sm", "em"}
"""These open or close formatting. What they hold is the original file's code, not text."""
_BREAK_TYPES = {"lb", "pb", "cb", "xlf:lb", "xlf:pb", "x-br", "x-tab"}
_BREAK_CODE = re.compile(r"\s+|<br\s*/?>|\\n", re.IGNORECASE)
_PHRASE_TAG = re.compile(r"\{([\w^]{1,4})>|<([\w^]{1,4})\}")
"""Phrase writes formatting into the text, as in `{b>word<b}`."""

Content = tuple[Span, bool]
"""A stretch of an element, and whether it is markup rather than text."""


def spans(element: Element) -> list[Content]:
    """Return an element's contents. Markup has no text, or a placeholder, or a line break."""
    contents = list(_walk(element))
    if protected := _protected_stretches(element):
        contents = list(_protect(contents, protected))
    text = "".join([span.text for span, _ in contents])
    if tags := _phrase_tags(text):
        contents = list(_cut_out(contents, tags, element.encoding))
    return contents


def plain_text(element: Element) -> str:
    return "".join([span.text for span, _ in spans(element)])


def mapped_text(element: Element, units: Units) -> MappedText:
    text = MappedText(
        lambda new: as_patch(escape(new, False), units), lambda s: len(units.encode(s))
    )
    for span, is_markup in spans(element):
        # With no width in the file, a line break is not deleted by an edit that joins two words.
        is_break = is_markup and span.text == LINE_BREAK
        text.add(span.text, span.start, span.start if is_break else span.end)
    return text


def as_patch(markup: str, units: Units) -> str:
    """Spell markup as `splice` takes it for a file whose offsets are bytes."""
    return units.encode(markup).decode(BYTES)


def character_places(span: Span, encoding: str) -> list[tuple[int, int]]:
    """Return the bytes of each character. One that is written as a reference is a span alone."""
    if len(span.text) == 1:
        return [(span.start, span.end)]
    widths = (len(character.encode(encoding)) for character in span.text)
    return list(pairwise(accumulate(widths, initial=span.start)))


def _walk(element: Element) -> Iterator[Content]:
    for node in element.children:
        if isinstance(node, Span):
            yield node, False
            continue
        start, end = node.opening.start, node.closing.end
        if _is_break(node):
            yield Span(start, end, LINE_BREAK), True
        elif node.name in _CODES or _is_deleted(node):
            yield Span(start, end), True
        elif node.name in _PLACEHOLDERS or _is_protected(node):
            yield Span(start, end, PLACEHOLDER), True
        else:
            yield node.opening, True
            yield from _walk(node)
            yield node.closing, True


def _is_break(element: Element) -> bool:
    if element.name not in _PLACEHOLDERS:
        return element.name in ("lb", "br")
    attributes = element.attributes
    types = (attributes.get(name) for name in ("ctype", "type", "subType"))
    codes = element.text, attributes.get("equiv-text", ""), attributes.get("equiv", "")
    return not _BREAK_TYPES.isdisjoint(types) or any(map(_BREAK_CODE.fullmatch, codes))


def _is_deleted(element: Element) -> bool:
    """Whether it holds text that was struck out while Trados or memoQ tracked changes."""
    attributes = element.attributes
    return attributes.get("mtype") == "x-sdl-deleted" or attributes.get("mq:tctype") == "del"


def _is_protected(element: Element) -> bool:
    attributes = element.attributes
    return attributes.get("translate") == "no" or attributes.get("mtype") == "protected"


def _protected_stretches(element: Element) -> list[tuple[int, int]]:
    """Return the bytes from each `<sm translate="no"/>` of XLIFF 2 to its `<em/>`.

    The two may stand in different segments of their unit.
    """
    unit = element.parent and element.parent.parent
    if not unit or unit.name != "unit" or not unit.markers:
        return []
    side = [marker for marker in unit.markers if marker.is_inside(element.name)]
    ends = {marker.attributes.get("startRef"): marker.closing.end for marker in side}
    return [
        (marker.opening.start, ends.get(marker.attributes.get("id", ""), element.closing.start))
        for marker in side
        if _is_protected(marker)
    ]


def _protect(contents: list[Content], stretches: list[tuple[int, int]]) -> Iterator[Content]:
    """Make one placeholder of all that lies in each protected stretch."""

    def is_inside(content: Content) -> bool:
        return any(start <= content[0].start < end for start, end in stretches)

    for inside, group in groupby(contents, is_inside):
        if inside:
            members = [span for span, _ in group]
            has_text = any(span.text for span in members)
            yield Span(members[0].start, members[-1].end, PLACEHOLDER if has_text else ""), True
        else:
            yield from group


def _phrase_tags(text: str) -> set[int]:
    """Return the characters that belong to Phrase's tags, where both of a pair are there."""
    tags = list(_PHRASE_TAG.finditer(text))
    paired = {tag[1] for tag in tags} & {tag[2] for tag in tags}
    return {i for tag in tags if (tag[1] or tag[2]) in paired for i in range(*tag.span())}


def _cut_out(contents: list[Content], tags: set[int], encoding: str) -> Iterator[Content]:
    """Turn the given characters of the text into markup."""
    done = 0
    for span, is_markup in contents:
        if is_markup:
            yield span, True
        else:
            places = character_places(span, encoding)
            for i, (character, place) in enumerate(zip(span.text, places, strict=True), done):
                yield Span(*place, "" if i in tags else character), i in tags
        done += len(span.text)
