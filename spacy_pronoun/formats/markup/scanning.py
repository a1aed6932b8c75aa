"""Finds the markup in a text and says what each piece reads as."""

import html
import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from ..records import NAME_PLACEHOLDER, NUMBER_PLACEHOLDER, PLACEHOLDER
from . import patterns

MAX_NESTING = 8
"""Emphasis, links and ICU messages are read this many levels deep. Deeper ones stay text."""
_SHORTEST_NAME_PART = 3


class Kind(StrEnum):
    """What a piece of markup is for."""

    FORMATTING = "formatting"
    """A tag, an emphasis mark or a link's brackets and target. It reads as nothing."""
    ACCELERATOR = "accelerator"
    """The mark of a keyboard shortcut, as in `&Open` or `(&O)`. It reads as nothing."""
    PLACEHOLDER = "placeholder"
    """Something that software fills in. It reads as one token."""
    CODE = "code"
    """An identifier, path, address or option. It reads as one token."""
    LINE_BREAK = "line break"
    """A coded line break or tab, or the tag of a block. It reads as a space."""
    CHARACTER = "character"
    """An entity or escape, which reads as its character, or an invisible character."""
    CHOICE = "choice"
    """The frame of an ICU message, with the branches that are not read. It reads as nothing."""


class Markup(NamedTuple):
    """A piece of markup, `raw[start:end]`, and the `text` that it reads as."""

    start: int
    end: int
    kind: Kind
    text: str = ""


class Scope(NamedTuple):
    """A stretch of text to scan, and what encloses it."""

    start: int
    end: int
    depth: int = 0
    in_plural: bool = False
    """Whether `#` stands for a number here."""

    def inside(self, start: int, end: int) -> "Scope":
        return Scope(start, end, self.depth + 1, self.in_plural)


class Choice(NamedTuple):
    """An ICU plural or select message, and its branches that were not read, by name."""

    start: int
    end: int
    unread: list[tuple[str, Scope]]


class Scanner:
    """Scans one text, and collects the ICU messages that it meets in `choices`.

    An ICU message is read through the branch that holds the offset `through`, or else `other`.
    """

    def __init__(self, text: str, through: int = -1) -> None:
        self.text = text
        self.through = through
        self.choices: list[Choice] = []

    def scan(self, scope: Scope) -> Iterator[Markup]:
        """Yield the markup in a stretch, in order and without overlaps."""
        done = scope.start
        while match := patterns.MARKUP.search(self.text, done, scope.end):
            yield from self._number_signs(done, match.start(), scope)
            # A match that turns out to be text may still hold markup after its first character.
            done = match.start() + 1
            for piece in self._pieces(match, scope):
                yield piece
                done = piece.end
        yield from self._number_signs(done, scope.end, scope)

    def _number_signs(self, start: int, end: int, scope: Scope) -> Iterator[Markup]:
        if scope.in_plural:
            for i in range(start, end):
                if self.text[i] == "#":
                    yield Markup(i, i + 1, Kind.PLACEHOLDER, NUMBER_PLACEHOLDER)

    def _pieces(self, match: re.Match[str], scope: Scope) -> Iterator[Markup]:
        rule = match.lastgroup
        if rule == "message":
            yield from self._message(match, scope)
        elif rule == "underscored":
            yield from self._underscored(match)
        elif rule in ("emphasis", "link", "rest_link") or (rule == "role" and _is_prose(match)):
            if scope.depth < MAX_NESTING:
                start, end = match.span(f"{rule}_text")
                yield Markup(match.start(), start, Kind.FORMATTING)
                yield from self.scan(scope.inside(start, end))
                yield Markup(end, match.end(), Kind.FORMATTING)
        elif reading := self._reading(match):
            yield Markup(*match.span(), *reading)

    def _reading(self, match: re.Match[str]) -> tuple[Kind, str] | None:
        """Return the kind and text of a match that is a single piece, or None if it is text."""
        found = match[0]
        match match.lastgroup:
            case "invisible":
                return Kind.CHARACTER, ""
            case "typed":
                return Kind.PLACEHOLDER, found
            case "entity":
                return _entity(found)
            case "escape":
                return Kind.CHARACTER, _unescape(found)
            case "coded_break":
                return Kind.LINE_BREAK, " "
            case "bare_formatting":
                return Kind.FORMATTING, ""
            case "tag":
                return self._tag(match["tag_name"], found) or (Kind.PLACEHOLDER, PLACEHOLDER)
            case "square_tag":
                return self._tag(match["square_tag_name"], found)
            case "placeholder":
                return Kind.PLACEHOLDER, NUMBER_PLACEHOLDER if _is_number(found) else PLACEHOLDER
            case "accelerator" | "added_accelerator":
                return Kind.ACCELERATOR, ""
        return Kind.CODE, NAME_PLACEHOLDER

    def _tag(self, name: str, tag: str) -> tuple[Kind, str] | None:
        if name.lower() in patterns.BREAK_TAGS or 'ctype="lb"' in tag:
            return Kind.LINE_BREAK, " "
        is_paired = name in self._closed_tags and not tag.endswith("/>")
        if is_paired or name.lower() in patterns.STYLE_TAGS:
            return Kind.FORMATTING, ""
        return None

    def _underscored(self, match: re.Match[str]) -> Iterator[Markup]:
        """Tell an accelerator's underscore from a name in snake case."""
        before, _, after = match[0].partition("_")
        letters = before + after
        mark = match.start() + len(before)
        if not letters.strip("_"):
            return
        is_constant = before.isupper() and after.isupper() and len(letters) > _SHORTEST_NAME_PART
        if not letters.isalpha() or is_constant:
            is_name = True
        elif not letters.isascii() or letters.istitle() or not after:
            is_name = False
        else:
            # A label has one accelerator, and it seldom cuts a word into two that look like words.
            short = min(before, after, key=len)
            looks_whole = len(short) >= _SHORTEST_NAME_PART or short in patterns.SHORT_NAME_PARTS
            is_name = looks_whole or self._underscores > 1
        if is_name:
            yield Markup(*match.span(), Kind.CODE, NAME_PLACEHOLDER)
        else:
            # An underscore at the end of a word makes it a reST link.
            yield Markup(mark, mark + 1, Kind.ACCELERATOR if after else Kind.FORMATTING)

    def _message(self, match: re.Match[str], scope: Scope) -> Iterator[Markup]:
        """Read an ICU message through one branch. One that is malformed stays text."""
        closing = self._closing_braces.get(match.start(), scope.end)
        if closing >= scope.end or scope.depth >= MAX_NESTING:
            return
        in_plural = scope.in_plural or match["message_type"] != "select"
        branches = []
        done = match.end()
        while name := patterns.BRANCH_NAME.match(self.text, done, closing):
            end = self._closing_braces[name.end()]
            branches.append((name[1], Scope(name.end() + 1, end, scope.depth + 1, in_plural)))
            done = end + 1
        if not branches:
            return
        asked_for = [branch for _, branch in branches if branch.start <= self.through <= branch.end]
        read = asked_for[0] if asked_for else dict(branches).get("other", branches[-1][1])
        unread = [(name, branch) for name, branch in branches if branch != read]
        self.choices.append(Choice(match.start(), closing + 1, unread))
        yield Markup(match.start(), read.start, Kind.CHOICE)
        yield from self.scan(read)
        yield Markup(read.end, closing + 1, Kind.CHOICE)

    @cached_property
    def _closed_tags(self) -> set[str]:
        return set(patterns.CLOSING_TAG.findall(self.text))

    @cached_property
    def _underscores(self) -> int:
        return self.text.count("_")

    @cached_property
    def _closing_braces(self) -> dict[int, int]:
        """Where the brace that opens at each offset is closed."""
        closing = {}
        open_braces = []
        for brace in re.finditer("[{}]", self.text):
            if brace[0] == "{":
                open_braces.append(brace.start())
            elif open_braces:
                closing[open_braces.pop()] = brace.start()
        return closing


def _is_prose(role: re.Match[str]) -> bool:
    return role["role_name"] in patterns.PROSE_ROLES or role["role_target"] is not None


def _is_number(placeholder: str) -> bool:
    if patterns.NUMBER_FORMAT.fullmatch(placeholder):
        return True
    name = placeholder.partition(")")[0]
    parts = [part.lower() for part in patterns.NAME_PART.findall(name)]
    return not patterns.NUMBER_NAMES.isdisjoint(parts[:1] + parts[-1:])


def _entity(entity: str) -> tuple[Kind, str]:
    """Decode an entity. One that HTML does not define, such as `&brandName;`, is filled in."""
    text = html.unescape(entity)
    if len(text) > 1 and text.endswith(";"):
        return Kind.PLACEHOLDER, PLACEHOLDER
    return Kind.CHARACTER, text.strip(patterns.INVISIBLE)


def _unescape(escape: str) -> str:
    if escape.startswith("\\u"):
        return html.unescape(f"&#x{escape[2:]};").strip(patterns.INVISIBLE)
    return escape[-1]
