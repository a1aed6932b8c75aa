"""What the two strategies share: a word becomes one letter, and a string of letters is cut."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import TypeVar

K = TypeVar("K")

_MEMO_SIZE = 1 << 18


class Memo(dict[K, str]):
    """Remembers a function's results, up to a fixed number. Faster than `lru_cache`."""

    def __init__(self, function: Callable[[K], str]) -> None:
        self._function = function

    def __missing__(self, key: K) -> str:
        if len(self) >= _MEMO_SIZE:
            self.clear()
        self[key] = value = self._function(key)
        return value


class Cutter(ABC):
    """Cuts sentences into chunks."""

    pattern: re.Pattern[str]
    """Matches the letters of one chunk."""

    def __init__(self) -> None:
        self.codes = Memo(self.code)

    @abstractmethod
    def code(self, word: str) -> str:
        """Return the letter for a word as it is written."""

    def quote_code(self, code: str, opens: bool) -> str:
        """Return the letter for a quotation mark that is known to open or to close."""
        return code

    def sentence_codes(self, words: Sequence[str]) -> str:
        """Return the letters for the words of one sentence."""
        return "".join(map(self.codes.__getitem__, words))

    def spans(self, words: Sequence[str]) -> list[tuple[int, int]]:
        """Return the start and end of each chunk of one sentence. Every word is in one chunk."""
        codes = self.sentence_codes(words)
        return list(pairwise(accumulate(map(len, self.pattern.findall(codes)), initial=0)))

    def chunks(self, words: Sequence[str]) -> list[str]:
        """Return the chunks of one sentence, each with its words joined by spaces."""
        return [" ".join(words[start:end]) for start, end in self.spans(words)]
