"""What a word's spelling says about it, in any language."""

import re
import unicodedata

from ..util.words import normalize

_NUMBER = re.compile(r"\d+(?:[.,:/\\]+\d+)*")
_APOSTROPHE = re.compile("[’‘ʼ]")
_READ_ALOUD = "%‰#&§"


def spell(word: str) -> str:
    """Return the word in its own case with every number as 0, or "" for punctuation."""
    if word.isascii() and word.isalpha():
        return word
    if all(unicodedata.category(c)[0] == "P" and c not in _READ_ALOUD for c in word):
        return ""
    return _NUMBER.sub("0", _APOSTROPHE.sub("'", unicodedata.normalize("NFC", word)))


def shape(word: str) -> str:
    """Tell numbers (0), signs ($), capitalised (A), hyphenated (-) and other words (a) apart."""
    if "0" in word:
        return "0"
    if not any(map(str.isalpha, word)):
        return "$"
    return "A" if word[0].isupper() else "-" if "-" in word else "a"


def endings(word: str) -> list[str]:
    """Return the shape with the last three, two, one and no letters: `a*ing`, ..., `a*`."""
    start, word = shape(word), normalize(word)
    return [f"{start}*{word[-length:]}" for length in (3, 2, 1)] + [f"{start}*"]
