"""What the parts of a repair share."""

from dataclasses import dataclass

from ...formats.records import Edit
from ..spelling import spell_like
from .pronouns import Mention
from .sentences import Word


class RefusedError(Exception):
    """The repair cannot be made safely. The message says why."""


@dataclass(slots=True, frozen=True)
class Change:
    """A pronoun that is to move to another column of the tables in `forms`."""

    mention: Mention
    old: frozenset[str]
    """The columns that it can be in as it is written."""
    new: str


def replace_word(word: Word, form: str) -> Edit:
    """Return the edit that puts a form in a word's place.

    word: The word.
    form: The new form in lower case.
    RETURNS: The edit, which keeps the word's capitals.

    >>> replace_word(Word(0, 0, "Es", "es", "PRON", {}), "er")
    Edit(start=0, end=2, old='Es', new='Er')
    """
    return Edit(word.start, word.end, word.text, spell_like(form, word.text))
