"""A Doc as running text, the way an encoder saw text in pre-training, with some words masked."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ...formats.task import SLOT_MARK
from ...tokens import token_norms
from ..repair import agreeing_words

HIDDEN = "\0"
"""Stands for the encoder's mask in a replacement."""

_JOINS_LEFT = re.compile(r"[,.…)\]]|-\w")
_JOINS_RIGHT = re.compile(r"(\w'|[(\[])$")
_SUBJECT = re.compile(r"\b(?:il|elle)s?\b(?![-‑]même)", re.IGNORECASE)
_GENDERED = re.compile(
    r"(lui|eux|elles?)(-mêmes?)?|(celui|ceux|celles?)(-ci|-là)?|(le|la|les)quel(le)?s?"
)
_ELISIONS = {"s'": "i", "d'": "e"}
_BEFORE_OBJECTS = frozenset(["je", "tu", "on", "ne", "me", "te", "se"])


class Text(NamedTuple):
    text: str
    places: np.ndarray
    """For each token, the offset of its mask or else of its first character."""


def write_out(doc: Doc, replacements: Mapping[int, str], mask: str) -> Text:
    """Join the tokens as people write them, however they were tokenised.

    replacements: The new text of some tokens. The space after such a token is not read, since
        it would tell `c'est` from `il est`.
    """
    parts, places = [], []
    length, joined = 0, True
    for token in doc:
        word = replacements.get(token.i)
        if word is None:
            dropped = token.is_space or SLOT_MARK.fullmatch(token.text)
            word = "" if dropped else token.text.replace("’", "'").replace(HIDDEN, "")
            word = unicodedata.normalize("NFC", word)
        space = "" if joined or not word or _JOINS_LEFT.match(word) else " "
        places.append(length + len(space) + max(word.find(HIDDEN), 0))
        parts.append(space + word.replace(HIDDEN, mask))
        length += len(parts[-1])
        if word:
            joined = bool(_JOINS_RIGHT.search(word))
            joined |= not token.whitespace_ and token.i not in replacements
        elif token.is_space:
            joined = not length
    return Text("".join(parts), np.array(places, np.int64))


def hide_gender(doc: Doc) -> dict[int, str]:
    """Return the replacements that mask each French gendered pronoun and all that agrees with a
    subject one, so that a text and its twin in the other gender read the same."""
    norms = token_norms(doc)
    replacements: dict[int, str] = {}
    for i, norm in enumerate(norms):
        if _SUBJECT.search(norm):
            replacements |= dict.fromkeys(agreeing_words(doc, i), HIDDEN)
        elif _GENDERED.fullmatch(norm) or _is_object(doc, norms, i):
            replacements[i] = HIDDEN
    subjects = (i for i, norm in enumerate(norms) if _SUBJECT.search(norm))
    replacements |= {i: _SUBJECT.sub(HIDDEN, doc[i].text) for i in subjects}
    elided = (i - 1 for i in replacements if i and norms[i - 1] in _ELISIONS)
    return replacements | {
        i: doc[i].text[0] + _ELISIONS[norms[i]]
        for i in elided
        if norms[i] == "d'" or _SUBJECT.match(norms[i + 1])
    }


def _is_object(doc: Doc, norms: list[str], i: int) -> bool:
    """Whether the token is le or la as a pronoun, which taggers often take for an article."""
    return norms[i] in ("le", "la") and (
        doc[i].pos_ == "PRON" or (i > 0 and norms[i - 1] in _BEFORE_OBJECTS)
    )
