"""What a language says about the way in which a translation addresses its reader.

Every segment of a file is read for this, also those that never become a Doc. So the functions
work on plain text whose markup has been read, and need neither spaCy nor a model.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .en.address import English

Form = Literal["formal", "informal"]
WordClass = Literal["pronoun", "possessive", "imperative"]

_SENTENCE_BREAK = re.compile(r"[.!?…]\s++(?![a-zà-ÿ])|\n\s*\n")


@dataclass(slots=True, frozen=True)
class Address:
    """A word of the translation that addresses someone, at `target[start:end]`."""

    start: int
    end: int
    form: Form
    word_class: WordClass
    counterpart: str = ""
    """The word in the other form, in lower case unless it is always capitalised. It is empty
    where that would take a parse of the sentence."""
    may_be_plural: bool = False
    """Whether this is also the way to address several friends, and the text suggests several."""
    doubtful: bool = False
    """Whether it may well be something else, such as a command that is given to the program."""


class Sentence(NamedTuple):
    """A sentence of the translation, which starts at `start`, and the English that it renders."""

    text: str
    start: int
    english: English


def pair_sentences(source: English, target: str) -> Iterator[Sentence]:
    """Cut a segment into sentences, roughly, and pair them in order.

    source: The English.
    target: Its translation.
    YIELDS: Each sentence of the translation. If the two sides have different numbers of
        sentences, each is given the whole English.

    >>> [one.english.text for one in pair_sentences(English("Stop. Go."), "Halt. Los.")]
    ['Stop. ', 'Go.']
    """
    translated = _cut(target)
    if len(translated) == 1:
        yield Sentence(target, 0, source)
        return
    english = [English(text) for _, text in _cut(source.text)]
    for i, (start, text) in enumerate(translated):
        yield Sentence(text, start, english[i] if len(english) == len(translated) else source)


def _cut(text: str) -> list[tuple[int, str]]:
    starts = [0, *(match.end() for match in _SENTENCE_BREAK.finditer(text.rstrip()))]
    ends = [*starts[1:], len(text)]
    return [(start, text[start:end]) for start, end in zip(starts, ends, strict=True)]
