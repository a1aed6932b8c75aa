"""The noun phrases of a translation, and the English words that they translate."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from functools import cached_property
from statistics import median

from spacy.tokens import Doc

from ...bitext import Bitext
from ...lang import Grammar, NounPhrase
from ...lang.en import pronouns as english

_NEIGHBOURS = 3
"""The links of this many words on each side tell where a word's translation should be."""
_MOST_SHIFT = 5
"""How many tokens from that place it may be."""


class LinkedPhrases:
    """The noun phrases of one Doc. Nothing is worked out until it is asked for.

    doc: The translation, with parts of speech.
    bitext: Its source and links, if it has a source.
    grammar: The grammar of the translation's language.
    glossary: A project's own genders, as `Grammar.noun_phrases` takes them.
    """

    def __init__(
        self, doc: Doc, bitext: Bitext | None, grammar: Grammar, glossary: Mapping[str, str]
    ) -> None:
        self.doc = doc
        self.bitext = bitext
        self.grammar = grammar
        self.glossary = glossary

    @cached_property
    def phrases(self) -> list[NounPhrase]:
        return self.grammar.noun_phrases(self.doc, self.glossary)

    @cached_property
    def heads(self) -> list[int]:
        return [phrase.head for phrase in self.phrases]

    @cached_property
    def phrase_of_token(self) -> dict[int, int]:
        """For a token, the index of the phrase that it names."""
        # A name that follows its noun, as in "the file X", has no phrase of its own.
        by_token = {
            token: index
            for index, phrase in enumerate(self.phrases)
            if phrase.kind != "coordination"
            for token in range(phrase.head, phrase.end)
        }
        by_token |= {head: index for index, head in enumerate(self.heads)}
        return by_token

    @cached_property
    def phrases_of_source(self) -> dict[int, list[int]]:
        """For an English word, the indices of the phrases that translate it, in text order."""
        if self.bitext is None:
            return {}
        found: dict[int, list[int]] = {}
        for source, token in self.bitext.require_links().tolist():
            index = self.phrase_of_token.get(token)
            if index is not None and index not in found.setdefault(source, []):
                found[source].append(index)
        return found

    def phrases_for(self, word: int) -> list[int]:
        """Return the phrases that translate an English word, or the compound that it is part of.

        The aligner often links a word such as "Näherei" to only one word of "sewing shop".
        """
        assert self.bitext is not None
        if word in self.phrases_of_source:
            return self.phrases_of_source[word]
        tags = self.bitext.require_source_tags()
        if tags[word] not in english.NOUN_NUMBERS:
            return []
        for neighbour, is_part in ((word - 1, english.MODIFIER_TAGS), (word + 1, ("NN",))):
            if neighbour in self.phrases_of_source and tags[neighbour].startswith(is_part):
                return self.phrases_of_source[neighbour]
        return []

    def guess_phrase_for(self, word: int, segment: int) -> int | None:
        """For an English word without a link, find a phrase without one at about its place."""
        assert self.bitext is not None
        places = [
            token + word - neighbour
            for neighbour in range(word - _NEIGHBOURS, word + _NEIGHBOURS + 1)
            for token in self.bitext.linked_tokens(neighbour)
        ]
        if not places:
            return None
        place = median(places)
        near = range(
            bisect_left(self.heads, place - _MOST_SHIFT),
            bisect_right(self.heads, place + _MOST_SHIFT),
        )
        free = [
            index
            for index in near
            if not self.source_numbers[index]
            if self.bitext.segment_of(self.heads[index]) == segment
        ]
        return min(free, key=lambda index: abs(self.heads[index] - place), default=None)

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
