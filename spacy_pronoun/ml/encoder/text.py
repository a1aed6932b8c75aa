"""A Doc as running text, the way an encoder saw text in pre-training, with some words masked."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from spacy.tokens import Doc

from ...formats.task import SLOT_MARK
from ...lang.grammar import HIDDEN

_JOINS_LEFT = re.compile(r"[,.…)\]]|-\w")
_JOINS_RIGHT = re.compile(r"(\w'|[(\[])$")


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
