"""One input as the memory sees it."""

from collections.abc import Iterable

import numpy as np

from ...alignment.counts import Floats
from ...alignment.text import Ints
from ...util.words import Numbering
from .candidates import Words
from .lookup import Lookup
from .tokens import detached, join, needs_translation, source_key, split
from .vocabulary import norms

LONGEST_MINOR_WORD = 3
"""A heading in title case leaves words of up to this many letters in lower case."""


class Query:
    """A marked text, with its tokens numbered as the memory's sources are."""

    def __init__(self, lookup: Lookup, text: str) -> None:
        self.lookup = lookup
        self.text = text
        self.tokens = split(text)
        self.keys = [source_key(token) for token in self.tokens]
        self.unknown = len(lookup.source_numbers)
        """The number of every word that the memory lacks."""
        numbers = [lookup.source_numbers.get(key, self.unknown) for key in self.keys]
        self.words = np.array(numbers, np.int32)
        self.translatable = [i for i, key in enumerate(self.keys) if needs_translation(key)]
        """The places of the words, as against marks, numbers and markup."""
        self.names = {i for i in self.translatable if self._looks_like_a_name(i)}
        """The places of the words that may be copied. A near match can show more of them."""
        self._new = Numbering()

    def _looks_like_a_name(self, i: int) -> bool:
        token = self.tokens[i]
        if token.islower():
            return False
        if any(map(str.isupper, token[1:])):
            return not self.text.isupper() or len(self.translatable) == 1
        follows_a_word = i - 1 in self.translatable
        if not (token[0].isupper() and follows_a_word and self.words[i] == self.unknown):
            return False
        others = (self.tokens[other] for other in self.translatable)
        return any(word.islower() and len(word) > LONGEST_MINOR_WORD for word in others)

    def number(self, tokens: Iterable[str]) -> Words:
        """Number target tokens. Those that the memory lacks come after its own."""
        known, size = self.lookup.target_numbers, len(self.lookup.target_units)
        return tuple([known.get(token) or size + self._new[token] for token in tokens])

    def copies(self) -> dict[int, int]:
        """Return the target number of each token that is a name or may have been copied."""
        known, size = self.lookup.target_numbers, len(self.lookup.target_units)
        copies = {}
        for i, token in enumerate(map(detached, self.tokens)):
            if token in self._new:
                copies[i] = size + self._new[token]
            elif token in known and (i in self.names or self.words[i] == self.unknown):
                copies[i] = known[token]
        return copies

    def token(self, word: int) -> str:
        """Return the target token that has this number."""
        known = self.lookup.memory.target_words
        return known[word] if word < len(known) else list(self._new)[word - len(known)]

    def spell(self, words: Words) -> str:
        """Return the text of some target tokens."""
        return join(map(self.token, words)).strip()

    def traits(self, words: Ints) -> Floats:
        """Return a row of `lookup.describe` for each of these target words."""
        known = self.lookup.target_traits
        traits = known.take(words, axis=0, mode="clip")
        if self._new:
            is_new = words >= len(known)
            traits[is_new] = self.lookup.describe(self._new)[words[is_new] - len(known)]
        return traits

    def lexical_weights(self, words: Ints, windows: Ints) -> Floats:
        """Weigh spans of the input against spans of these target words."""
        aligner, known = self.lookup.aligner, self.lookup.target_units
        own = aligner.units(norms([*self.keys, *self._new]))
        units = known.take(words, axis=0, mode="clip")
        new = words >= len(known)
        units[new] = own[words[new] - len(known) + len(self.keys)]
        return aligner.lexical_weights(own, units, windows)
