"""Phrase-sized chunks: each word has roles, and two neighbours join if their roles fit."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntFlag

from .cutter import Cutter
from .spelling import endings, spell


class Role(IntFlag):
    """The names are those of the words that usually get the role; none comes from a grammar."""

    MODIFIER = 1
    """Joins a following NOMINAL or CONTENT word."""
    NOMINAL = 2
    """Joins a following NOMINAL."""
    AUXILIARY = 4
    """Joins a following VERBAL."""
    VERBAL = 8
    CONTENT = 16


@dataclass(frozen=True)
class PhraseModel:
    """The roles of common words, and of the endings that stand in for all others."""

    words: Mapping[str, Role]
    endings: Mapping[str, Role]

    def role(self, word: str) -> Role:
        word = spell(word)
        if not word:
            return Role(0)
        for form in (word, word.lower(), word.capitalize()):
            if form in self.words:
                return self.words[form]
        return next((self.endings[end] for end in endings(word) if end in self.endings), Role(0))


def _letter(role: int) -> str:
    return chr(0xC0 + role)


def _any_of(roles: Role) -> str:
    return "[" + "".join(_letter(role) for role in range(1 << len(Role)) if role & roles) + "]"


class PhraseCutter(Cutter):
    """Cuts between all neighbours that do not join. Punctuation and prepositions stand alone."""

    pattern = re.compile(
        f"(?:{_any_of(Role.MODIFIER)}(?={_any_of(Role.NOMINAL | Role.CONTENT)})"
        f"|{_any_of(Role.NOMINAL)}(?={_any_of(Role.NOMINAL)})"
        f"|{_any_of(Role.AUXILIARY)}(?={_any_of(Role.VERBAL)}))*+."
    )

    def __init__(self, model: PhraseModel) -> None:
        super().__init__()
        self._model = model

    def code(self, word: str) -> str:
        return _letter(self._model.role(word))
