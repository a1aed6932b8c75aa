"""XLIFF 1.2 and 2.0, with the additions of Trados, memoQ and Phrase.

A `<trans-unit>` is one segment, unless `<mrk mtype="seg">` cuts it. A `<unit>` has `<segment>`s.
"""

import re
import warnings
from collections.abc import Container, Iterator
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from ..util.errors import InputError
from ..util.files import format_suffix, read_blocks
from .inline import mapped_text, plain_text
from .mapped import MappedText
from .options import Options, base_language, language_conflict
from .records import Key, Segment
from .splicing import Patch
from .xliff_marks import read_marks, withdraw_sign_off
from .xml_units import Element, Units

_TOOL_SUFFIXES = ".sdlxliff", ".mqxliff", ".mxliff"
_TOOL_NAMESPACES = re.compile("sdl.com|MQXliff|memsource|matecat|gs4tr|smartcat", re.IGNORECASE)
_PROSE_SUFFIXES = set(
    ".doc .docx .odt .rtf .txt .md .htm .html .idml .pdf .pptx .dita .srt".split()
)
_CATALOGUE_SUFFIXES = set(
    ".arb .csv .json .po .pot .properties .resx .strings .ts .xlsx .yaml .yml".split()
)
_TARGET_LANGUAGE = re.compile(rb"""target-language\s*=\s*["']([\w-]+)""")


class Pair(NamedTuple):
    """The elements of one segment."""

    key: Key
    holder: Element
    """The `<trans-unit>` or `<segment>`."""
    source: Element
    """The `<source>`, or this segment's `<mrk>` in the `<seg-source>`."""
    target: Element | None
    """The `<target>`, or this segment's `<mrk>` in it."""
    whole_target: Element | None

    @property
    def unit(self) -> Element:
        in_unit = self.holder.name == "segment" and self.holder.parent
        return in_unit or self.holder

    @property
    def marked(self) -> list[Element]:
        """The elements whose attributes give its state."""
        elements = [self.holder, *filter(None, [self.whole_target])]
        if self.holder is not self.unit:
            elements.append(self.unit)
        own_id = self.source.attributes.get("mid")
        for definitions in self.holder.find("seg-defs"):
            for trados in definitions.find("seg"):
                # Trados writes a space in a marker's id as _x0020_.
                segment_id = trados.attributes.get("id", "").replace(" ", "_x0020_")
                if own_id in (None, segment_id):
                    elements.append(trados)
        return elements

    @property
    def locked(self) -> bool:
        return read_marks(self.marked).locked

    def segment(self) -> Segment:
        names = (self.unit.attributes.get(name) for name in ("resname", "name", "id"))
        marks = read_marks(self.marked)
        return Segment(
            plain_text(self.source),
            plain_text(self.target) if self.target else "",
            *self.key,
            line=(self.target or self.source).line,
            draft=marks.draft,
            machine_translated=marks.machine_translated,
            approved=marks.approved,
            locked=marks.locked,
            name=next(filter(None, names), ""),
        )


def read(path: Path, options: Options) -> Iterator[tuple[str, Segment]]:
    is_running_text: dict[str, bool] = {}  # The first unit of each <file> decides.
    for pair in pairs(read_units(path), options, warn=True):
        segment = pair.segment()
        if not segment.target.strip():
            continue
        original = pair.unit.inherited("original")
        if original not in is_running_text:
            is_running_text = {original: _is_running_text(pair.unit, path)}
        if is_running_text[original] and not options.in_order:
            yield f"{path.name}#{original}", segment
        else:
            yield options.document_name(path, segment.number), segment


def locate(
    path: Path, options: Options, wanted: Container[Key]
) -> Iterator[tuple[Key, MappedText]]:
    units = read_units(path)
    for pair in pairs(units, options):
        if pair.key in wanted and pair.target:
            yield pair.key, mapped_text(pair.target, units)


def mark_changed(path: Path, options: Options, changed: Container[Key]) -> Iterator[Patch]:
    """Yield the patches that withdraw the sign-off of changed segments. Refuse locked ones."""
    units = read_units(path)
    for pair in pairs(units, options):
        if pair.key in changed:
            if pair.locked:
                raise InputError(f"unit {pair.key[0]} is locked", path, pair.holder.line)
            yield from withdraw_sign_off(pair.marked, units)


def languages(path: Path, options: Options) -> list[str]:
    """Return the source language, and the target language of each `<file>`."""
    source, target = next(map(_languages, read_units(path)), ("", ""))
    targets = {base_language(target): None}
    for block in read_blocks(path):
        codes = _TARGET_LANGUAGE.findall(block.replace(b"\0", b""))
        targets |= dict.fromkeys(base_language(code.decode()) for code in codes)
    return [source, *targets]


def read_units(path: Path) -> Units:
    return Units(path, "xliff", ["trans-unit", "unit"])


def pairs(units: Units, options: Options, *, warn: bool = False) -> Iterator[Pair]:
    """Yield what may be translated, from each `<file>` that is in the right languages.

    warn: Whether to say so if another `<file>` is passed over.
    """
    conflict = None
    matched = False
    for number, unit in enumerate(units, 1):
        if problem := language_conflict(*_languages(unit), options):
            conflict = problem
            continue
        matched = True
        if unit.inherited("translate") == "no":
            continue
        for part, holder in enumerate(unit.find("segment") if unit.name == "unit" else [unit]):
            if not (sources := holder.find("source")):
                raise InputError(f"<{holder.name}> has no <source>", units.path, holder.line)
            target = next(iter(holder.find("target")), None)
            marked = _marked_segments(holder, target)
            for i, (source, own_target) in enumerate(marked or [(sources[0], target)]):
                yield Pair((number, part + i), holder, source, own_target, target)
    if conflict and not matched:
        raise InputError(conflict, units.path)
    if conflict and warn:
        warnings.warn(f"{units.path}: passed over a <file> that {conflict}", stacklevel=2)


def _languages(unit: Element) -> tuple[str, str]:
    if unit.name == "unit":
        return unit.inherited("srcLang"), unit.inherited("trgLang")
    return unit.inherited("source-language"), unit.inherited("target-language")


def _marked_segments(unit: Element, target: Element | None) -> list[tuple[Element, Element | None]]:
    """Pair the `<mrk mtype="seg">` of the two sides by their ids.

    Returns none if that would leave some of the translation out, so that the unit is read whole.
    """
    if not (sources := unit.find("seg-source")):
        return []
    source_marks = _segment_marks(sources[0])
    target_marks = _segment_marks(target) if target else {}
    in_marks = "".join(plain_text(mark) for mark in target_marks.values())
    if target and _count_letters(plain_text(target)) != _count_letters(in_marks):
        return []
    if target_marks.keys() - source_marks.keys():
        return []
    return [(mark, target_marks.get(name)) for name, mark in source_marks.items()]


def _segment_marks(side: Element) -> dict[str, Element]:
    marks = (node for node in side.descendants() if node.attributes.get("mtype") == "seg")
    return {mark.attributes.get("mid", f"#{i}"): mark for i, mark in enumerate(marks)}


def _count_letters(text: str) -> int:
    return sum(map(str.isalpha, text))


def _is_running_text(unit: Element, path: Path) -> bool:
    """Whether a translation tool cut this unit from a document, so that its order is the text's."""
    original = PureWindowsPath(unit.inherited("original"))
    if original.suffix.lower() in _CATALOGUE_SUFFIXES or original.name == "strings.xml":
        return False
    return (
        original.suffix.lower() in _PROSE_SUFFIXES
        or format_suffix(path) in _TOOL_SUFFIXES
        or bool(unit.find("seg-source"))
        or any(map(_TOOL_NAMESPACES.search, unit.root.attributes.values()))
    )
