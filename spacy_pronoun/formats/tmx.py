"""Translation Memory eXchange, 1.1 to 1.4. A `<tu>` may hold any number of languages."""

from collections.abc import Container, Iterator
from itertools import islice
from pathlib import Path

from ..util.errors import InputError
from .inline import as_patch, mapped_text, plain_text
from .mapped import MappedText
from .options import Options, base_language, same_language
from .records import Key, Segment
from .splicing import Patch
from .xml_units import Element, Units

_SAMPLE = 100
"""The languages of so many first units are taken for the file's."""

# TMX itself has no states. These are the conventions of Trados, which other tools follow.
_LEVEL = "x-ConfirmationLevel"
_DRAFT_LEVELS = "Draft", "Rejected"
_APPROVED_LEVELS = "Approved"
_MACHINE_AUTHOR = "MT!"


def read(path: Path, options: Options) -> Iterator[tuple[str, Segment]]:
    for number, source, target in _pairs(Units(path, "tmx", ["tu"]), options):
        level = "".join(prop.text for prop in _properties(target, _LEVEL))
        segment = Segment(
            plain_text(source),
            plain_text(target),
            number,
            line=target.line,
            draft=level.startswith(_DRAFT_LEVELS),
            machine_translated=_is_by_machine(target),
            approved=level.startswith(_APPROVED_LEVELS),
        )
        if segment.target.strip():
            yield options.document_name(path, number), segment


def locate(
    path: Path, options: Options, wanted: Container[Key]
) -> Iterator[tuple[Key, MappedText]]:
    units = Units(path, "tmx", ["tu"])
    for number, _, target in _pairs(units, options):
        if (number, 0) in wanted:
            yield (number, 0), mapped_text(target, units)


def sources(path: Path, options: Options) -> Iterator[Segment]:
    for number, unit in enumerate(Units(path, "tmx", ["tu"]), 1):
        source = _choose(_variants(unit), options.source_lang)
        yield Segment(plain_text(source) if source else "", "", number, line=unit.line)


def mark_changed(path: Path, options: Options, changed: Container[Key]) -> Iterator[Patch]:
    """Yield the patches that withdraw the sign-off of changed units."""
    units = Units(path, "tmx", ["tu"])
    for number, _, target in _pairs(units, options):
        for prop in _properties(target, _LEVEL) if (number, 0) in changed else ():
            if prop.text.startswith(_APPROVED_LEVELS):
                yield Patch(prop.opening.end, prop.closing.start, as_patch("Draft", units))


def languages(path: Path, options: Options) -> list[str]:
    """Return the header's source language, and then the others that the first units have."""
    source = ""
    codes: dict[str, None] = {}
    for element in islice(Units(path, "tmx", ["header", "tu"]), _SAMPLE):
        source = source or element.attributes.get("srclang", "")
        codes |= dict.fromkeys(map(base_language, _variants(element)))
    source = base_language(source)
    if source not in codes:
        source = next(iter(codes), "")
    others = [code for code in codes if code != source]
    return [source, *others] if others else [source, ""]


def _properties(seg: Element, kind: str) -> list[Element]:
    """Return the properties of one type that a segment's unit has."""
    assert seg.parent and seg.parent.parent
    return [prop for prop in seg.parent.parent.find("prop") if prop.attributes.get("type") == kind]


def _is_by_machine(seg: Element) -> bool:
    author = seg.inherited("changeid") or seg.inherited("creationid")
    origins = (prop.text.lower() for prop in _properties(seg, "x-Origin"))
    return author == _MACHINE_AUTHOR or any(origin in ("mt", "nmt") for origin in origins)


def _pairs(units: Units, options: Options) -> Iterator[tuple[int, Element, Element]]:
    codes: set[str] = set()
    paired = False
    for number, unit in enumerate(units, 1):
        variants = _variants(unit)
        source = _choose(variants, options.source_lang)
        target = _choose(variants, options.target_lang)
        if source and target:
            paired = True
            yield number, source, target
        elif not paired:
            codes.update(variants)
    if codes and not paired:
        raise InputError(
            f"no unit has both {options.source_lang} and {options.target_lang}; its languages are "
            f"{', '.join(sorted(codes)[:30])} (see --source-lang and --target-lang)",
            units.path,
        )


def _variants(unit: Element) -> dict[str, Element]:
    """Return each language's `<seg>`."""
    return {
        variant.attributes.get("xml:lang") or variant.attributes.get("lang", "unnamed"): seg
        for variant in unit.find("tuv")
        for seg in variant.find("seg")
    }


def _choose(variants: dict[str, Element], language: str) -> Element | None:
    """Prefer the very code that was asked for, so that fr-CA can be told from fr-FR."""
    codes = [code for code in variants if same_language(code, language)]
    exact = [code for code in codes if code.lower() == language.lower().replace("_", "-")]
    return variants[(exact or codes)[0]] if codes else None
