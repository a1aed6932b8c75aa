"""The sentences and words of a Doc that may have met nothing but a tokeniser.

A Doc's layout is a string with a letter for each token, so that regular expressions do the work.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from spacy.attrs import SENT_START
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from ..bitext import KEY, Bitext
from ..util.tokens import token_texts

Bounds = tuple[int, int]

_STOPS = frozenset(Sentencizer.default_punct_chars) | {"…", "\u037e"}
_SENTENCE_END = re.compile(r'\.(?: ?[.")])*|\n')


def layout_letter(text: str, lang: str) -> str:
    """Return what a token is to the layout: space, line break, stop, closer, hyphen or word."""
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


def sentence_starts(doc: Doc, layout: str) -> list[int]:
    """Return the first token of each sentence, and then the length of the Doc.

    Without boundaries in the Doc, a line break ends a sentence, and so does a stop with the quotes
    and brackets that it closes. The segments of a bilingual Doc are kept apart in either case.
    """
    if doc.has_annotation(SENT_START):
        starts = [0, *((doc.to_array(SENT_START)[1:] == 1).nonzero()[0] + 1).tolist(), len(doc)]
    elif layout.find(".", 0, -1) < 0 and "\n" not in layout:
        starts = [0, len(layout)]
    else:
        starts = [0]
        for match in _SENTENCE_END.finditer(layout):
            end = match.end()
            opens = layout[end - 1] == '"' and quote_opens(doc, layout, end - 1)
            starts.append(end - 1 if opens else end)
        starts.append(len(layout))
    if KEY in doc.spans:
        starts = sorted({*starts, *Bitext(doc).target_starts.tolist()})
    return starts


def quote_opens(doc: Doc, layout: str, i: int) -> bool | None:
    """Tell by its spacing whether a quotation mark opens or closes; None if that does not show."""
    if layout.startswith('"w', i) and not doc[i].whitespace_:
        return True
    return False if i and layout[i - 1] not in " \n" and not doc[i - 1].whitespace_ else None


def word_bounds(doc: Doc, layout: str, start: int, end: int) -> list[Bounds]:
    """Return the tokens of each word of a sentence: not white space, and `know-how` as one."""
    words = [*pairwise(range(start, end + 1))]
    i = end
    while (i := layout.rfind("w-w", start, i) + 1) > 0:
        if not (doc[i - 1].whitespace_ or doc[i].whitespace_):
            words[i - start - 1 : i - start + 2] = [(i - 1, words[i - start + 1][1])]
    sentence = layout[start:end]
    if " " in sentence or "\n" in sentence:
        return [word for word in words if layout[word[0]] not in " \n"]
    return words


def sentence_words(doc: Doc) -> Iterator[list[str]]:
    """Yield the words of each sentence as the chunker sees them, for `chunks.learn_table`."""
    texts = token_texts(doc)
    lang = doc.lang_
    layout = "".join([layout_letter(text, lang) for text in texts])
    for start, end in pairwise(sentence_starts(doc, layout)):
        if words := word_bounds(doc, layout, start, end):
            yield ["".join(texts[first:last]) for first, last in words]
