"""One input as the memory sees it."""

from collections.abc import Iterable

import numpy as np

from ...alignment.counts import Floats
from ...alignment.text import Ints
from ...util.words import Numbering
from .candidates import Words
from .lookup import Lookup
from .marking import WORD_START, is_number
from .tokens import detached, is_marked_word, join, needs_translation, source_key, split
from .vocabulary import norms

LONGEST_MINOR_WORD = 3
"""A heading in title case leaves words of up to this many letters in lower case."""


class Query:
    """A marked text, with its tokens numbered as the memory's sources are.

    familiar: Whether a placeholder or a piece of code that the memory lacks is looked up as one
        that it has, so that the phrases around that one serve. `spell` changes it back.
    """

    def __init__(self, lookup: Lookup, text: str, familiar: bool = True) -> None:
        self.lookup = lookup
        self.text = text
        tokens = split(text)
        stand_ins = _stand_ins(lookup, tokens) if familiar and WORD_START in text else {}
        self._originals = {stand_in: token for token, stand_in in stand_ins.items()}
        self.tokens = [stand_ins.get(token, token) for token in tokens]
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
        token = known[word] if word < len(known) else list(self._new)[word - len(known)]
        return self._originals.get(token, token)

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

    def units(self, words: Ints) -> tuple[Ints, Ints]:
        """Return the input's words, and these target words, as the aligner numbers them."""
        lookup = self.lookup
        source = lookup.source_units.take(self.words, axis=0, mode="clip")
        target = lookup.target_units.take(words, axis=0, mode="clip")
        if self._new or self.unknown in self.words:
            own = lookup.aligner.units(norms([*self.keys, *self._new]))
            source, is_new = own[: len(source)], words >= len(lookup.target_units)
            target[is_new] = own[words[is_new] - len(lookup.target_units) + len(source)]
        return source, target


def _stand_ins(lookup: Lookup, tokens: list[str]) -> dict[str, str]:
    """Give each unknown placeholder a known one of its kind, which the text does not have."""
    stand_ins = {}
    taken = set(tokens)
    for token in dict.fromkeys(filter(is_marked_word, tokens)):
        if token not in lookup.source_numbers:
            free = (known for known in lookup.placeholders if known not in taken)
            if like := next((known for known in free if is_number(known) == is_number(token)), ""):
                stand_ins[token] = like
                taken.add(like)
    return stand_ins
