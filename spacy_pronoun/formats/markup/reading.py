"""From a segment with markup to its plain text, and from edits of that text back again."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import methodcaller
from typing import NamedTuple

from ..mapped import MappedText
from ..records import Edit
from .patterns import MAY_HAVE_MARKUP
from .scanning import Choice, Kind, Markup, Scanner, Scope

_MOST_ACCENTS = 30
"""No letter carries more, and composing a longer run would take quadratic time."""
_ESCAPED_APOSTROPHES = ("\\'", "''")
_TEXTS_KEPT = 2048
_LONGEST_KEPT = 5000
"""`plain_text` remembers so many segments, of up to so many characters."""


@dataclass(slots=True)
class PlainText(MappedText):
    """The `text` of a segment without its markup. Its places are offsets in `raw`."""

    raw: str = ""
    choices: list[Choice] = field(default_factory=list)
    """The ICU messages that were read through, at their offsets in the composed text."""

    def raw_span(self, start: int, end: int) -> tuple[int, int]:
        """Return where `text[start:end]` stands in the raw text.

        >>> read_markup("<b>It</b> broke").raw_span(0, 2)
        (3, 5)
        """
        if start < end:
            return self.place(start)[0], self.place(min(end, len(self.text)) - 1)[1]
        point = self.place(start - 1)[1] if start else 0
        return point, point


class Branch(NamedTuple):
    """A branch of an ICU message, such as `one`. It stands at `raw[start:end]`."""

    name: str
    start: int
    end: int
    plain: PlainText
    """The branch's own text. `raw_edits` takes its edits to the whole raw segment."""


def read_markup(raw: str, through: Branch | None = None) -> PlainText:
    """Read a segment as its user will see it. Any text can be read, in linear time.

    Formatting is dropped, entities are decoded and accents are composed. A placeholder or a piece
    of code becomes one character with spaces round it: `NUMBER_PLACEHOLDER`, `NAME_PLACEHOLDER`
    or `PLACEHOLDER`. An ICU plural or select message is read through its `other` branch.

    raw: The segment as its file holds it.
    through: A branch from `other_branches`, to read in place of `other`.
    RETURNS: The plain text, with a map back to `raw`.

    >>> read_markup("&Open the *first* <b>caf&eacute;</b>").text
    'Open the first café'
    >>> read_markup("%d files").text
    '\\ufdd0 files'
    """
    text, offsets = _compose(raw)
    if text is raw and not MAY_HAVE_MARKUP.search(raw):
        plain = PlainText(raw=raw)
        plain.add(raw, 0)
        return plain
    scanner = Scanner(text, bisect_left(offsets, through.start) if through else -1)
    return _read(raw, offsets, scanner, Scope(0, len(text)))


def plain_text(raw: str) -> str:
    """Return the text of `read_markup`, for callers that need no map back.

    Several steps of a check read the same segments in turn, so the latest ones are remembered.

    raw: The segment as its file holds it.
    RETURNS: Its plain text.

    >>> plain_text("<b>It</b> broke")
    'It broke'
    """
    return _remembered_text(raw) if len(raw) <= _LONGEST_KEPT else read_markup(raw).text


@lru_cache(maxsize=_TEXTS_KEPT)
def _remembered_text(raw: str) -> str:
    return read_markup(raw).text


def find_markup(raw: str) -> Iterator[Markup]:
    """Yield the markup that `read_markup` reads, in order and without overlaps.

    raw: The segment as its file holds it.
    YIELDS: Each piece's start and end in `raw`, its kind, and the text that it reads as.

    >>> [(piece.start, piece.end, piece.kind.value) for piece in find_markup("_Save %s")]
    [(0, 1, 'accelerator'), (6, 8, 'placeholder')]
    """
    text, offsets = _compose(raw)
    if MAY_HAVE_MARKUP.search(text):
        for start, end, kind, reading in Scanner(text).scan(Scope(0, len(text))):
            yield Markup(offsets[start], offsets[end], kind, reading)


def raw_edits(edit: Edit, plain: PlainText) -> list[Edit]:
    """Turn an edit of the plain text into edits of the raw text that leave all markup in place.

    Only the branch that was read is edited, so ask `other_branches` whether there are more.

    edit: An edit of `plain.text`.
    plain: What `read_markup` returned, or a branch's text.
    RETURNS: One edit, or several if it spans markup.

    >>> raw_edits(Edit(0, 2, "It", "She"), read_markup("<b>It</b> left"))
    [Edit(start=3, end=5, old='It', new='She')]
    """
    if not plain.runs:
        raise ValueError("an empty text has no place for an edit")
    if edit.old:
        start, end = plain.raw_span(edit.start, edit.end)
        if plain.raw[start:end] == edit.old:
            return [Edit(start, end, edit.old, plain.escape(edit.new))]
    return [Edit(start, end, plain.raw[start:end], new) for start, end, new in plain.patches(edit)]


def other_branches(edit: Edit, plain: PlainText) -> list[Branch]:
    """Return the unread branches of every ICU message that an edit falls in or touches.

    A repair must change each of them too, or be refused.

    edit: An edit of `plain.text`.
    plain: What `read_markup` returned.
    RETURNS: The branches, with those nested in them. It is empty for most text.

    >>> plain = read_markup("It is {state, select, a {locked} other {open}}.")
    >>> [(b.name, b.plain.text) for b in other_branches(Edit(6, 10, "open", "shut"), plain)]
    [('a', 'locked')]
    """
    if not plain.choices:
        return []
    start, end = plain.raw_span(edit.start, edit.end)
    text, offsets = _compose(plain.raw)
    pending = [c for c in plain.choices if offsets[c.start] <= end and start <= offsets[c.end]]
    branches = []
    scanner = Scanner(text)
    while pending:
        for name, scope in pending.pop().unread:
            own = _read(plain.raw, offsets, scanner, scope)
            branches.append(Branch(name, offsets[scope.start], offsets[scope.end], own))
            pending += own.choices
    return sorted(branches, key=lambda branch: branch.start)


def _read(raw: str, offsets: Sequence[int], scanner: Scanner, scope: Scope) -> PlainText:
    """Read a stretch of the composed text, whose characters stand at `offsets` in the raw one."""
    text = scanner.text
    plain = PlainText(raw=raw)
    plain.choices = scanner.choices = []
    needs_space = False

    def add(words: str, start: int, end: int) -> None:
        nonlocal needs_space
        if needs_space and not words[0].isspace():
            add_space(start, start)
        needs_space = False
        plain.add(words, offsets[start], offsets[end])

    def add_space(start: int, end: int) -> None:
        if plain.runs and not plain.runs[-1].text[-1].isspace():
            plain.add(" ", offsets[start], offsets[end])

    def add_text(start: int, end: int) -> None:
        if text is not raw:
            for i in range(start, end):
                add(text[i], i, i + 1)
        elif start < end:
            add(text[start:end], start, end)

    done = scope.start
    for start, end, kind, reading in scanner.scan(scope):
        add_text(done, start)
        done = end
        if kind in (Kind.PLACEHOLDER, Kind.CODE):
            add_space(start, start)
            add(reading, start, end)
            needs_space = True
        elif kind == Kind.LINE_BREAK:
            if text[end : end + 1].strip():
                add_space(start, end)
        else:
            for character in reading:
                add(character, start, end)
            if (spelling := text[start:end]) in _ESCAPED_APOSTROPHES:
                # A new apostrophe is spelled as the segment spells its others.
                plain.escape = methodcaller("replace", "'", spelling)
    add_text(done, scope.end)
    return plain


def _compose(raw: str) -> tuple[str, Sequence[int]]:
    """Return the text with composed accents, and each character's offset in `raw`, then its end."""
    if unicodedata.is_normalized("NFC", raw):
        return raw, range(len(raw) + 1)
    letters = []
    offsets = []
    start = 0
    for end in range(1, len(raw) + 1):
        has_accent = end < len(raw) and unicodedata.category(raw[end]).startswith("M")
        if not has_accent or end - start > _MOST_ACCENTS:
            letter = unicodedata.normalize("NFC", raw[start:end])
            letters.append(letter)
            # An accent that cannot be composed has no place of its own, but goes with its letter.
            offsets += [start] + [end] * (len(letter) - 1)
            start = end
    return "".join(letters), [*offsets, len(raw)]
