"""Marks what a translation must copy, so that later steps need not know any markup.

`formats.markup` finds placeholders, code and tags, and it needs a whole segment to do so. Here each
of its finds is put between two noncharacters. From then on it is one token wherever it is moved.
Two things have no fixed place in a translation: the mark of a keyboard shortcut, and a line break
that only wraps a sentence. They are taken out, and put back at the end.
"""

import re
import unicodedata
from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache

from ...formats.markup import Kind, Markup, find_markup
from ...formats.markup.patterns import MENU_PATH
from ...formats.records import NUMBER_PLACEHOLDER

WORD_START = "\ufdd2"
"""Opens a placeholder or a piece of code, which is spaced like a word."""
TAG_START = "\ufdd3"
"""Opens a tag, an entity or a break, which keeps the white space that it had."""
END = "\ufdd4"

MARKED_WORD = f"{WORD_START}[^{END}]*{END}"
MARKED_TAG = f"{TAG_START}[^{END}]*{END}"
MARKED = re.compile(f"{MARKED_WORD}|{MARKED_TAG}")
MENU_SLASH = f"{TAG_START}/{END}"
"""Parts the labels of a menu path, each of which is translated on its own."""

WRAPPED_LINE = 40
"""A line of this many characters that ends in a word was broken only because it was full."""

_NO_MARKS = dict.fromkeys(map(ord, WORD_START + TAG_START + END))
_LAYOUT = re.compile(r"\s{2,}|[\t-\r]")
_STOPS = ".!?。！？"


@dataclass(frozen=True, slots=True)
class Marked:
    """A segment's marked text, and what was taken out of it."""

    text: str
    accelerator: str = ""
    """The shortcut's mark and its letter, such as `&O`."""
    wraps: tuple[tuple[float, str], ...] = ()
    """Each break that wrapped a sentence: the share of the text before it, and its white space."""
    has_branches: bool = False
    """Whether it is an ICU message, of which only one branch is left to translate."""

    def finish(self, translation: str) -> str:
        """Return a marked translation of this text as a user should get it.

        >>> mark("_Save %s").finish("Enregistrer sous")
        'Enregistrer _sous'
        """
        if self.wraps:
            translation = _wrap(translation, self.wraps)
        if self.accelerator:
            translation = _add_accelerator(translation, *self.accelerator)
        return unmark(translation)


def mark(raw: str, source: Marked | None = None, words: Container[str] = ()) -> Marked:
    """Mark a segment.

    raw: The segment as its file holds it.
    source: The text that it translates, if it is a translation. That shows which accelerator to
        look for, and which of the words that look like code really are.
    words: Known words in lower case, which show that `chil_dren` is not a name in snake case.
    RETURNS: The text without outer white space, with what it takes to finish a translation.
    """
    raw = unmark(raw).strip()
    accelerator = ""
    if source and source.accelerator:
        raw = _remove_accelerator(raw, source.accelerator[0])
    markup = [_as_accelerator(raw, piece, words) or piece for piece in find_markup(raw)]
    accelerators = [piece for piece in markup if piece.kind == Kind.ACCELERATOR]
    parts = []
    wraps: list[tuple[float, str]] = []
    done = 0
    for piece in markup:
        written = raw[piece.start : piece.end]
        if accelerators == [piece]:
            accelerator = _read_accelerator(raw, piece)
            parts.append(_mark_layout(raw, done, piece.start, wraps))
        elif opener := _opener(piece, written, source):
            parts += _mark_layout(raw, done, piece.start, wraps), opener, written, END
        else:
            continue
        done = piece.end
    parts.append(_mark_layout(raw, done, len(raw), wraps))
    text = "".join(parts)
    if source.text.startswith(MENU_SLASH) if source else MENU_PATH.match(raw):
        text = re.sub(f"({MARKED.pattern})|/", lambda match: match[1] or MENU_SLASH, text)
    has_branches = any(piece.kind == Kind.CHOICE for piece in markup)
    return Marked(text, accelerator, tuple(wraps), has_branches)


def unmark(text: str) -> str:
    """Return the text without the marks."""
    return (
        text.translate(_NO_MARKS)
        if END in text or WORD_START in text or TAG_START in text
        else text
    )


@lru_cache(maxsize=1 << 12)
def is_number(placeholder: str) -> bool:
    """Does this marked placeholder stand for a number?"""
    return any(piece.text == NUMBER_PLACEHOLDER for piece in find_markup(unmark(placeholder)))


def outside_marks(text: str) -> str:
    """Return the text with everything that is marked blanked out, at the same offsets."""
    return MARKED.sub(lambda match: END * len(match[0]), text)


def _opener(piece: Markup, written: str, source: Marked | None) -> str | None:
    """Return the mark that opens a piece of markup, or None if it may be treated as text."""
    match piece.kind:
        case Kind.PLACEHOLDER:
            return WORD_START
        case Kind.CODE:
            return WORD_START if source is None or written in source.text else None
        case Kind.ACCELERATOR:
            return None
        case Kind.CHARACTER if piece.text in ("", "'") and not written.startswith("&"):
            return None  # Languages differ in how many apostrophes they need.
    return TAG_START


def _mark_layout(raw: str, start: int, end: int, wraps: list[tuple[float, str]]) -> str:
    """Return a stretch of text with its breaks, tabs and indents marked. Add to the wraps."""

    def replace(match: re.Match[str]) -> str:
        space, first, after = match[0], start + match.start(), start + match.end()
        if space.count("\n") == 1 and _only_wraps(raw, first, after):
            wraps.append((first / len(raw), space))
            return " "
        if len(space) == 2 and "\n" not in space and "\t" not in space:
            return " "
        return TAG_START + space + END

    return _LAYOUT.sub(replace, raw[start:end])


def _only_wraps(raw: str, first: int, after: int) -> bool:
    """Does the sentence go on after the line break at `raw[first:after]`?"""
    last, following = raw[first - 1], raw[after]
    if last in _STOPS + ":" or not following.isalnum():
        return False
    line_length = first - raw.rfind("\n", 0, first)
    return following.islower() or (line_length > WRAPPED_LINE and last.isalpha())


def _wrap(text: str, wraps: tuple[tuple[float, str], ...]) -> str:
    """Break the lines at the spaces that are nearest to where the source was broken."""
    characters = list(text)
    # A space before a mark, such as the French colon, is no place for a break.
    spaces = [space.start() for space in re.finditer(rf" (?=[\w{END}])", outside_marks(text))]
    for share, white_space in wraps:
        wanted = round(share * len(text))
        if spaces:
            place = min(spaces, key=lambda space: abs(space - wanted))
            spaces.remove(place)
            characters[place] = white_space
        else:
            place = min(wanted, len(text) - 1) if _is_unspaced(text) else len(text) - 1
            characters[place] += white_space if place < len(text) - 1 else ""
    return "".join(characters)


def _is_unspaced(text: str) -> bool:
    """May this text be broken anywhere, as Chinese may?"""
    return all(unicodedata.east_asian_width(character) in "WF" for character in text)


def _as_accelerator(raw: str, piece: Markup, words: Container[str]) -> Markup | None:
    """Return the underscore of a piece of code that is a known word, cut into no known words."""
    if piece.kind != Kind.CODE or raw.count("_") != 1:
        return None
    before, _, after = raw[piece.start : piece.end].lower().partition("_")
    if not after or before + after not in words or (before in words and after in words):
        return None
    place = raw.index("_")
    return Markup(place, place + 1, Kind.ACCELERATOR)


def _read_accelerator(raw: str, piece: Markup) -> str:
    written = raw[piece.start : piece.end].strip(" ()")
    return written if len(written) == 2 else raw[piece.start : piece.end + 1]


def _remove_accelerator(raw: str, sign: str) -> str:
    """Take out a translation's accelerator. On its own, `enre_gistrer` would be read as a name."""
    sign = re.escape(sign)
    found = list(re.finditer(rf" ?\({sign}\w\)|{sign}(?=[^\W_])(?!\w+;)", raw))
    return raw[: found[0].start()] + raw[found[0].end() :] if len(found) == 1 else raw


def _add_accelerator(text: str, sign: str, letter: str) -> str:
    """Keep the source's key if the translation has its letter, at the start of a word if possible.

    Else take the first plain letter. Text in another script gets the key in brackets.
    """
    words = outside_marks(text)
    for pattern in rf"\b{re.escape(letter)}", re.escape(letter), r"(?a:[a-z])":
        if match := re.search(pattern, words, re.IGNORECASE):
            return text[: match.start()] + sign + text[match.start() :]
    first = re.search(r"[^\W\d_]", words)
    if first and not _is_unspaced(first[0]):
        return text[: first.start()] + sign + text[first.start() :]
    end = len(text.rstrip(".…:： "))
    return f"{text[:end]}({sign}{letter.upper()}){text[end:]}"
