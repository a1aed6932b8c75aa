"""The nouns that a slot might refer to, and what speaks for each."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from . import key
from .sides import Sides, gender_and_number

LOOKBACK = 120
"""How many words before a pronoun its antecedent is looked for."""

N_FEATURES = 18
KINDS = list(product(["", "Masc", "Fem", "Neut"], ["", "Sing", "Plur"]))

_MODIFIERS = frozenset(["DET", "ADJ", "NUM"])
_SOURCE_MODIFIERS = frozenset(["DT", "JJ", "JJR", "JJS", "CD", "NN", "NNP", "PRP$", "POS", "HYPH"])
_SOURCE_NUMBERS = {"NN": "Sing", "NNP": "Sing", "NNS": "Plur", "NNPS": "Plur"}


class Noun(NamedTuple):
    word: int
    kind: int
    """An index into KINDS."""
    numbers: tuple[str, str]
    """In the target and in the source."""
    role: str
    keys: list[int]


class Candidates:
    """Lists and describes the candidates for each slot of one document.

    mentions: The word and number of every slot. Those of one number may form a chain.
    blind: As for Context.
    """

    def __init__(self, sides: Sides, mentions: Iterable[tuple[int, str]], blind: bool) -> None:
        self.sides = sides
        self.blind = blind
        self._chains: dict[str, list[int]] = {}
        for word, number in sorted(mentions):
            self._chains.setdefault(number, []).append(word)
        self._places = [i for i, pos in enumerate(sides.pos) if pos in ("NOUN", "PROPN")]
        self._nouns: dict[int, Noun] = {}
        self._sentences: list[int] = sides.sentences.tolist()
        self._verbs: list[int] = np.cumsum(["Form=Fin" in m for m in sides.morph]).tolist()
        self._sources: dict[int, int] = {}
        for source, word in sides.links:
            if word not in self._sources or sides.source_tags[source] in _SOURCE_NUMBERS:
                self._sources[word] = source

    def choose(self, word: int, number: str, limit: int) -> list[Noun]:
        """Return the nearest nouns, most of them of the pronoun's number, nearest first."""
        end = bisect_left(self._places, word)
        places = self._places[bisect_left(self._places, word - LOOKBACK) : end]
        nouns = [self._noun(place) for place in reversed(places)]
        if not self.blind:
            same_sentence = self._sentences[word]
            after = [p for p in self._places[end : end + 2] if self._sentences[p] == same_sentence]
            nouns = [*map(self._noun, after), *nouns]
        near = limit // 3
        far = [noun for noun in nouns[near:] if not number or number in noun.numbers]
        return (nouns[:near] + far)[:limit]

    def describe(self, nouns: list[Noun], word: int, number: str) -> list[list[int]]:
        """Return each candidate's feature keys: its own, then its relation to the slot."""
        chain = self._chains[number]
        position = bisect_left(chain, word)
        mentions = Counter(self.sides.words[noun.word] for noun in nouns)
        rivals = [noun.word for noun in nouns if not number or number in noun.numbers]
        rivals.sort()
        rows = []
        for noun in nouns:
            first = bisect_left(chain, noun.word)
            # A pronoun between the noun and the slot may have taken the noun up already.
            heir = chain[first] if first < position else word
            rank = bisect_left(rivals, noun.word)
            fits = not number or number in noun.numbers
            sentences = self._sentences[word] - self._sentences[noun.word]
            to_heir = min(self._sentences[heir] - self._sentences[noun.word], 3)
            verbs = max(-1, min(self._verbs[word] - self._verbs[noun.word], 5))
            relations = (
                ("number", number, *noun.numbers),
                ("sentences", min(sentences, 4), noun.role),
                ("rank", max(-1, min(bisect_left(rivals, word) - rank, 8)), fits),
                ("distance", (word - noun.word).bit_length(), noun.word < word),
                ("verbs", verbs, sentences == 0, noun.role),
                ("chain", max(0, min(position - first, 3)), to_heir, noun.role),
                ("heir", max(-1, min(bisect_left(rivals, heir) - rank, 6)), to_heir),
                ("mentions", min(mentions[self.sides.words[noun.word]], 3), min(len(rivals), 4)),
            )
            rows.append([*noun.keys, *map(_relation_key, relations)])
        return rows

    def _noun(self, word: int) -> Noun:
        if word not in self._nouns:
            self._nouns[word] = self._read_noun(word)
        return self._nouns[word]

    def _read_noun(self, word: int) -> Noun:
        sides, sentence = self.sides, self._sentences[word]

        def at(i: int) -> tuple[str, str]:
            if not 0 <= i < len(sides.words) or self._sentences[i] != sentence:
                return "", ""
            text = sides.words[i]
            return sides.pair.grammar.neutralize(text) if self.blind else text, sides.pos[i]

        start, end = word, word + 1
        while at(start - 1)[1] in _MODIFIERS:
            start -= 1
        while at(end)[1] == "ADJ":
            end += 1
        (governor, governor_pos), (follower, follower_pos) = at(start - 1), at(end)
        first = bisect_left(self._sentences, sentence)
        verbs_before = min(self._verbs[word] - (self._verbs[first - 1] if first else 0), 2)
        gender, number = gender_and_number(sides.morph[word])
        if sides.pos[word] == "PROPN" and start == word:
            gender = ""  # A bare name shows none, and a person's is not ours to guess.
        source_number, source_features = self._read_source(word)
        features = [
            f"noun {sides.words[word]}",
            f"determiner {at(start)[0] if start < word else ''} {sides.pos[word]}",
            f"governor {governor if governor_pos not in ('VERB', 'NOUN', 'PROPN') else ''}",
            f"follower {follower if follower_pos not in ('VERB', 'NOUN', 'PROPN') else ''}",
            f"frame {governor_pos} {follower_pos} {verbs_before}",
            f"outer frame {at(start - 2)[1]} {governor_pos} {start < word}",
            *source_features,
        ]
        kind = KINDS.index((gender, number)) if (gender, number) in KINDS else 0
        return Noun(word, kind, (number, source_number), governor_pos, list(map(key, features)))

    def _read_source(self, word: int) -> tuple[str, list[str]]:
        sides, source = self.sides, self._sources.get(word, -1)
        words = sides.source_window(sides.source_words, source, 5, 2)
        tags = sides.source_window(sides.source_tags, source, 5, 2)
        start = 5
        while start > 1 and tags[start - 1] in _SOURCE_MODIFIERS:
            start -= 1
        return _SOURCE_NUMBERS.get(tags[5], ""), [
            f"source noun {words[5]}",
            f"source determiner {words[start] if tags[start] in ('DT', 'PRP$') else ''} {tags[5]}",
            f"source frame {tags[start - 1]} {tags[6]}",
            f"source after {tags[6]} {tags[7]}",
        ]


@cache
def _relation_key(relation: tuple[object, ...]) -> int:
    return key(" ".join(map(str, relation)))
