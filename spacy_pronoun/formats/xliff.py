"""XLIFF 1.2, where a `<trans-unit>` is one segment, and 2.0, where a `<unit>` has several."""

import re
from collections.abc import Container, Iterator, Mapping
from html import escape
from pathlib import Path
from typing import NamedTuple

from ..util.errors import InputError
from ..util.files import read_blocks
from .inline import as_patch, mapped_text, plain_text, with_markup
from .mapped import MappedText
from .options import Options, language_conflict
from .records import Key, Segment
from .splicing import Patch
from .xml_units import Element, Span, Units

_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_NAME = re.compile(r"<([^\s/>]+)")
_REVIEW_1 = {"state": "needs-review-translation"}
_REVIEW_2 = {"state": "initial", "subState": "spacy-pronoun:needs-review"}


class _Pair(NamedTuple):
    key: Key
    holder: Element
    source: Element
    target: Element | None

    def segment(self) -> Segment:
        marked = self.target if self.target and self.holder.name == "trans-unit" else self.holder
        return Segment(
            plain_text(self.source),
            plain_text(self.target) if self.target else "",
            *self.key,
            line=(self.target or self.source).line,
            draft=marked.attributes.get("state", "").startswith(("new", "needs-", "initial")),
        )


def read(path: Path, options: Options) -> Iterator[tuple[str, Segment]]:
    for pair in _pairs(_units(path), options):
        if (segment := pair.segment()).target.strip():
            yield options.document_name(path, segment.number), segment


def locate(
    path: Path, options: Options, wanted: Container[Key]
) -> Iterator[tuple[Key, MappedText]]:
    units = _units(path)
    for pair in _pairs(units, options):
        if pair.key in wanted and pair.target:
            yield pair.key, mapped_text(pair.target, units)


def languages(path: Path) -> tuple[str, str]:
    return next(map(_languages, _units(path)), ("", ""))


def untranslated(path: Path, options: Options) -> Iterator[Segment]:
    segments = (pair.segment() for pair in _pairs(_units(path), options))
    return (s for s in segments if s.source.strip() and not s.target.strip())


def fill(
    path: Path, options: Options, translations: Mapping[Key, str]
) -> Iterator[tuple[Key, list[Patch]]]:
    raw = b"".join(read_blocks(path))
    units = _units(path)

    def retag(tag: Span, attributes: dict[str, str]) -> Patch:
        text = _with_attributes(raw[tag.start : tag.end].decode(units.encoding), attributes)
        return Patch(tag.start, tag.end, text)

    for key, holder, source, target in _pairs(units, options):
        if key not in translations:
            continue
        source = next(iter(holder.find("seg-source")), source)
        content = with_markup(translations[key], source, raw, units.encoding)
        if content is None:
            continue
        review = _REVIEW_1 if holder.name == "trans-unit" else {}
        if target:
            start, _, tag = retag(target.opening, review)
            end, indent = target.closing.end, ""
        else:
            start = end = source.closing.end
            tag = re.sub(r"(seg-)?source\b.*", "target>", retag(source.opening, {}).text.split()[0])
            tag, indent = _with_attributes(tag, review), _indent(source, raw, units.encoding)
        name = _NAME.findall(tag)[0]
        patches = [Patch(start, end, f"{indent}{tag.rstrip('/>').rstrip()}>{content}</{name}>")]
        if not review:
            patches.append(retag(holder.opening, _REVIEW_2))
            if not holder.inherited("trgLang"):
                patches.append(retag(_root(holder).opening, {"trgLang": options.target_lang}))
        yield key, [patch._replace(text=as_patch(patch.text, units)) for patch in patches]


def _units(path: Path) -> Units:
    return Units(path, "xliff", ["trans-unit", "unit"])


def _languages(unit: Element) -> tuple[str, str]:
    if unit.name == "unit":
        return unit.inherited("srcLang"), unit.inherited("trgLang")
    return unit.inherited("source-language"), unit.inherited("target-language")


def _pairs(units: Units, options: Options) -> Iterator[_Pair]:
    """Yield what may be translated, from each `<file>` that is in the right languages."""
    conflict = None
    matched = False
    for number, unit in enumerate(units, 1):
        if conflict := language_conflict(*_languages(unit), options):
            continue
        matched = True
        if unit.inherited("translate") == "no":
            continue
        for part, holder in enumerate(unit.find("segment") if unit.name == "unit" else [unit]):
            if not (sources := holder.find("source")):
                raise InputError(f"<{holder.name}> has no <source>", units.path, holder.line)
            yield _Pair((number, part), holder, sources[0], next(iter(holder.find("target")), None))
    if conflict and not matched:
        raise InputError(conflict, units.path)


def _with_attributes(tag: str, attributes: dict[str, str]) -> str:
    tag = _ATTRIBUTE.sub(lambda match: "" if match[1] in attributes else match[0], tag)
    end = len(tag.rstrip("/>"))
    added = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return tag[:end].rstrip() + added + tag[end:]


def _indent(element: Element, raw: bytes, encoding: str) -> str:
    """Return the line break and spaces that stand before an element."""
    start = element.opening.start
    before = raw[max(0, start - 400) : start].decode(encoding, "ignore")
    match = re.search(r"\r?\n[ \t]*\Z", before)
    return match[0] if match else ""


def _root(element: Element) -> Element:
    return _root(element.parent) if element.parent else element
