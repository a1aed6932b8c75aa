"""Lists the nouns that a slot might refer to, and describes what speaks for each."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ...lang.en.clauses import DETERMINER_TAGS, MODIFIER_TAGS
from ...lang.en.pronouns import NOUN_NUMBERS
from . import key
from .sides import Sides, gender_and_number

LOOKBACK = 120
"""How many words before a pronoun its antecedent is looked for."""
N_FEATURES = 18
"""How many features a candidate has: ten of its own, and eight that relate it to the slot."""
KINDS = list(product(["", "Masc", "Fem", "Neut"], ["", "Sing", "Plur"]))
"""The genders and numbers that a noun can have. An empty one is unknown."""

_FOLLOWING_NOUNS = 2
"""How many nouns after the pronoun, in its own sentence, are candidates too."""
_SOURCE_LEFT, _SOURCE_RIGHT = 5, 2
"""How many words around a noun's source word are read."""
_MODIFIERS = frozenset(["DET", "ADJ", "NUM"])
_CONTENT_WORDS = frozenset(["VERB", "NOUN", "PROPN"])


class Noun(NamedTuple):
    """A candidate, as it is for every slot."""

    word: int
    kind: int
    """An index into KINDS."""
    numbers: tuple[str, str]
    """Its number in the target and in the source."""
    role: str
    """The part of speech of the word before its phrase, which hints at its role."""
    keys: list[int]
    """Its own features."""

    def fits(self, number: str) -> bool:
        """Tell whether a pronoun of this number, which may be unknown, could stand for it."""
        return not number or number in self.numbers


class Candidates:
    """Lists and describes the candidates for each slot of one document.

    sides: The document.
    mentions: The word and the number of every slot. Slots of one number may form a chain.
    blind: Show no gender in the words around a noun, and list no noun that follows the slot.
    """

    def __init__(self, sides: Sides, mentions: Iterable[tuple[int, str]], blind: bool) -> None:
        self.sides = sides
        self.blind = blind
        self._chains: dict[str, list[int]] = {}
        for word, number in sorted(mentions):
            self._chains.setdefault(number, []).append(word)
        self._noun_words = [i for i, pos in enumerate(sides.pos) if pos in ("NOUN", "PROPN")]
        self._nouns: dict[int, Noun] = {}
        self._sentences: list[int] = sides.sentences.tolist()
        is_finite = ["Form=Fin" in morph for morph in sides.morph]
        self._verbs_so_far: list[int] = np.cumsum(is_finite).tolist()
        # Of several source words that are linked to one target word, a noun is preferred.
        self._sources: dict[int, int] = {}
        for source, word in sides.links:
            if word not in self._sources or sides.source_tags[source] in NOUN_NUMBERS:
                self._sources[word] = source

    def choose(self, word: int, number: str, limit: int) -> list[Noun]:
        """List a slot's candidates.

        word, number: The slot's word, and the number of its pronoun.
        limit: The most to return. The nearest third may have any number, and the rest must fit.
        RETURNS: The nouns that follow the slot, then those before it, nearest first.
        """
        start = bisect_left(self._noun_words, word - LOOKBACK)
        end = bisect_left(self._noun_words, word)
        places = self._noun_words[start:end][::-1]
        if not self.blind:
            following = self._noun_words[end : end + _FOLLOWING_NOUNS]
            sentence = self._sentences[word]
            places = [place for place in following if self._sentences[place] == sentence] + places
        nouns = [self._noun(place) for place in places]
        near = limit // 3
        far = [noun for noun in nouns[near:] if noun.fits(number)]
        return (nouns[:near] + far)[:limit]

    def describe(self, nouns: list[Noun], word: int, number: str) -> list[list[int]]:
        """Describe a slot's candidates.

        nouns: The result of `choose`.
        word, number: The slot's word, and the number of its pronoun.
        RETURNS: Each noun's N_FEATURES keys. Counts are capped, so that rare ones share a key.
        """
        chain = self._chains[number]
        place_in_chain = bisect_left(chain, word)
        mentions = Counter(self.sides.words[noun.word] for noun in nouns)
        rivals = sorted(noun.word for noun in nouns if noun.fits(number))
        rivals_before_slot = bisect_left(rivals, word)
        rows = []
        for noun in nouns:
            # The heir is the first pronoun after the noun, which may have taken it up already.
            next_in_chain = bisect_left(chain, noun.word)
            pronouns_between = max(place_in_chain - next_in_chain, 0)
            heir = chain[next_in_chain] if pronouns_between else word
            rivals_before_noun = bisect_left(rivals, noun.word)
            rank = rivals_before_slot - rivals_before_noun
            rank_for_heir = bisect_left(rivals, heir) - rivals_before_noun
            sentences = self._sentences[word] - self._sentences[noun.word]
            sentences_to_heir = min(self._sentences[heir] - self._sentences[noun.word], 3)
            verbs = self._verbs_so_far[word] - self._verbs_so_far[noun.word]
            repeats = mentions[self.sides.words[noun.word]]
            relations = (
                ("number", number, *noun.numbers),
                ("sentences", min(sentences, 4), noun.role),
                ("rank", _capped(rank, 8), noun.fits(number)),
                ("distance", (word - noun.word).bit_length(), noun.word < word),
                ("verbs", _capped(verbs, 5), sentences == 0, noun.role),
                ("chain", min(pronouns_between, 3), sentences_to_heir, noun.role),
                ("heir", _capped(rank_for_heir, 6), sentences_to_heir),
                ("mentions", min(repeats, 3), min(len(rivals), 4)),
            )
            rows.append([*noun.keys, *map(_relation_key, relations)])
        return rows

    def _noun(self, word: int) -> Noun:
        if word not in self._nouns:
            self._nouns[word] = self._read_noun(word)
        return self._nouns[word]

    def _read_noun(self, word: int) -> Noun:
        sides, sentence = self.sides, self._sentences[word]

        def in_sentence(i: int) -> bool:
            return 0 <= i < len(sides.words) and self._sentences[i] == sentence

        def pos(i: int) -> str:
            return sides.pos[i] if in_sentence(i) else ""

        def function_word(i: int) -> str:
            if not in_sentence(i) or sides.pos[i] in _CONTENT_WORDS:
                return ""
            return sides.pair.grammar.neutralize(sides.words[i]) if self.blind else sides.words[i]

        start, end = word, word + 1
        while pos(start - 1) in _MODIFIERS:
            start -= 1
        while pos(end) == "ADJ":
            end += 1
        has_modifier = start < word
        role = pos(start - 1)
        gender, number = gender_and_number(sides.morph[word])
        if sides.pos[word] == "PROPN" and not has_modifier:
            gender = ""  # A bare name shows no gender, and a person's is never guessed.
        source_number, source_features = self._read_source(word)
        features = [
            f"noun {sides.words[word]}",
            f"determiner {function_word(start)} {sides.pos[word]}",
            f"governor {function_word(start - 1)}",
            f"follower {function_word(end)}",
            f"frame {role} {pos(end)} {min(self._verbs_in_sentence_up_to(word), 2)}",
            f"outer frame {pos(start - 2)} {role} {has_modifier}",
            *source_features,
        ]
        kind = KINDS.index((gender, number)) if (gender, number) in KINDS else 0
        return Noun(word, kind, (number, source_number), role, list(map(key, features)))

    def _verbs_in_sentence_up_to(self, word: int) -> int:
        first = bisect_left(self._sentences, self._sentences[word])
        in_earlier_sentences = self._verbs_so_far[first - 1] if first else 0
        return self._verbs_so_far[word] - in_earlier_sentences

    def _read_source(self, word: int) -> tuple[str, list[str]]:
        """Return the number and the features of the source word that a noun translates."""
        sides, source = self.sides, self._sources.get(word, -1)
        words = sides.source_window(sides.source_words, source, _SOURCE_LEFT, _SOURCE_RIGHT)
        tags = sides.source_window(sides.source_tags, source, _SOURCE_LEFT, _SOURCE_RIGHT)
        start = noun = _SOURCE_LEFT
        while start > 1 and tags[start - 1] in MODIFIER_TAGS:
            start -= 1
        determiner = words[start] if tags[start] in DETERMINER_TAGS else ""
        return NOUN_NUMBERS.get(tags[noun], ""), [
            f"source noun {words[noun]}",
            f"source determiner {determiner} {tags[noun]}",
            f"source frame {tags[start - 1]} {tags[noun + 1]}",
            f"source after {tags[noun + 1]} {tags[noun + 2]}",
        ]


def _capped(count: int, most: int) -> int:
    """Limit a count. It is negative for a noun after the slot, and all of those become -1."""
    return max(-1, min(count, most))


@cache
def _relation_key(relation: tuple[object, ...]) -> int:
    return key(" ".join(map(str, relation)))
