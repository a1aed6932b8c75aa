"""Plain text that remembers where its characters stand in a file, so edits can go back there."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from .records import Edit
from .splicing import Patch

_TOKEN = re.compile(r"[\w\u0300-\u036f]+|.", re.DOTALL)


class Run(NamedTuple):
    """Text that stands in the file as it reads, or one character that is spelled otherwise."""

    text: str
    start: int
    end: int


@dataclass(slots=True)
class MappedText:
    """Runs of text. What lies between them in the file, such as a tag, is never touched."""

    escape: Callable[[str], str] = str
    """Spells new text as the format needs it."""
    width: Callable[[str], int] = len
    """Measures text in the file's offsets, which may be characters or bytes."""
    runs: list[Run] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join([run.text for run in self.runs])

    def add(self, text: str, start: int, end: int | None = None) -> None:
        if text:
            self.runs.append(Run(text, start, start + self.width(text) if end is None else end))

    def add_decoded(
        self, raw: str, start: int, markup: re.Pattern[str], decode: Callable[[str], str]
    ) -> None:
        """Add raw text, in which each match of `markup` stands for a character or for nothing."""
        done = 0
        for match in markup.finditer(raw):
            self.add(raw[done : match.start()], start + done)
            self.add(decode(match[0]), start + match.start(), start + match.end())
            done = match.end()
        self.add(raw[done:], start + done)

    def patches(self, edit: Edit) -> Iterator[Patch]:
        """Yield the least that must change in the file. A word stays within its own tags."""
        olds, news = _TOKEN.findall(edit.old), _TOKEN.findall(edit.new)
        if len(olds) != len(news):
            olds, news = [edit.old], [edit.new]
        start = edit.start
        for old, new in zip(olds, news, strict=True):
            head = Prefix.similarity(old, new)
            tail = Postfix.similarity(old[head:], new[head:])
            text = self.escape(new[head : len(new) - tail])
            gone = [self.place(start + i) for i in range(head, len(old) - tail)]
            if text and not gone:
                after = head > 0 or (not old and start > 0)
                point = self.place(start + head - 1)[1] if after else self.place(start)[0]
                gone = [(point, point)]
            for i, place in enumerate(gone):
                yield Patch(*place, "" if i else text)
            start += len(old)

    def place(self, index: int) -> tuple[int, int]:
        """Return where one character of the text starts and ends in the file."""
        for text, start, end in self.runs:
            if index < len(text):
                if len(text) == 1:
                    return start, end
                return start + self.width(text[:index]), start + self.width(text[: index + 1])
            index -= len(text)
        raise IndexError("an edit lies outside its segment")
