"""The cues of an SRT, WebVTT or SBV file, whatever its extension says. pysubs2 gives no places."""

import html
import re
from dataclasses import dataclass
from pathlib import Path

from ..util.errors import InputError
from ..util.files import read_placed_lines
from .mapped import MappedText

MAX_CUES = 50_000
MAX_CUE_LINES = 1_000

_TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[,.](\d{1,3}))?"
_TIMING = re.compile(rf"\s*{_TIME}(?:\s*-->\s*{_TIME}(?:\s.*)?|,{_TIME}\s*)")
_LIKE_TIMING = re.compile(r"\s*\d+:\d+\S*\s*[-–—]+ ?>|.*-->\s*\d+:\d")
_MARKUP = re.compile(r"</?[A-Za-z\d][^<>]*>|\{\\[^{}]*\}|&#?\w{1,30};|^-(?=\w)")


@dataclass(slots=True)
class Cue:
    number: int
    """Its place in the file, from 1."""
    line: int
    start: float
    end: float
    lines: list[tuple[int, str]]
    """The offset and raw text of each of its lines."""
    text: str = ""

    @property
    def time(self) -> str:
        """When it starts, such as 00:12:05."""
        minutes, seconds = divmod(int(self.start), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"

    def add_to(self, text: MappedText) -> None:
        """Add the cue's words, without styling, and with a space for each line break."""
        for offset, line in self.lines:
            if text.runs:
                text.add(" ", offset, offset)
            text.add_decoded(line, offset, _MARKUP, _decode)


def read_cues(path: Path, encoding: str | None, option: str) -> list[Cue]:
    """Return the cues that have text, in order of time."""
    cues: list[Cue] = []
    webvtt = closed = False
    for number, (offset, line) in enumerate(read_placed_lines(path, encoding, option), 1):
        stripped = line.strip()
        if timing := _TIMING.fullmatch(line):
            lines = cues[-1].lines if cues else []
            if "-->" in line and not webvtt and lines and lines[-1][1].isdigit():
                lines.pop()  # That was this cue's number.
            start, end = _start_and_end(timing)
            cues.append(Cue(len(cues) + 1, number + 1, start, max(start, end), []))
            closed = False
            if len(cues) > MAX_CUES:
                raise InputError(f"more than {MAX_CUES:,} cues", path, number)
        elif _LIKE_TIMING.match(line):
            raise InputError("not a time range like 00:01:02,500 --> 00:01:04,000", path, number)
        elif not cues:
            webvtt = webvtt or stripped.startswith("WEBVTT")
        elif not stripped:
            # After a blank line, WebVTT has notes and cue names; SRT has only more text.
            closed = closed or bool(cues[-1].lines) or not line
        elif not (webvtt and closed):
            cues[-1].lines.append((offset + line.index(stripped), stripped))
            if len(cues[-1].lines) > MAX_CUE_LINES:
                raise InputError(f"a cue of more than {MAX_CUE_LINES:,} lines", path, number)
    if not cues:
        raise InputError("has no cues; subtitles are read as SRT, WebVTT or SBV", path)
    for cue in cues:
        text = MappedText()
        cue.add_to(text)
        cue.text = text.text
    return sorted((cue for cue in cues if cue.text.strip()), key=lambda cue: cue.start)


def _start_and_end(timing: re.Match[str]) -> tuple[float, float]:
    fields = timing.groups()
    start, after_arrow, after_comma = fields[:4], fields[4:8], fields[8:]
    return _seconds(start), _seconds(after_arrow if any(after_arrow) else after_comma)


def _seconds(fields: tuple[str | None, ...]) -> float:
    hours, minutes, seconds, fraction = (field or "0" for field in fields)
    return int(hours) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction}")


def _decode(markup: str) -> str:
    return html.unescape(markup).strip("\u200e\u200f") if markup[0] == "&" else ""
