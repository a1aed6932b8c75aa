"""What the checker asks of a target language.

The Docs that a Grammar is given have parts of speech and morphology. Their markup has been read
already, so a placeholder or a piece of code is one token.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from ..formats.records import Edit
from .address import Address

if TYPE_CHECKING:
    from spacy.tokens import Doc

HIDDEN = "\0"
"""Stands for an encoder's mask in the result of `Grammar.hide_gender`."""

PronounRole = Literal["subject", "object", "stressed", "demonstrative", "relative"]
PhraseRole = Literal["subject", "object", "prepositional", "other"]
PhraseKind = Literal["thing", "person", "name", "coordination"]
GenderEvidence = Literal["glossary", "text", "lexicon", "ending", "none"]


class Agreement(NamedTuple):
    """The features in which a pronoun agrees with its antecedent."""

    gender: str
    """One of "Masc", "Fem" and "Neut"."""
    number: str
    """Either "Sing" or "Plur"."""


@dataclass(slots=True, frozen=True)
class Pronoun:
    """A third-person pronoun of the translation."""

    token: int
    """The token that it is anchored on. That may be a verb, which holds or implies the pronoun."""
    start: int
    end: int
    """Its first and last character in `doc.text`, the end excluded."""
    role: PronounRole
    allowed: frozenset[Agreement]
    """What it can stand for as it is written, given its verb and any participle."""
    impersonal: bool = False
    """Whether its construction shows that it stands for no noun."""

    def as_written(self, doc: "Doc") -> str:
        """Return its letters, without the verb that its token may hold."""
        token = doc[self.token]
        return token.text[self.start - token.idx : self.end - token.idx]


@dataclass(slots=True, frozen=True)
class NounPhrase:
    """Something in the translation that a pronoun might stand for."""

    head: int
    """The token of its noun or, in a coordination, of the conjunction."""
    start: int
    end: int
    """Its tokens from the determiner to the head or the last conjunct, the end excluded."""
    kind: PhraseKind
    """A "person" is a noun for people. A "name" is also an identifier or a placeholder."""
    allowed: frozenset[Agreement]
    """Every agreement that a correct pronoun for it could show. It is never empty."""
    evidence: GenderEvidence
    """What settled its gender."""
    role: PhraseRole

    @property
    def allows_several_genders(self) -> bool:
        return len({agreement.gender for agreement in self.allowed}) > 1


@dataclass(slots=True, frozen=True)
class Repair:
    """All the edits that a change of pronouns needs, or none and the reason."""

    edits: tuple[Edit, ...] = ()
    """In text order, with offsets into `doc.text`."""
    refusal: str | None = None


class Grammar(Protocol):
    """The knowledge of one target language."""

    genders: tuple[str, ...]
    default_gender: str
    """The gender that machine translation falls back on, and that impersonal pronouns have."""

    def may_hold_pronoun(self, text: str) -> bool:
        """Tell quickly, from raw text, whether `pronouns` could find anything in it."""
        ...

    def pronouns(self, doc: "Doc") -> list[Pronoun]:
        """Find the pronouns that show a gender or a number, in text order."""
        ...

    def noun_phrases(self, doc: "Doc", glossary: Mapping[str, str]) -> list[NounPhrase]:
        """Find the possible antecedents, in the order of their heads.

        glossary: A project's own gender for some words, which are keyed in lower case.
        """
        ...

    def spell(self, doc: "Doc", pronoun: Pronoun, agreement: Agreement) -> str:
        """Return the pronoun as it reads with this agreement, in the same case and role."""
        ...

    def rewrite(
        self, doc: "Doc", changes: Mapping[Pronoun, Agreement], keep: Collection[Pronoun]
    ) -> Repair:
        """Give pronouns another agreement, together with every word that depends on them.

        changes: The pronouns of one chain, which may run over several sentences.
        keep: Pronouns that are known to stand for something else. If any other pronoun in those
            sentences might belong to the chain, the repair is refused.
        """
        ...

    def forms_of_address(self, source: str, target: str) -> list[Address]:
        """Find the words with which a segment addresses someone, in text order.

        Both sides are plain text without markup. A language with one form returns no words.
        """
        ...

    def neutralize(self, word: str) -> str:
        """Reduce a normalised word to a stem that all its genders share."""
        ...

    def hide_gender(self, doc: "Doc") -> dict[int, str]:
        """Return a new text, with HIDDEN in it, for each token that shows a pronoun's gender."""
        ...
