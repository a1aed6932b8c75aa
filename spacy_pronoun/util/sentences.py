"""The sentence splitter, for a Doc that may have met nothing but a tokeniser.

It works on a layout: a string with a letter for each token, so that a regular expression can find
the sentence ends. The letters are `w` for a word, `.` for a stop, `"` for a quotation mark, `)` for
a closing bracket, `-` for a hyphen, `,` for any other mark, and a space or line break for itself.

The features of the shipped networks count sentences by simpler rules of their own, because their
weights were trained on those. Translation memories cut raw text, without spaCy.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Collection

from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span

from .tokens import token_texts

LONGEST_SENTENCE = 250
"""`sentence_bounds` looks this many tokens to either side."""

_STOPS = frozenset(Sentencizer.default_punct_chars) | {"…", "\u037e"}
_SENTENCE_END = re.compile(r'\.(?: ?[.")])*|\n')


def sentence_starts(doc: Doc | Span, abbreviations: Collection[str] = ()) -> list[int]:
    """Cut running text into sentences. Boundaries that the Doc holds already are not read.

    A sentence ends at a stop, with the quotes and brackets that the stop closes, or at a blank
    line. It does not end at a single line break, at the full stop of an abbreviation, or where an
    ellipsis or a closing quote is followed by a word in lower case.

    doc: A Doc, or a part of one.
    abbreviations: Words in lower case, without their stop, that the tokeniser cuts from it.
    RETURNS: The first token of each sentence, counted within `doc`, and then its length.

    >>> import spacy
    >>> sentence_starts(spacy.blank("xx")('See fig. 2... or not. "Yes!" Go.'), {"fig"})
    [0, 8, 12, 14]
    """
    whole = doc if isinstance(doc, Doc) else doc.doc
    texts = token_texts(doc) if isinstance(doc, Doc) else [token.text for token in doc]
    letters = [layout_letter(text, whole.lang_) for text in texts]
    for i, letter in enumerate(letters):
        if letter == "\n" and texts[i].count("\n") == 1:
            letters[i] = " "
        elif i and texts[i] == "." and texts[i - 1].lower() in abbreviations:
            letters[i] = ","
    starts = cut_layout(doc, "".join(letters))
    return [start for start in starts if not _runs_on(texts, start)]


def sentence_bounds(doc: Doc, token: int, abbreviations: Collection[str] = ()) -> range:
    """Return the tokens of the sentence that holds `token`, as `sentence_starts` cuts it."""
    first = max(token - LONGEST_SENTENCE, 0)
    starts = sentence_starts(doc[first : token + LONGEST_SENTENCE], abbreviations)
    following = bisect_right(starts, token - first)
    return range(first + starts[following - 1], first + starts[following])


def layout_letter(text: str, lang: str) -> str:
    """Return a token's letter in the layout."""
    if text.isalnum():
        return "w"
    if text.isspace():
        return "\n" if "\n" in text else " "
    if _STOPS.issuperset(text) or (text, lang) == (";", "el"):
        return "."
    if text in ("-", "‐", "‑"):
        return "-"
    if len(text) == 1 and (text in "\"'" or unicodedata.category(text) in ("Pi", "Pf")):
        return '"'
    if len(text) == 1 and unicodedata.category(text) == "Pe":
        return ")"
    return "w" if any(map(str.isalnum, text)) else ","


def cut_layout(doc: Doc | Span, layout: str) -> list[int]:
    """Return the token after each stop or line break of a layout, with 0 and the length."""
    starts = [0]
    for match in _SENTENCE_END.finditer(layout):
        end = match.end()
        opens_next = layout[end - 1] == '"' and quote_opens(doc, layout, end - 1)
        starts.append(end - 1 if opens_next else end)
    if starts[-1] < len(layout):
        starts.append(len(layout))
    return starts


def quote_opens(doc: Doc | Span, layout: str, i: int) -> bool | None:
    """Tell by its spacing whether a quotation mark opens or closes; None if that does not show."""
    if layout.startswith('"w', i) and not doc[i].whitespace_:
        return True
    touches_previous = i > 0 and layout[i - 1] not in " \n" and not doc[i - 1].whitespace_
    return False if touches_previous else None


def _runs_on(texts: list[str], start: int) -> bool:
    """Whether a word in lower case carries a sentence on, after an ellipsis or a closing mark."""
    if not 0 < start < len(texts) or not texts[start][0].islower():
        return False
    return texts[start - 1] not in (".", "!", "?") and not texts[start - 1].isspace()
