"""The entries of a gettext PO file, with the place of every string. polib gives no places."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..util.errors import InputError
from ..util.files import read_placed_lines
from .mapped import MappedText

MAX_ENTRY = 2_000_000
"""Characters in one entry, with its comments."""

_LINE = re.compile(
    r'\s*+(msgctxt|msgid_plural|msgid|msgstr(?:\[\d{1,2}\])?)?\s*+"((?:[^"\\]++|\\.)*+)"\s*'
)
_DOMAIN = re.compile(r'domain\s*"[^"]*"')
_ESCAPE = re.compile(
    r"(?:\\[23][0-7]{2}|\\x[89a-fA-F][0-9a-fA-F])+|\\[0-7]{1,3}|\\x[0-9a-fA-F]{2}|\\."
)
_CONTROLS = dict(zip("ntrabfv", "\n\t\r\a\b\f\v", strict=True))
_ESCAPED = str.maketrans(
    {"\\": "\\\\", '"': '\\"'} | {char: f"\\{letter}" for letter, char in _CONTROLS.items()}
)


@dataclass(slots=True)
class String:
    """A keyword's value, which may be written over several lines."""

    line: int
    end: int
    """The offset of its last quotation mark."""
    value: MappedText


@dataclass(slots=True)
class Entry:
    comments: list[tuple[int, str]] = field(default_factory=list)
    """The offset and text of each comment line."""
    start: int = 0
    """The offset of the first line after the comments."""
    strings: dict[str, String] = field(default_factory=dict)

    @property
    def translations(self) -> list[String]:
        return [string for name, string in self.strings.items() if name.startswith("msgstr")]

    @property
    def is_header(self) -> bool:
        return not self.strings["msgid"].value.runs and "msgctxt" not in self.strings

    @property
    def fuzzy(self) -> bool:
        return self.has_flag("fuzzy")

    def has_flag(self, flag: str) -> bool:
        return any(text.lstrip().startswith("#,") and flag in text for _, text in self.comments)


def escape(text: str) -> str:
    return text.translate(_ESCAPED)


def read_entries(path: Path, encoding: str | None) -> Iterator[Entry]:
    """Yield the entries, the header among them. Obsolete ones are passed over."""
    entry = Entry()
    string = None
    complete = has_text = False
    number = size = 0
    for number, (offset, line) in enumerate(read_placed_lines(path, encoding), 1):
        # A domain only says into which compiled catalogue the entries after it go.
        if not (stripped := line.strip()) or _DOMAIN.fullmatch(stripped):
            continue
        has_text = True
        match = _LINE.fullmatch(line)
        keyword = match and match[1]
        if complete and (stripped[0] == "#" or keyword in ("msgctxt", "msgid")):
            yield entry
            entry, string, complete, size = Entry(), None, False, 0
        size += len(line) + 1
        if size > MAX_ENTRY:
            raise InputError(f"an entry of more than {MAX_ENTRY:,} characters", path, number)
        if stripped.startswith("#~"):
            entry.comments, size = [], 0
        elif stripped[0] == "#":
            entry.comments.append((offset, line))
        elif not match:
            raise InputError("not a PO keyword with a string in quotes", path, number)
        else:
            if keyword:
                if keyword in entry.strings or (
                    keyword not in ("msgctxt", "msgid") and "msgid" not in entry.strings
                ):
                    raise InputError(f"{keyword} is out of place", path, number)
                if not entry.strings:
                    entry.start = offset
                string = entry.strings[keyword] = String(number, 0, MappedText(escape))
                complete = complete or keyword.startswith("msgstr")
            if string is None:
                raise InputError("a string that belongs to no keyword", path, number)
            string.end = offset + match.end(2)
            string.value.add_decoded(
                match[2], offset + match.start(2), _ESCAPE, lambda code: _unescape(code, encoding)
            )
    if complete:
        yield entry
    elif entry.strings:
        raise InputError("the last entry has no msgstr", path, number)
    elif not has_text:
        raise InputError("the file is empty", path)


def _unescape(code: str, encoding: str | None) -> str:
    """Read one backslash escape, or several that give the bytes of a character in numbers."""
    if len(code) == 2 and code[1] not in "01234567":
        return _CONTROLS.get(code[1], code[1])
    numbers = code.split("\\")[1:]
    return bytes(map(_byte, numbers)).decode(encoding or "utf-8", "replace")


def _byte(number: str) -> int:
    return int(number[1:], 16) if number.startswith("x") else int(number, 8) % 256
