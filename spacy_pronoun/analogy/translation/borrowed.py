"""Finds a draft that the memory has as the translation of a text with another meaning.

Word by word it may pass: `Type` is part of every translation of `Proxy type`, and `zero, not one`
has the very words of `one, not zero`.
"""

import numpy as np

from ...alignment.text import Ints
from .agreement import text_keys
from .corpus import EDGE
from .memory import Memory
from .vocabulary import Side

MOST_ENTRIES = 20
"""How many entries with one translation are compared."""


class Translations:
    """The memory's entries, by the words of their translations that carry meaning."""

    def __init__(self, memory: Memory, source: Side, target: Side) -> None:
        self._memory, self._source, self._spans = memory, source, source.entry_spans
        forms = memory.glossary.forms[target.running]
        kept = forms[memory.glossary.target.meaningful[forms] | (forms == EDGE)]
        keys = text_keys(kept, Side([], kept).entry_spans)
        self._entries = np.argsort(keys, kind="stable")
        self._keys = keys[self._entries]

    def is_anothers(self, source: Ints, draft: Ints) -> bool:
        """Does the draft translate only a part of the source, or its words in another order?

        source, draft: Their words that carry meaning, all of which the memory must have.
        """
        (key,) = text_keys(draft, np.array([[0, len(draft)]], np.int32))
        first, after = self._keys.searchsorted(key), self._keys.searchsorted(key, "right")
        own = self._memory.stems[source].tolist()
        others = [self._stems(entry) for entry in self._entries[first:after][:MOST_ENTRIES]]
        return own not in others and any(
            set(other) < set(own) or sorted(other) == sorted(own) for other in others if other
        )

    def _stems(self, entry: int) -> list[int]:
        words = self._source.running[slice(*self._spans[entry])]
        return self._memory.stems[words[self._memory.glossary.source.meaningful[words]]].tolist()
