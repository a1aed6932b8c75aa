"""XLIFF 1.2, where a `<trans-unit>` is one segment, and 2.0, where a `<unit>` has several."""

from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple

from ..util.errors import InputError
from .inline import mapped_text, plain_text
from .mapped import MappedText
from .options import Options, language_conflict
from .records import Key, Segment
from .xml_units import Element, Units


class Pair(NamedTuple):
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
    for pair in pairs(read_units(path), options):
        if (segment := pair.segment()).target.strip():
            yield options.document_name(path, segment.number), segment


def locate(
    path: Path, options: Options, wanted: Container[Key]
) -> Iterator[tuple[Key, MappedText]]:
    units = read_units(path)
    for pair in pairs(units, options):
        if pair.key in wanted and pair.target:
            yield pair.key, mapped_text(pair.target, units)


def languages(path: Path) -> tuple[str, str]:
    return next(map(_languages, read_units(path)), ("", ""))


def read_units(path: Path) -> Units:
    return Units(path, "xliff", ["trans-unit", "unit"])


def _languages(unit: Element) -> tuple[str, str]:
    if unit.name == "unit":
        return unit.inherited("srcLang"), unit.inherited("trgLang")
    return unit.inherited("source-language"), unit.inherited("target-language")


def pairs(units: Units, options: Options) -> Iterator[Pair]:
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
            yield Pair((number, part), holder, sources[0], next(iter(holder.find("target")), None))
    if conflict and not matched:
        raise InputError(conflict, units.path)
