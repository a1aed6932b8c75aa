"""Finds the English word that each pronoun of a translation renders."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..bitext import Bitext
from ..lang import Pronoun
from ..lang.en import pronouns as english

NEIGHBOURS = 4
"""Two pronouns render each other only if words this near to them do so too."""


class Question(NamedTuple):
    """One pronoun of the translation."""

    pronoun: Pronoun
    source: int | None = None
    """The English word that it renders."""
    source_word: str = ""
    skipped: str | None = None
    """Why nothing can be asked about it: "person" or "unaligned"."""

    @property
    def number(self) -> str:
        """The number of the English pronoun or, where that shows none, of the written one."""
        if self.source_word in english.PERSONAL:
            return english.PERSONAL[self.source_word]
        numbers = {agreement.number for agreement in self.pronoun.allowed}
        return numbers.pop() if len(numbers) == 1 else ""

    @property
    def is_open(self) -> bool:
        """Whether its antecedent has to be looked for."""
        return not self.skipped and not self.pronoun.impersonal


def tie_to_source(
    bitext: Bitext, pronouns: Sequence[Pronoun], sentences: Sequence[int]
) -> list[Question]:
    """Return a Question for each pronoun.

    sentences: The number of each token's sentence.
    """
    questions = [_follow_links(bitext, pronoun) for pronoun in pronouns]
    for i, question in enumerate(questions):
        pronoun = question.pronoun
        if question.source is not None or pronoun.impersonal:
            continue
        taken = {other.source for other in questions}
        source = _find_nearby(bitext, pronoun, taken)
        if source is None and i:
            source = _repeated_subject(bitext, pronoun, questions[i - 1], sentences)
        if source is not None:
            questions[i] = _ask(bitext, pronoun, source)
    return questions


def _follow_links(bitext: Bitext, pronoun: Pronoun) -> Question:
    linked = bitext.linked_sources(pronoun.token)
    for kind in (english.PERSONAL, english.FOR_PEOPLE, english.FOR_THINGS):
        for source in linked:
            is_of_kind = bitext.source_norms[source] in kind
            if is_of_kind and _distance(source, _around(bitext, pronoun)) <= NEIGHBOURS:
                return _ask(bitext, pronoun, source)
    return Question(pronoun, skipped="unaligned")


def _find_nearby(bitext: Bitext, pronoun: Pronoun, taken: Collection[int | None]) -> int | None:
    """Find a free English pronoun among the neighbours' sources. Aligners miss rare pairings."""
    tags = bitext.require_source_tags()
    linked = bitext.linked_sources(pronoun.token)
    if pronoun.role not in ("subject", "object") or any(
        tags[source] in english.NOUN_NUMBERS for source in linked
    ):
        return None
    around = _around(bitext, pronoun, reach=2)
    segment = bitext.segment_of(pronoun.token)
    free = [
        (_distance(source, around), source)
        for source in range(*bitext.source_starts[segment : segment + 2].tolist())
        if bitext.source_norms[source] in english.PERSONAL_OR_PEOPLE and source not in taken
        if not _is_translated_by_a_pronoun(bitext, source)
    ]
    distance, source = min(free, default=(NEIGHBOURS, None))
    return source if distance <= 2 else None


def _repeated_subject(
    bitext: Bitext, pronoun: Pronoun, previous: Question, sentences: Sequence[int]
) -> int | None:
    """English leaves out the subject after "and" or "but", where a translation may repeat it."""
    before = previous.pronoun
    is_same = before.role == pronoun.role == "subject" and before.allowed == pronoun.allowed
    if not is_same or sentences[before.token] != sentences[pronoun.token]:
        return None
    follows_conjunction = any(
        bitext.source_norms[source] in english.JOINING_VERBS
        for token in (pronoun.token - 1, pronoun.token - 2)
        for source in bitext.linked_sources(token)
    )
    is_free = not bitext.linked_sources(pronoun.token)
    return previous.source if follows_conjunction and is_free else None


def _around(bitext: Bitext, pronoun: Pronoun, reach: int = NEIGHBOURS) -> list[int]:
    """Return the source words of a pronoun's neighbours."""
    near = range(pronoun.token - reach, pronoun.token + reach + 1)
    return [
        word for token in near if token != pronoun.token for word in bitext.linked_sources(token)
    ]


def _distance(source: int, others: Collection[int]) -> int:
    """Return how far a source word is from the nearest of some others, or 0 if there are none."""
    return min((abs(source - other) for other in others), default=0)


def _is_translated_by_a_pronoun(bitext: Bitext, source: int) -> bool:
    pronouns = (token for token in bitext.linked_tokens(source) if bitext.doc[token].pos_ == "PRON")
    # "it" is often linked to the German "Sie" that translates "you".
    return any(
        english.SPEAKERS.isdisjoint(map(bitext.source_norm, bitext.linked_sources(token)))
        for token in pronouns
    )


def _ask(bitext: Bitext, pronoun: Pronoun, source: int) -> Question:
    word = bitext.source_norms[source]
    is_singular = all(agreement.number == "Sing" for agreement in pronoun.allowed)
    # A singular pronoun for "they" stands for one person of either sex, or for a body of people.
    is_person = word in english.FOR_PEOPLE or (english.PERSONAL.get(word) == "Plur" and is_singular)
    return Question(pronoun, source, word, "person" if is_person else None)
