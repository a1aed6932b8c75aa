"""What the two strategies share: a word becomes one letter, and a string of letters is cut."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeVar

K = TypeVar("K")

_MEMO_SIZE = 1 << 18


class Memo(dict[K, str]):
    """Remembers a function's results, up to a fixed number. A look-up is twice as fast as a call
    through `lru_cache`, and there is one for every token.
    """

    def __init__(self, function: Callable[[K], str]) -> None:
        self._function = function

    def __missing__(self, key: K) -> str:
        if len(self) >= _MEMO_SIZE:
            self.clear()
        self[key] = value = self._function(key)
        return value


class Cutter(ABC):
    """Cuts sentences into chunks."""

    def __init__(self) -> None:
        self._codes = Memo(self.code)

    @abstractmethod
    def code(self, word: str) -> str:
        """Return the letter for a word as it is written."""

    @abstractmethod
    def cut_codes(self, codes: str) -> list[tuple[int, int]]:
        """Return the start and end of each chunk, given the letters of one sentence."""

    def spans(self, words: Sequence[str]) -> list[tuple[int, int]]:
        """Return the start and end of each chunk of one sentence. Every word is in one chunk."""
        return self.cut_codes("".join(map(self._codes.__getitem__, words)))

    def chunks(self, words: Sequence[str]) -> list[str]:
        """Return the chunks of one sentence, each with its words joined by spaces."""
        return [" ".join(words[start:end]) for start, end in self.spans(words)]
