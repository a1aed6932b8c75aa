"""Asks a masked language model which of two pronouns it would write in a place.

This is a second opinion that owes nothing to the source or the word links. The model knows
idioms, and which things can do what.
"""

from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from ...lang import Grammar
from .network import Encoder, Query
from .text import Text, write_out

CHARACTERS_BEFORE = 330
CHARACTERS_AFTER = 120
"""How much text around a pronoun is read."""


class Choice(NamedTuple):
    """A pronoun of a Doc, and another that might take its place."""

    token: int
    written: str
    other: str


def log_odds(
    encoder: Encoder, doc: Doc, grammar: Grammar, choices: Sequence[Choice]
) -> list[float | None]:
    """Return for each choice the log-odds of the other pronoun against the written one.

    All that shows a pronoun's gender is masked. The answer is None where a mask cannot tell the
    two apart: for an elided pronoun, or one that is several of the encoder's pieces.
    """
    tokenizer = encoder.tokenizer
    hidden = grammar.hide_gender(doc)
    text = write_out(doc, hidden, tokenizer.mask_token)
    answers: list[float | None] = []
    for token, *words in choices:
        pieces = [tokenizer.encode(word, add_special_tokens=False) for word in words]
        spellings = [piece for own in pieces for piece in own]
        query = _window(encoder, text, token) if token in hidden else None
        if query is None or len(spellings) != len(words) or len(set(spellings)) == 1:
            answers.append(None)
            continue
        (reading,) = encoder.read([query], spellings)
        written, other = reading.spellings[0].tolist()
        answers.append(other - written)
    return answers


def _window(encoder: Encoder, text: Text, token: int) -> Query | None:
    """Return the pieces around a token's mask, from whole words, or None if it has no mask."""
    mask = encoder.tokenizer.mask_token
    start = int(text.places[token])
    if not text.text.startswith(mask, start):
        return None
    end = start + len(mask)
    before = text.text[max(0, start - CHARACTERS_BEFORE) : end]
    after = text.text[end : end + CHARACTERS_AFTER]
    if start > CHARACTERS_BEFORE:
        before = before.split(" ", 1)[-1]
    if len(after) == CHARACTERS_AFTER:
        after = after.rpartition(" ")[0]
    up_to_mask = encoder.tokenizer.encode(before, add_special_tokens=False)
    whole = encoder.tokenizer.encode(before + after, add_special_tokens=False)
    encoder.check_window(len(whole))
    return whole, [len(up_to_mask) - 1]
