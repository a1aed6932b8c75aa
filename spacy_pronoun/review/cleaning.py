"""Takes markup that a file holds as plain text, such as `<b>` or `%s`, out of the checker's way."""

import html
import re

from ..formats.mapped import MappedText
from ..formats.placeholders import UNKNOWN
from ..formats.records import PLACEHOLDER, Edit

_MARKUP = re.compile(
    r"""
    (?P<tag> </?(?P<name>[A-Za-z][\w:-]*+)(?:\s[^<>]*+)?/?> )
    | (?P<entity> &\#?\w{1,30}; )
    | (?P<invisible> [\u00ad\u200b\u200e\u200f\u2060\ufeff] )
    | \b(?:https?|ftp)://[^\s<>"]*[\w/]
    """
    f"| (?-x:{UNKNOWN.pattern})",
    re.VERBOSE,
)
_CLOSING = re.compile(r"</([A-Za-z][\w:-]*+)>")
_STYLES = {"a", "b", "i", "u", "em", "strong", "span", "font"}
"""Formatting even where the other half of the pair is in another segment."""


def clean(raw: str) -> MappedText:
    """Drop formatting, decode entities, and turn each placeholder into a word of its own."""
    text = MappedText()
    formatting = _STYLES.union(_CLOSING.findall(raw))
    done = 0
    for match in _MARKUP.finditer(raw):
        start, end = match.span()
        text.add(raw[done:start], done)
        done = end
        if match["entity"]:
            text.add(html.unescape(match[0]), start, end)
        elif match["name"] in ("br", "p", "li", "div"):
            text.add(" ", start, end)
        elif not match["invisible"] and match["name"] not in formatting:
            if text.runs and not text.runs[-1].text[-1].isspace():
                text.add(" ", start, start)
            text.add(PLACEHOLDER, start, end)
            if raw[end : end + 1].strip():
                text.add(" ", end, end)
    text.add(raw[done:], done)
    return text


def raw_edits(edit: Edit, cleaned: MappedText, raw: str) -> list[Edit]:
    """Turn an edit of the cleaned text into one of the raw text, or several if it spans markup."""
    if edit.old:
        start, end = cleaned.place(edit.start)[0], cleaned.place(edit.end - 1)[1]
        if raw[start:end] == edit.old:
            return [Edit(start, end, edit.old, edit.new)]
    return [Edit(start, end, raw[start:end], new) for start, end, new in cleaned.patches(edit)]
