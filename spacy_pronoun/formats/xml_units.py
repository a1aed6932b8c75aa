"""Streams the units of an XML file as small trees that know their byte offsets.

Expat is used directly because no tree library reports offsets. It fetches nothing.
"""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from ..util.errors import InputError
from ..util.files import read_blocks
from .records import PLACEHOLDER

MAX_DEPTH = 200
MAX_UNIT = 2_000_000
"""Bytes in one unit, or in one tag or comment outside the units."""

_UTF16 = {
    **dict.fromkeys((b"\xff\xfe", b"<\0"), "utf-16-le"),
    **dict.fromkeys((b"\xfe\xff", b"\0<"), "utf-16-be"),
}


@dataclass(slots=True)
class Span:
    """The bytes of a tag, or of the text that it holds."""

    start: int
    end: int = 0
    text: str = ""


@dataclass(slots=True)
class Element:
    name: str
    """Without its namespace prefix."""
    attributes: dict[str, str]
    line: int
    opening: Span
    closing: Span
    """Empty for a tag that closes itself."""
    parent: "Element | None"
    encoding: str
    children: "list[Element | Span]" = field(default_factory=list)
    markers: "list[Element]" = field(default_factory=list)
    """For a unit, the `<sm/>` and `<em/>` in it, whose stretches may cross other elements."""

    @property
    def text(self) -> str:
        """The text directly inside it."""
        return "".join([node.text for node in self.children if isinstance(node, Span)])

    @property
    def root(self) -> "Element":
        return self.parent.root if self.parent else self

    def find(self, name: str) -> "list[Element]":
        return [node for node in self.children if isinstance(node, Element) and node.name == name]

    def descendants(self) -> "Iterator[Element]":
        for node in self.children:
            if isinstance(node, Element):
                yield node
                yield from node.descendants()

    def is_inside(self, name: str) -> bool:
        return self.parent is not None and (self.parent.name == name or self.parent.is_inside(name))

    def inherited(self, attribute: str) -> str:
        """Return the attribute's value here or on the nearest ancestor that has it."""
        if attribute in self.attributes or self.parent is None:
            return self.attributes.get(attribute, "")
        return self.parent.inherited(attribute)


class Units:
    """Iterates over the elements that have one of the given names. The rest are not kept.

    root: The name that the outermost element must have.
    """

    def __init__(self, path: Path, root: str, names: Container[str]) -> None:
        self.path = path
        self.encoding = ""
        self._root_name = root
        self._held = bytearray()
        self._held_from = 0
        self._names = names
        self._open: Element | None = None
        self._depth = 0
        self._unit: Element | None = None
        self._done: list[Element] = []
        self._last = Span(0)
        self._parser = parser = expat.ParserCreate()
        parser.XmlDeclHandler = self._declare
        parser.EntityDeclHandler = self._refuse_entity
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.SkippedEntityHandler = lambda *_: self._text(PLACEHOLDER)
        parser.DefaultHandlerExpand = lambda _: self._mark()

    def __iter__(self) -> Iterator[Element]:
        size = 0
        for block in read_blocks(self.path):
            if not size:
                self.encoding = _UTF16.get(block[:2], "")
            size += len(block)
            self._held += block
            self._parse(block)
            unfinished = (self._unit.opening if self._unit else self._last).start
            if size - unfinished > MAX_UNIT:
                raise self._error(f"a unit of more than {MAX_UNIT:,} bytes")
            # Where a closing tag ends is known only once the parser has read what follows it.
            waiting = [unit for unit in self._done[-1:] if unit.closing is self._last]
            yield from self._done[: len(self._done) - len(waiting)]
            self._done = waiting
            self._forget_before(waiting[0].opening.start if waiting else unfinished)
        if not size:
            raise InputError("the file is empty", self.path)
        self._parse(b"")
        yield from self._done

    def markup(self, span: Span) -> str:
        """Return part of the unit that was last yielded, as it is written."""
        start, end = span.start - self._held_from, span.end - self._held_from
        return self._held[start:end].decode(self.encoding)

    def _forget_before(self, offset: int) -> None:
        del self._held[: offset - self._held_from]
        self._held_from = offset

    def encode(self, text: str) -> bytes:
        return text.encode(self.encoding, "xmlcharrefreplace")

    def _parse(self, block: bytes) -> None:
        try:
            self._parser.Parse(block, not block)
        except expat.ExpatError as error:
            raise self._error(f"not well-formed XML: {expat.ErrorString(error.code)}") from None
        except InputError:
            raise
        except (LookupError, ValueError):
            raise self._error(f"XML in {self.encoding} is not read; save it as UTF-8") from None

    def _error(self, message: str) -> InputError:
        return InputError(message, self.path, self._parser.CurrentLineNumber)

    def _mark(self, text: str = "") -> Span:
        """Begin a span at the parser's place, which is where the last one ends."""
        self._last.end = start = self._parser.CurrentByteIndex
        self._last = Span(start, text=text)
        return self._last

    def _declare(self, _version: str, encoding: str | None, _standalone: int) -> None:
        self.encoding = self.encoding or encoding or ""

    def _refuse_entity(self, name: str, *_: object) -> None:
        raise self._error(f"its DTD declares the entity {name!r}; entities are not expanded")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        name = name.rpartition(":")[2]
        self._depth += 1
        if self._depth == 1:
            self.encoding = self.encoding or "utf-8"
            if name != self._root_name:
                raise self._error(f"its root element is <{name}>, not <{self._root_name}>")
        if self._depth > MAX_DEPTH:
            raise self._error(f"elements are nested more than {MAX_DEPTH} deep")
        tag = self._mark()
        line = self._parser.CurrentLineNumber
        element = Element(name, attributes, line, tag, tag, self._open, self.encoding)
        if self._unit and self._open:
            self._open.children.append(element)
            if name in ("sm", "em"):
                self._unit.markers.append(element)
        elif name in self._names:
            self._unit = element
        self._open = element

    def _end(self, _name: str) -> None:
        assert self._open
        self._open.closing = self._mark()
        if self._open is self._unit:
            self._done.append(self._open)
            self._unit = None
        self._open = self._open.parent
        self._depth -= 1

    def _text(self, text: str) -> None:
        span = self._mark(text)
        if self._unit and self._open:
            self._open.children.append(span)


def xml_encoding(path: Path, root: str) -> str:
    """Return the encoding that an XML file declares, or else the one that it starts in."""
    units = Units(path, root, ["tu", "unit", "trans-unit", "string"])
    next(iter(units), None)
    return units.encoding
