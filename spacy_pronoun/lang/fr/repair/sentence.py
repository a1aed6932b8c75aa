"""The sentence around a token, in words that do not depend on how a tokeniser cut it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Token

from ....formats.placeholders import UNKNOWN
from ....formats.records import PLACEHOLDER
from ....util.words import normalize
from ..function_words import LINKS, SUBJECTS

REACH = 250
"""How many tokens on either side of a pronoun can belong to its sentence."""

_LETTERS = r"[\w\u0300-\u036f]+"
_SUSPECT = r"%(?:\(\w+\)|\d+\$)?[-+.\d]*[a-zA-Z@](?![^\W\d])|\$?\{+[^{}]{0,80}\}+|\$\w+"
"""`$1` or `{a b}` may be text, so the checker reads it, but no repair may rest on it."""
_WORD = re.compile(
    f"(?P<placeholder>{_SUSPECT}|{UNKNOWN.pattern})"
    r"|(?P<markup></?[a-zA-Z][^<>]{0,200}>)"
    rf"|(?i:aujourd|quelqu(?=['’ʼ] ?un))['’ʼ] ?{_LETTERS}"
    r"|(?i:[cçdjlmnst]|\w{0,6}qu)['’ʼ]"
    rf"|{_LETTERS}(?:[-‑]{_LETTERS})*"
    r"|\.{2,}|[^\s\u200b]"
)
_INVERSION = re.compile(r"(?:[-‑]t)?[-‑](ils?|elles?|on|ce|je|tu|[nv]ous)$", re.IGNORECASE)
_ABBREVIATIONS = {"m", "mm", "mme", "dr", "st", "p", "cf", "ex", "env"}
_OPENERS = {"PRON", "DET", "VERB", "AUX", "ADV", "ADP", "CCONJ", "SCONJ"}


@dataclass(slots=True, frozen=True)
class Word:
    text: str
    """Normalised. Empty beyond the ends of the sentence."""
    raw: str = ""
    start: int = 0
    """Its offset in the Doc's text."""
    token: int = -1
    pos: str = ""
    morph: str = ""
    inverted: bool = False
    """Whether it is a subject pronoun that hangs on the verb before it."""

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

    @property
    def finite(self) -> bool:
        return "VerbForm=Fin" in self.morph

    @property
    def participle(self) -> bool:
        return "Tense=Past|VerbForm=Part" in self.morph

    @property
    def nominal(self) -> bool:
        return self.pos in ("NOUN", "PROPN")


_EDGE = Word("")
UNSEEN = "UNSEEN"
"""The part of speech of a placeholder."""


class Sentence:
    """Words by index, with an empty word at every index outside."""

    def __init__(self, doc: Doc, i: int) -> None:
        bounds = sentence_bounds(doc, i)
        self.tokens = doc[bounds.start : bounds.stop]
        self.cut_short = bounds.stop == i + REACH
        self.text = self.tokens.text
        self.start = self.tokens.start_char
        self.words = list(self._cut())
        self.words = [word for k, word in enumerate(self.words) if not self._is_formatting(k)]

    def __getitem__(self, k: int) -> Word:
        return self.words[k] if 0 <= k < len(self.words) else _EDGE

    def __len__(self) -> int:
        return len(self.words)

    def phrase(self, start: int, end: int) -> str:
        """Return the normalised words in a range, with a space after each."""
        return "".join(word.text + " " for word in self.words[max(start, 0) : max(end, 0)])

    def between(self, start: int, end: int) -> str:
        """Return the text between two offsets in the Doc."""
        return self.text[max(start - self.start, 0) : end - self.start]

    def _is_formatting(self, k: int) -> bool:
        """Whether this is an inline tag that stands inside a phrase, and not for one."""
        before, after = self[k - 1], self[k + 1]
        if self[k].text != PLACEHOLDER:
            return False
        if before.text in LINKS or not before.text:
            return after.text in SUBJECTS
        return before.pos != "ADP" and (after.text[:1].isalpha() or before.pos != "AUX")

    def _cut(self) -> Iterator[Word]:
        tokens = list(self.tokens)
        offsets = [token.idx - self.start for token in tokens]

        def word(start: int, end: int, pos: str = "", inverted: bool = False) -> Word:
            raw = self.text[start:end]
            token = tokens[bisect_right(offsets, start) - 1]
            text = normalize(raw).replace(" ", "")
            place = self.start + start, token.i
            return Word(text, raw, *place, pos or token.pos_, str(token.morph), inverted)

        for match in _WORD.finditer(self.text):
            start, end = match.span()
            if match["placeholder"]:
                yield word(start, end, UNSEEN)
            elif (inversion := _INVERSION.search(match[0])) and match[0] != "rendez-vous":
                yield word(start, start + inversion.start(), "VERB")
                yield word(start + inversion.start(1), end, "PRON", inverted=True)
            elif not match["markup"]:
                yield word(start, end)


def sentence_bounds(doc: Doc, i: int) -> range:
    """Return the tokens of the sentence that holds token i. It may run over several segments."""
    start, end = i, i + 1
    while start > max(i - REACH, 0) and not _opens(doc[start]):
        start -= 1
    while end < min(i + REACH, len(doc)) and not _opens(doc[end]):
        end += 1
    return range(start, end)


def _opens(token: Token) -> bool:
    """Whether a sentence starts here. Titles and menu entries end with no full stop."""
    if token.is_space:
        return False
    previous = token.nbor(-1)
    if previous.is_space and previous.i:
        previous = previous.nbor(-1)
    capital = token.text[0].isupper()
    if previous.text.endswith(("..", "…")):
        return capital
    if previous.text == ".":
        return not previous.i or previous.nbor(-1).lower_ not in _ABBREVIATIONS
    if previous.text[-1] in "!?":
        return True
    after_word = previous.is_alpha and previous.pos_ not in ("ADP", "CCONJ", "SCONJ")
    return after_word and token.is_title and token.pos_ in _OPENERS
