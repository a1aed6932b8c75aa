"""What a word's spelling says about it, in any language."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from ..util.words import normalize

_NUMBER = re.compile(r"\d+(?:[.,:/\\]+\d+)*")
_APOSTROPHE = re.compile("[’‘ʼ]")
_READ_ALOUD = "%‰#&§"
_PAUSE_NAME = re.compile("COMMA|FULL STOP|COLON|QUESTION MARK|EXCLAMATION MARK|ELLIPSIS|DANDA")
_UNSPACED_CLAUSE = re.compile(
    "[\u3040-\u309f\u3400-\u9fff]{5}|[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff]{13}"
)
"""More letters in a row than most words have, in a script that is written without spaces: Han and
hiragana; or Thai, Lao, Burmese, Khmer and kana, whose words are longer."""
_OPENED_BY = {"”": "“„”", "“": "„", "»": "«", "«": "»", "„": ""}
"""For each double quotation mark, those that it closes in some language."""


def spell(word: str) -> str:
    """Return the word in its own case with every number as 0, or "" for punctuation."""
    if word.isascii() and word.isalpha():
        return word
    if all(unicodedata.category(c)[0] == "P" and c not in _READ_ALOUD for c in word):
        return ""
    return _NUMBER.sub("0", _APOSTROPHE.sub("'", unicodedata.normalize("NFC", word)))


def is_closing(word: str) -> bool:
    """Whether a word is closing punctuation in any script: a comma, a stop or a closing bracket.

    Quotation marks are not, since each of them opens in some language.
    """
    return bool(word) and not word[0].isalnum() and all(map(_is_closing_mark, word))


def _is_closing_mark(mark: str) -> bool:
    category, name = unicodedata.category(mark), unicodedata.name(mark, "")
    if category == "Po":
        return bool(_PAUSE_NAME.search(name)) and "INVERTED" not in name
    return category == "Pe"


def closing_quotes(words: Sequence[str]) -> Iterator[int]:
    """Yield the places of a sentence's curly quotes and guillemets that end a quotation.

    >>> list(closing_quotes("„ Ja “ , “ yes ” , » ja «".split()))
    [2, 6, 10]
    """
    if _OPENED_BY.keys().isdisjoint(words):
        return
    opened: list[str] = []
    for i, word in enumerate(words):
        if word not in _OPENED_BY:
            continue
        if opened and opened[-1] in _OPENED_BY[word]:
            opened.pop()
            yield i
        elif i + 1 == len(words) or words[i + 1] in (",", ".", "，", "。"):
            yield i  # The quotation began in an earlier sentence.
        else:
            opened.append(word)


def is_unsegmented(counts: Iterable[tuple[str, int]]) -> bool:
    """Whether a text's words, given with their counts, are mostly whole unspaced clauses."""
    unsegmented = total = 0
    for word, count in counts:
        total += len(word) * count
        if _UNSPACED_CLAUSE.search(word):
            unsegmented += len(word) * count
    return unsegmented > total / 2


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
