"""Switching the gender of subject pronouns by token, as the checker's verdicts name them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from ....formats.records import Edit
from ....util.sentences import sentence_bounds
from ...grammar import Agreement
from ..pronouns import find_pronouns, spell
from .rewriting import rewrite

__all__ = ["refers_to_nothing", "repair", "sentence_bounds"]


class Switch(NamedTuple):
    suggestion: str
    edits: tuple[Edit, ...] = ()
    refusal: str | None = None


def refers_to_nothing(doc: Doc, i: int) -> bool:
    """Whether token i holds an impersonal il."""
    return any(p.token == i and p.impersonal for p in find_pronouns(doc))


def repair(doc: Doc, i: int | Sequence[int], keep: Collection[int] = ()) -> Switch:
    """Change the gender of the pronouns in some tokens."""
    tokens = list(i) if isinstance(i, Sequence) else [int(i)]
    pronouns = {p.token: p for p in find_pronouns(doc) if p.role in ("subject", "stressed")}
    if any(token not in pronouns for token in tokens):
        return Switch(doc[tokens[0]].text, refusal="the pronoun is not a subject")
    changes = {}
    for token in tokens:
        ((gender, number),) = pronouns[token].allowed
        changes[pronouns[token]] = Agreement("Fem" if gender == "Masc" else "Masc", number)
    result = rewrite(doc, changes, [pronouns[token] for token in keep if token in pronouns])
    return Switch(spell(doc, *next(iter(changes.items()))), result.edits, result.refusal)
