"""A Doc's pronouns and noun phrases, and how they are tied to the English side."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import cache, cached_property, partial
from operator import attrgetter

from spacy.tokens import Doc

from ..bitext import Bitext
from ..lang import Grammar, Pronoun
from ..ml.resolver.phrases import LinkedPhrases
from ..ml.resolver.sentences import sentence_numbers
from ..util.errors import InputError
from .questions import Question, tie_to_source


class Mentions(LinkedPhrases):
    """The pronouns of one Doc, and all that they might stand for.

    glossary: A project's own genders, as `Grammar.noun_phrases` takes them.
    """

    def __init__(self, doc: Doc, grammar: Grammar, glossary: Mapping[str, str]) -> None:
        # A glossary for all languages may name a gender that this one lacks.
        usable = {word: own for word, own in glossary.items() if own in grammar.genders}
        super().__init__(doc, Bitext.of(doc), grammar, usable)
        # Each candidate of a pronoun asks for the same few spellings.
        self.spell = cache(partial(grammar.spell, doc))

    @cached_property
    def questions(self) -> list[Question]:
        if not self.doc.has_annotation("POS"):
            # `nlp.initialize` passes a few words without tags.
            if not self.grammar.may_hold_pronoun(self.doc.text):
                return []
            raise InputError("this Doc has no parts of speech; add a target_tagger to the pipeline")
        pronouns = [p for p in self.grammar.pronouns(self.doc) if not self._offers_a_choice(p)]
        if self.bitext is None:
            return [Question(pronoun) for pronoun in pronouns]
        return tie_to_source(self.bitext, pronouns, self.sentences)

    @cached_property
    def sentences(self) -> list[int]:
        """The number of each token's sentence."""
        starts = [] if self.bitext is None else self.bitext.target_starts.tolist()
        return sentence_numbers(self.doc, starts)

    @cached_property
    def nouns(self) -> list[int]:
        """For each phrase, a number that is the same for all phrases with its noun."""
        return [self.doc[head].lower for head in self.heads]

    def questions_between(self, start: int, end: int) -> list[Question]:
        """Return the questions on the pronouns of some tokens, the end excluded."""
        place = attrgetter("pronoun.token")
        first, last = (bisect_left(self.questions, token, key=place) for token in (start, end))
        return self.questions[first:last]

    def has_complement(self, index: int) -> bool:
        """Whether the next phrase completes this one, as in "the title of the section"."""
        return any(
            following.role in ("prepositional", "other")
            and following.start <= self.phrases[index].end + 1
            for following in self.phrases[index + 1 : index + 2]
        )

    def _offers_a_choice(self, pronoun: Pronoun) -> bool:
        """Whether a slash joins a pronoun to another word, as in a translation of "he/she"."""
        token = self.doc[pronoun.token]
        before = self.doc[max(token.i - 1, 0) : token.i].text_with_ws
        after = self.doc[token.i : token.i + 2].text[len(token) :]
        return "/" in token.text or before.endswith("/") or after.startswith("/")
