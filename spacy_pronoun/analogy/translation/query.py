"""One input as the memory sees it."""

from collections.abc import Iterable

import numpy as np

from ...alignment.counts import Floats
from ...alignment.text import Ints
from ...util.words import Numbering
from .candidates import Words
from .lookup import Lookup
from .tokens import join, needs_translation, source_key, split
from .vocabulary import norms


class Query:
    def __init__(self, lookup: Lookup, text: str) -> None:
        self.lookup = lookup
        self.text = text
        self.tokens = split(text)
        self.keys = [source_key(token) for token in self.tokens]
        unknown = len(lookup.source_numbers)
        self.words = np.array([lookup.source_numbers.get(k, unknown) for k in self.keys], np.int32)
        self.translatable = [i for i, key in enumerate(self.keys) if needs_translation(key)]
        self._new = Numbering()

    def number(self, tokens: Iterable[str]) -> Words:
        """Number target tokens. Those that the memory lacks come after its own."""
        known, size = self.lookup.target_numbers, len(self.lookup.target_units)
        return tuple([known.get(token) or size + self._new[token] for token in tokens])

    def spell(self, words: Words) -> str:
        known, new = self.lookup.memory.target_words, list(self._new)
        return join([known[w] if w < len(known) else new[w - len(known)] for w in words])

    def lexical_weights(self, words: Ints, windows: Ints) -> Floats:
        """Weigh spans of the input against spans of these target words."""
        aligner, known = self.lookup.aligner, self.lookup.target_units
        own = aligner.units(norms([*self.keys, *self._new]))
        units = known.take(words, axis=0, mode="clip")
        new = words >= len(known)
        units[new] = own[words[new] - len(known) + len(self.keys)]
        return aligner.lexical_weights(own, units, windows)
