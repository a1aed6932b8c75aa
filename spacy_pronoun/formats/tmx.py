"""Translation Memory eXchange, 1.1 to 1.4. A `<tu>` may hold any number of languages."""

from collections.abc import Container, Iterator
from itertools import islice
from pathlib import Path

from ..util.errors import InputError
from .inline import mapped_text, plain_text
from .mapped import MappedText
from .options import Options, base_language, same_language
from .records import Key, Segment
from .xml_units import Element, Units


def read(path: Path, options: Options) -> Iterator[tuple[str, Segment]]:
    for number, source, target in _pairs(Units(path, "tmx", ["tu"]), options):
        segment = Segment(plain_text(source), plain_text(target), number, line=target.line)
        if segment.target.strip():
            yield options.document_name(path, number), segment


def locate(
    path: Path, options: Options, wanted: Container[Key]
) -> Iterator[tuple[Key, MappedText]]:
    units = Units(path, "tmx", ["tu"])
    for number, _, target in _pairs(units, options):
        if (number, 0) in wanted:
            yield (number, 0), mapped_text(target, units)


def languages(path: Path) -> tuple[str, str]:
    """Return the header's source language, and the other one if the first units have only one."""
    source = ""
    codes: dict[str, None] = {}
    for element in islice(Units(path, "tmx", ["header", "tu"]), 100):
        source = source or element.attributes.get("srclang", "")
        codes |= dict.fromkeys(map(base_language, _variants(element)))
    source = base_language(source) if base_language(source) in codes else next(iter(codes), "")
    others = codes.keys() - {source}
    return source, others.pop() if len(others) == 1 else ""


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
