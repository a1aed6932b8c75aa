"""Text as tokens that can be put together again, in any language and in any order.

Punctuation and tags own the white space around them; two words get one space between them.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ...formats.placeholders import IN_ORDER, VARIABLE
from ...formats.records import PLACEHOLDER

MAX_TOKENS = 1000
"""A longer sentence gets an exact match or nothing, and a longer chunk is not learned."""

_MARKS = "".join(chr(c) for c in range(0x300, 0x2000) if unicodedata.category(chr(c))[0] == "M")
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_TAG = rf"</?[A-Za-z]\w{{0,30}}(?:\s[^<>]{{0,300}})?/?>|{PLACEHOLDER}"
_NUMBER = r"(?:(?<![^\s(\[=])[-−])?\d+(?:[.,:]\d+)*"
_CODE = r"https?://\S{1,500}[\w/]|(?::\w{1,20}:)?`{1,2}[^`\s]{1,80}`{1,2}"
_CLITIC = r"n['’]t\b|['’](?:[smd]|re|ve|ll)\b"
_LETTER = rf"[^\W{_UNSPACED}]|[{_MARKS}]"
_WORD = rf"(?:{VARIABLE}|{_NUMBER}|(?!n['’]t\b)(?:{_LETTER}))+(?:(?!{_CLITIC})['’](?=\w))?"
_WORDS = rf"{_CODE}|(?<=[\w}}])(?:{_CLITIC})|{_WORD}|\w"
_TOKEN = re.compile(rf"\s?(?:{_TAG})\s?|{_WORDS}|\s?(?!{_WORDS}|{_TAG})\S\s?")
_GUARDED = re.compile(f"{_TAG}|{VARIABLE}|{_NUMBER}")
_OPENERS = "\"'«“„¿¡(-–— \xa0\u202f"
# After a stop and before no lower-case letter, but not after the likes of "J." and "Mr.".
_BETWEEN_SENTENCES = re.compile(
    r"(?<=[.!?])(?<!\b\w\.)(?<!\b[A-Z][a-z]\.)(?<!\bMrs\.)(\s+)(?=[^\W\d_a-zà-ÿ]|[%{<])"
)
_SPACES = re.compile(r"\s{2,}|[\t-\r]")
_PLAIN = str.maketrans("’\xa0\u202f\u2009", "'   ")


def split(text: str) -> list[str]:
    return _TOKEN.findall(_SPACES.sub(" ", unicodedata.normalize("NFC", text)))


def sentences(text: str) -> list[str]:
    """Return a segment's sentences, and between them the white space that parts them."""
    return _BETWEEN_SENTENCES.split(text)


def plain(text: str) -> str:
    """Return the text with straight apostrophes and ordinary spaces."""
    return text.translate(_PLAIN)


@lru_cache(maxsize=1 << 16)
def source_key(token: str) -> str:
    """Return the form under which a source token is looked up."""
    key = plain(token).strip()
    if key in (".", "!", "?") and token[-1].isspace():
        return key + " "  # translated like a last stop, it would lose its space
    return key if guarded(key) else key.lower()


@lru_cache(maxsize=1 << 16)
def _spaced(token: str) -> tuple[bool, bool]:
    """Say whether a token needs a space from a word on its left, and from one on its right."""
    if re.fullmatch(_CLITIC, token):
        return False, True
    word = not re.match(f"[{_UNSPACED}]|{_TAG}", token) and bool(re.match(_WORDS, token))
    return word, word and token[-1] not in "'’"


def detached(token: str) -> str:
    """Return a source token for copying: a clitic must not stick to a word of the translation."""
    return f" {token} " if re.fullmatch(_CLITIC, token) else token


def join(tokens: Iterable[str]) -> str:
    text, open_end = "", False
    for token in tokens:
        left, right = _spaced(token)
        if token[0].isspace():
            text = text.rstrip()
        text += " " + token if left and open_end else token
        open_end = right
    return text


def capitalized_like(source: str, target: str) -> str:
    """Start the target with a capital, unless the source starts in lower case."""
    start = len(target) - len(target.lstrip(_OPENERS))
    if source.lstrip(_OPENERS)[:1].islower() or re.match(_CODE, target[start:]):
        return target
    return target[:start] + target[start : start + 1].upper() + target[start + 1 :]


def guarded(text: str) -> list[str]:
    """Return the numbers, placeholders and tags, which a translation must keep."""
    return _GUARDED.findall(text)


@lru_cache(maxsize=1 << 16)
def needs_translation(token: str) -> bool:
    return any(map(str.isalpha, token)) and not guarded(token)


def _is_number(guard: str) -> bool:
    return guard.lstrip("-−")[0].isdigit()


def masked(text: str) -> str:
    """Return the text with all numbers alike, and all placeholders."""
    return _GUARDED.sub(lambda match: "0" if _is_number(match[0]) else "\0", text)


def swap_guarded(target: str, old_source: str, new_source: str) -> str:
    """Give the translation of one source the numbers and placeholders of another, in turn."""
    swaps: dict[str, list[str]] = {}
    for old, new in zip(guarded(old_source), guarded(new_source), strict=False):
        swaps.setdefault(old, []).append(new)
    return _GUARDED.sub(lambda match: (swaps.get(match[0]) or [match[0]]).pop(0), target)


def keeps_guarded(source: str, target: str, by_human: bool = False) -> bool:
    """Say whether both texts have the same numbers, placeholders and tags.

    Placeholders that are filled in turn, such as %s, must keep their order. A human may also have
    changed a number's separators, or put a word in figures.
    """
    wanted, found = guarded(source), guarded(target)
    if wanted == found:
        return True
    if by_human:
        if not set(re.findall(r"\d+", source)) <= set(re.findall(r"\d+", target)):
            return False
        wanted, found = ([x for x in side if not _is_number(x)] for side in (wanted, found))
    first, second = ([x for x in side if re.fullmatch(IN_ORDER, x)] for side in (wanted, found))
    return sorted(wanted) == sorted(found) and first == second
