"""A Doc's pronouns and noun phrases, and how they are tied to the English side."""

from collections.abc import Mapping
from functools import cached_property

from spacy.tokens import Doc

from ..bitext import Bitext
from ..lang import Grammar, NounPhrase
from ..lang.en import pronouns as english
from ..util.errors import InputError
from .questions import Question, tie_to_source
from .sentences import sentence_numbers


class Mentions:
    """The pronouns of one Doc, and all that they might stand for.

    glossary: A project's own genders, as `Grammar.noun_phrases` takes them.
    """

    def __init__(self, doc: Doc, grammar: Grammar, glossary: Mapping[str, str]) -> None:
        if len(doc) and not doc.has_annotation("POS"):
            raise InputError("this Doc has no parts of speech; add a target_tagger to the pipeline")
        self.doc = doc
        self.grammar = grammar
        self.glossary = glossary
        self.bitext = Bitext.of(doc)

    @cached_property
    def questions(self) -> list[Question]:
        pronouns = self.grammar.pronouns(self.doc)
        if self.bitext is None:
            return [Question(pronoun) for pronoun in pronouns]
        return tie_to_source(self.bitext, pronouns, self.sentences)

    @cached_property
    def phrases(self) -> list[NounPhrase]:
        return self.grammar.noun_phrases(self.doc, self.glossary)

    @cached_property
    def heads(self) -> list[int]:
        return [phrase.head for phrase in self.phrases]

    @cached_property
    def sentences(self) -> list[int]:
        """The number of each token's sentence."""
        starts = [] if self.bitext is None else self.bitext.target_starts.tolist()
        return sentence_numbers(self.doc, starts)

    @cached_property
    def phrases_of_source(self) -> dict[int, list[int]]:
        """For an English word, the indices of the phrases that translate it, in text order."""
        if self.bitext is None:
            return {}
        found: dict[int, list[int]] = {}
        # A name that follows its noun, as in "the file X", has no phrase of its own.
        by_token = {
            token: index
            for index, phrase in enumerate(self.phrases)
            if phrase.kind != "coordination"
            for token in range(phrase.head, phrase.end)
        }
        by_token |= {head: index for index, head in enumerate(self.heads)}
        for source, token in self.bitext.require_links().tolist():
            index = by_token.get(token)
            if index is not None and index not in found.setdefault(source, []):
                found[source].append(index)
        return found

    @cached_property
    def source_numbers(self) -> list[str]:
        """For each phrase, the number of the English noun that it translates, if there is one."""
        numbers = ["Plur" if phrase.kind == "coordination" else "" for phrase in self.phrases]
        if self.bitext is None:
            return numbers
        tags = self.bitext.require_source_tags()
        for source, indices in self.phrases_of_source.items():
            number = english.noun_number(self.bitext.source_norms[source], tags[source])
            for index in indices:
                numbers[index] = number or numbers[index]
        return numbers
