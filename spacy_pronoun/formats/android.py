"""Two files of Android's string resources, paired by name."""

import re
from collections.abc import Container, Iterator
from html import escape
from pathlib import Path
from typing import NamedTuple

from ..util.errors import InputError
from ..util.files import read_start
from .catalogue import Entry, check_size, pair_entries
from .inline import as_patch, character_places
from .json_strings import Address
from .mapped import MappedText
from .options import Options
from .records import PLACEHOLDER, Key, Segment
from .xml_units import Element, Span, Units

_RESOURCES = "string", "plurals", "string-array"
_ROOT = re.compile(r"<resources[\s/>]")
_LOCALE = re.compile(r"""<resources\s[^<>]*tools:locale\s*=\s*["']([\w-]+)""")
_REFERENCE = re.compile(r"\s*(?:@null|@empty|[@?][\w.:*+]+/[\w.]+|\?[\w.:]+)\s*")
"""A value such as `@string/title` names another resource, and is no text."""
_TOKEN = re.compile(
    r"""
    (?P<code> \\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2} | \\u[0-9a-fA-F]{4} )
    | (?P<escaped> \\. )
    | (?P<quote> " )
    | (?P<space> [ \t\r\n]+ )
    | [^\\" \t\r\n]+
    """,
    re.VERBOSE | re.DOTALL,
)
_CONTROLS = {"n": "\n", "t": "\t"}
_ESCAPED = str.maketrans({"\\": "\\\\", "'": "\\'", '"': '\\"', "\n": "\\n", "\t": "\\t"})
_FORMAT_ARGUMENT = re.compile(r"%[\d$.,+-]*[a-zA-Z]")


class _Value(NamedTuple):
    """One string: a `<string>`, or an `<item>` of plurals or of an array."""

    address: Address
    key: Key
    element: Element
    translatable: bool


class _Part(NamedTuple):
    """Some of a value's text, and where it stands before Android's escapes are read."""

    text: str
    start: int
    end: int


def read(source: Path, target: Path, options: Options) -> Iterator[tuple[str, Segment]]:
    sources, targets = (list(_values(_units(path))) for path in (source, target))
    fixed = {value.address for value in (*sources, *targets) if not value.translatable}
    translated = [_entry(value) for value in targets if value.address not in fixed]
    return pair_entries(list(map(_entry, sources)), translated, (source, target), options)


def locate(
    source: Path, target: Path, options: Options, wanted: Container[Key]
) -> Iterator[tuple[Key, MappedText]]:
    units = _units(target)
    for value in _values(units):
        if value.key in wanted:
            yield value.key, _mapped_text(value.element, units)


def languages(source: Path, target: Path, options: Options) -> list[str]:
    """Return the language that the default resources may name for themselves."""
    locale = _LOCALE.search(read_start(source))
    return [locale[1] if locale else "", ""]


def is_catalogue(path: Path) -> bool:
    return bool(_ROOT.search(read_start(path)))


def _units(path: Path) -> Units:
    return Units(path, "resources", _RESOURCES)


def _values(units: Units) -> Iterator[_Value]:
    count = 0
    for number, resource in enumerate(units, 1):
        count += len(resource.find("item")) or 1
        check_size(resource.opening.start, count, units.path)
        if "name" not in resource.attributes:
            raise InputError(f"<{resource.name}> has no name", units.path, resource.line)
        name = resource.attributes["name"]
        translatable = resource.inherited("translatable") != "false"
        if resource.name == "string":
            product = resource.attributes.get("product", "default")
            address = (name,) if product == "default" else (name, product)
            yield _Value(address, (number, 0), resource, translatable)
        for part, item in enumerate(resource.find("item")):
            step = item.attributes.get("quantity", "") if resource.name == "plurals" else part
            translatable_item = translatable and item.attributes.get("translatable") != "false"
            yield _Value((name, step), (number, part), item, translatable_item)


def _entry(value: _Value) -> Entry:
    raw = "".join(span.text for span in _spans(value.element))
    text = "" if _REFERENCE.fullmatch(raw) else "".join(part.text for part in _decode(raw))
    return Entry(value.address, text, value.key, value.element.line)


def _spans(element: Element) -> Iterator[Span]:
    """Yield the text inside an element. Styling is read through, and `<xliff:g>` is protected."""
    for node in element.children:
        if isinstance(node, Span):
            yield node
        elif node.name == "br":
            yield Span(node.opening.start, node.opening.start, " ")
        elif node.name != "g" or _FORMAT_ARGUMENT.fullmatch(node.text.strip()):
            # A format argument stays as it is, since it tells a number from a name.
            yield from _spans(node)
        else:
            yield Span(node.opening.start, node.closing.end, PLACEHOLDER)


def _decode(raw: str) -> Iterator[_Part]:
    """Read escapes and quotes as Android does. Outside quotes, white space is collapsed."""
    quoted = False
    for token in _TOKEN.finditer(raw):
        start, end = token.span()
        if token["quote"]:
            quoted = not quoted
        elif token["code"]:
            code_units = bytes.fromhex(token[0].replace("\\u", ""))
            yield _Part(code_units.decode("utf-16-be", "replace"), start, end)
        elif token["escaped"]:
            yield _Part(_CONTROLS.get(token[0][1], token[0][1]), start, end)
        elif quoted or not token["space"]:
            yield _Part(token[0], start, end)
        elif start > 0 and end < len(raw):
            yield _Part(" ", start, start + 1)


def _mapped_text(element: Element, units: Units) -> MappedText:
    spans = list(_spans(element))
    places = [place for span in spans for place in character_places(span, units.encoding)]
    mapped = MappedText(lambda new: as_patch(escape(new.translate(_ESCAPED), False), units))
    for text, start, end in _decode("".join(span.text for span in spans)):
        if len(text) == end - start:
            for character, place in zip(text, places[start:end], strict=True):
                mapped.add(character, *place)
        else:
            mapped.add(text, places[start][0], places[end - 1][1])
    return mapped
