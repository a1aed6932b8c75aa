"""Gives a word one spelling, however it was typed or tokenised, and gives words numbers."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_TYPOGRAPHY = str.maketrans("’‘ʼ“”«»„‑", '\'\'\'"""""-')


@lru_cache(maxsize=1 << 16)
def normalize(word: str) -> str:
    """Return the word in lower case, with composed accents and straight quotes."""
    return unicodedata.normalize("NFC", word).lower().translate(_TYPOGRAPHY)


def normalize_all(words: Iterable[str]) -> list[str]:
    """Normalise running words one for one. Moses' `doesn 't` becomes spaCy's `does n't`."""
    norms = list(map(normalize, words))
    if "'t" in norms:
        for i in range(1, len(norms)):
            if norms[i] == "'t" and len(norms[i - 1]) > 1 and norms[i - 1].endswith("n"):
                norms[i - 1 : i + 1] = norms[i - 1][:-1], "n't"
    return norms


class Numbering(dict[str, int]):
    """Gives each new string the next number."""

    def __missing__(self, key: str) -> int:
        self[key] = number = len(self)
        return number
