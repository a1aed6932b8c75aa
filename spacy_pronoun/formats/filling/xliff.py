"""Fills the empty targets of an XLIFF file, and marks them for review."""

import re
from collections.abc import Iterator, Mapping
from html import escape
from itertools import groupby
from pathlib import Path

from ..inline import as_patch
from ..options import Options
from ..records import Key, Segment
from ..splicing import Patch
from ..xliff import Pair, pairs, read_units
from ..xliff_marks import withdraw_sign_off
from ..xml_units import Element, Span, Units
from .inline import with_markup

AUTHOR = "spacy-pronoun"

_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_NAME = re.compile(r"<([^\s/>:]+:|)([^\s/>]+)")
"""A tag's namespace prefix, if it has one, and its name."""
_COMMENT = re.compile(r"<!--.*?-->|<\?.*?\?>", re.DOTALL)
_INDENT = re.compile(r"\r?\n[ \t]*\Z")
_REVIEW_1 = {"state": "needs-review-translation"}
_REVIEW_2 = {"state": "initial", "subState": f"{AUTHOR}:needs-review"}


def untranslated(path: Path, options: Options) -> Iterator[Segment]:
    segments = (pair.segment() for pair in pairs(read_units(path), options))
    return (s for s in segments if s.source.strip() and not s.target.strip() and not s.locked)


def fill(
    path: Path, options: Options, translations: Mapping[Key, str], notes: Mapping[Key, str]
) -> tuple[set[Key], list[Patch]]:
    """Return the keys that can be filled, and the patches that fill them."""
    units = read_units(path)
    filled: set[Key] = set()
    patches: list[Patch] = []
    root = None
    unit: _Unit | None = None
    for pair in pairs(units, options):
        # A unit's markup is at hand only until the next one is read, so none can be held back.
        if unit is None or unit.element is not pair.unit:
            patches += unit.patches(notes) if unit else []
            unit = _Unit(pair.unit, units)
        unit.pairs.append(pair)
        if pair.key in translations and unit.add(pair, translations[pair.key]):
            filled.add(pair.key)
            if pair.unit.name == "unit" and "trgLang" not in pair.unit.root.attributes:
                root = pair.unit.root
    patches += unit.patches(notes) if unit else []
    if root:
        before_bracket = root.opening.end - len(units.encode(">"))
        language = f' trgLang="{escape(options.target_lang)}"'
        patches.append(Patch(before_bracket, before_bracket, as_patch(language, units)))
    return filled, patches


class _Unit:
    """A `<trans-unit>` or `<unit>`, with the translations of some of its segments."""

    def __init__(self, element: Element, units: Units) -> None:
        self.element = element
        self.pairs: list[Pair] = []
        self._units = units
        self._bytes = units.encode(units.markup(Span(element.opening.start, element.closing.end)))
        self._contents: dict[Key, str] = {}
        self._withdrawals: set[Patch] = set()

    def add(self, pair: Pair, translation: str) -> bool:
        """Take a segment's translation, unless its inline elements have no sure place."""
        source = pair.source
        if source.name == "source":
            source = next(iter(pair.holder.find("seg-source")), source)
        content = with_markup(translation, source, self._units)
        if content is None:
            return False
        self._contents[pair.key] = content
        retagged = pair.holder if pair.holder.name == "segment" else pair.whole_target
        others = [element for element in pair.marked if element is not retagged]
        self._withdrawals.update(withdraw_sign_off(others, self._units))
        return True

    def patches(self, notes: Mapping[Key, str]) -> list[Patch]:
        """Return all the changes to the unit. Those at one place are in the order of their text."""
        if not self._contents:
            return []
        changes: list[Patch] = []
        for _, group in groupby(self.pairs, lambda pair: id(pair.holder)):
            segments = list(group)
            if any(pair.key in self._contents for pair in segments):
                changes += self._fill(segments)
        changes += self._notes(
            [escape(notes[key], False) for key in self._contents if key in notes]
        )
        encoded = [change._replace(text=as_patch(change.text, self._units)) for change in changes]
        return [*encoded, *self._withdrawals]

    def _fill(self, segments: list[Pair]) -> Iterator[Patch]:
        """Fill one `<target>`, which has several segments if `<mrk>`s cut it."""
        first = segments[0]
        holder, target = first.holder, first.whole_target
        review = _REVIEW_1 if holder.name == "trans-unit" else {}
        if not review:
            yield self._retag(holder, _REVIEW_2)
        if first.source.name == "source":
            content = self._contents[first.key]
        elif target and any(pair.target for pair in segments):
            yield self._retag(target, review)
            yield from self._fill_marks(segments)
            return
        else:
            content = self._all_marks(segments)
        if target:
            yield self._replace_content(target, content, review)
        else:
            source = self._last_source(holder)
            tag = _with_attributes(f"<{self._prefix(source)}target>", review)
            text = self._indent(source) + _element(tag, content)
            yield Patch(source.closing.end, source.closing.end, text)

    def _fill_marks(self, segments: list[Pair]) -> Iterator[Patch]:
        """Fill the empty `<mrk>`s of a target, and add those that it lacks beside the others."""
        present = [pair.target for pair in segments if pair.target]
        previous = None
        for pair in segments:
            if pair.key in self._contents and pair.target:
                yield self._replace_content(pair.target, self._contents[pair.key], {})
            elif pair.key in self._contents and previous:
                yield Patch(previous.closing.end, previous.closing.end, f" {self._mark(pair)}")
            elif pair.key in self._contents:
                start = present[0].opening.start
                yield Patch(start, start, f"{self._mark(pair)} ")
            previous = pair.target or previous

    def _all_marks(self, segments: list[Pair]) -> str:
        """Return the `<seg-source>`'s content, with each `<mrk>` translated or empty."""
        whole = self._last_source(segments[0].holder)
        content, done = "", whole.opening.end
        for pair in segments:
            content += self._markup(done, pair.source.opening.start) + self._mark(pair)
            done = pair.source.closing.end
        return content + self._markup(done, whole.closing.start)

    def _mark(self, pair: Pair) -> str:
        return _element(self._tag(pair.source), self._contents.get(pair.key, ""))

    def _notes(self, texts: list[str]) -> Iterator[Patch]:
        """Add notes where the schema has them: after the target, or in XLIFF 2 before the text."""
        if not texts:
            return
        unit, prefix = self.element, self._prefix(self.element)
        if unit.name == "trans-unit":
            last = next(iter(unit.find("target")), self._last_source(unit))
            tag = f'<{prefix}note from="{AUTHOR}">'
            lines = (self._indent(last) + _element(tag, text) for text in texts)
            yield Patch(last.closing.end, last.closing.end, "".join(lines))
            return
        notes = "".join(_element(f'<{prefix}note category="{AUTHOR}">', text) for text in texts)
        if existing := unit.find("notes"):
            held = self._markup(existing[0].opening.end, existing[0].closing.start)
            whole = _element(self._tag(existing[0]), held + notes)
            yield Patch(existing[0].opening.start, existing[0].closing.end, whole)
        else:
            parts = unit.find("originalData") + unit.find("ignorable") + unit.find("segment")
            first = min(parts, key=lambda part: part.opening.start)
            text = _element(f"<{prefix}notes>", notes) + self._indent(first)
            yield Patch(first.opening.start, first.opening.start, text)

    def _replace_content(self, element: Element, content: str, attributes: dict[str, str]) -> Patch:
        """Fill an element that has no text. Its comments stay."""
        comments = _COMMENT.findall(self._markup(element.opening.end, element.closing.start))
        tag = _with_attributes(self._tag(element), attributes)
        text = _element(tag, "".join(comments) + content)
        return Patch(element.opening.start, element.closing.end, text)

    def _retag(self, element: Element, attributes: dict[str, str]) -> Patch:
        tag = _with_attributes(self._tag(element), attributes)
        return Patch(element.opening.start, element.opening.end, tag)

    def _markup(self, start: int, end: int) -> str:
        offset = self.element.opening.start
        return self._bytes[start - offset : end - offset].decode(self._units.encoding)

    def _tag(self, element: Element) -> str:
        return self._markup(element.opening.start, element.opening.end)

    def _prefix(self, element: Element) -> str:
        return _NAME.findall(self._tag(element))[0][0]

    def _indent(self, element: Element) -> str:
        """Return the line break and spaces that stand before an element."""
        indent = _INDENT.search(self._markup(self.element.opening.start, element.opening.start))
        return indent[0] if indent else ""

    @staticmethod
    def _last_source(holder: Element) -> Element:
        return (holder.find("seg-source") or holder.find("source"))[0]


def _element(tag: str, content: str) -> str:
    """Return an element with this opening tag, which may have been one that closes itself."""
    name = "".join(_NAME.findall(tag)[0])
    return f"{tag.rstrip('/>').rstrip()}>{content}</{name}>"


def _with_attributes(tag: str, attributes: dict[str, str]) -> str:
    tag = _ATTRIBUTE.sub(lambda match: "" if match[1] in attributes else match[0], tag)
    end = len(tag.rstrip("/>"))
    added = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return tag[:end].rstrip() + added + tag[end:]
