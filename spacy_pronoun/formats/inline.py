"""The text of a TMX or XLIFF segment, apart from its inline elements."""

from collections.abc import Iterator
from html import escape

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


def _is_protected(element: Element) -> bool:
    attributes = element.attributes
    return attributes.get("translate") == "no" or attributes.get("mtype") == "protected"
