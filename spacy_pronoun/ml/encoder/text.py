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
"""A word that takes no space before it: closing punctuation, or a word after a hyphen."""
_JOINS_RIGHT = re.compile(r"(\w'|[(\[])$")
"""A word that takes no space after it: an opening bracket, or a word that ends in an apostrophe."""


class Text(NamedTuple):
    """Running text, and where each token of the Doc went."""

    text: str
    places: np.ndarray
    """For each token, the offset of its mask or else of its first character."""


def write_out(doc: Doc, replacements: Mapping[int, str], mask: str) -> Text:
    """Join the tokens as people write them, however they were tokenised.

    doc: The document.
    replacements: The new text of some tokens, in which HIDDEN stands for the mask. The space
        after such a token is not read, since it would show whether the hidden word was elided.
    mask: The encoder's own spelling of a mask.
    RETURNS: The Text.

    >>> from spacy.vocab import Vocab
    >>> doc = Doc(Vocab(), words=["Yes", ",", "it", "works", "."])
    >>> write_out(doc, {2: HIDDEN}, "<mask>").text
    'Yes, <mask> works.'
    """
    parts, places = [], []
    length = 0
    joined = True  # Whether the next word follows without a space.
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
