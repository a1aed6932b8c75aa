"""Fills the empty targets of an XLIFF file, and marks them for review."""

import re
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path

from ...util.files import read_blocks
from ..inline import as_patch
from ..options import Options
from ..records import Key, Segment
from ..splicing import Patch
from ..xliff import pairs, read_units
from ..xml_units import Element, Span
from .inline import with_markup

_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_NAME = re.compile(r"<([^\s/>]+)")
_REVIEW_1 = {"state": "needs-review-translation"}
_REVIEW_2 = {"state": "initial", "subState": "spacy-pronoun:needs-review"}


def untranslated(path: Path, options: Options) -> Iterator[Segment]:
    segments = (pair.segment() for pair in pairs(read_units(path), options))
    return (s for s in segments if s.source.strip() and not s.target.strip())


def fill(
    path: Path, options: Options, translations: Mapping[Key, str]
) -> Iterator[tuple[Key, list[Patch]]]:
    raw = b"".join(read_blocks(path))
    units = read_units(path)

    def retag(tag: Span, attributes: dict[str, str]) -> Patch:
        text = _with_attributes(raw[tag.start : tag.end].decode(units.encoding), attributes)
        return Patch(tag.start, tag.end, text)

    for pair in pairs(units, options):
        key, holder, source, target = pair.key, pair.holder, pair.source, pair.target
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
