"""Marked text as tokens that can be put together again, in any language and in any order.

Punctuation and tags own the white space around them; two words get one space between them.
Numbers and all that `marking` has marked are *guarded*: a translation must keep them.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from .marking import (
    END,
    MARKED,
    MARKED_TAG,
    MARKED_WORD,
    MENU_SLASH,
    TAG_START,
    WORD_START,
    outside_marks,
)

MAX_TOKENS = 1000
"""A longer sentence gets an exact match or nothing, and a longer chunk is not learned."""
LONGEST_UNIT = 3
"""A token with a number or placeholder in it, such as `10px`, is copied up to so many letters."""
QUOTES = "\"'`“‘«”’»"

_ACCENTS = "".join(chr(c) for c in range(0x300, 0x2000) if unicodedata.category(chr(c))[0] == "M")
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_NUMBER = r"(?:(?<![^\s(\[=])[-−])?\d+(?:[.,:]\d+)*"
_CLITIC = r"n['’]t\b|['’](?:[smd]|re|ve|ll)\b"
_LETTER = rf"[^\W{_UNSPACED}]|[{_ACCENTS}]"
_ELISION = rf"(?!{_CLITIC})['’](?=\w)"
_WORD = rf"(?:{MARKED_WORD}|{_NUMBER}|(?!n['’]t\b)(?:{_LETTER}))+(?:{_ELISION})?"
_WORDS = rf"(?<=[\w{END}])(?:{_CLITIC})|{_WORD}|\w"
_PUNCTUATION = rf"(?!{_WORDS}|{TAG_START})(?:\.\.\.|&&|[-=]>|<-|>>|<<|[=!<>]=|\S)"
_TOKEN = re.compile(rf"\s?{MARKED_TAG}\s?|{_WORDS}|\s?{_PUNCTUATION}\s?")
_GUARDED = re.compile(f"{MARKED.pattern}|{_NUMBER}")

_OPENERS = re.compile(rf"(?:[\"'«“„¿¡(\[\-–—\s]|{MARKED_TAG})*")
_BREAK = rf"{TAG_START}\s+{END}|{MENU_SLASH}"
_BETWEEN_SENTENCES = re.compile(
    rf"""
    (?P<gap>
        {_BREAK}
        | (?<=[.!?]) (?<!\b\w\.) (?<!\b[A-Z][a-z]\.) (?<!\bMrs\.)  # not "J." or "Mr."
          \s+ (?=[^\W\d_a-zà-ÿ] | {WORD_START} | {TAG_START})
    )
    | {MARKED.pattern}
    """,
    re.VERBOSE,
)
_FILLED_IN_TURN = re.compile(
    rf"{WORD_START}(?:%(?!\d+\$|\()[^A-Za-z]*[a-zA-Z@]+|\{{(?:[:!].*)?\}}){END}"
)
_VARIABLE = re.compile(rf"{WORD_START}[%{{$\ufffc]")
_POSITION = re.compile(r"(?<=%)\d+\$")
_FORMAT_SIGNS = "%{}\\"
"""A stray one of these would break a format string."""
_PLAIN = str.maketrans("’\xa0\u202f\u2009", "'   ")


def split(text: str) -> list[str]:
    """Cut marked text into tokens."""
    return _TOKEN.findall(unicodedata.normalize("NFC", text))


def sentences(text: str) -> list[str]:
    """Return a marked segment's sentences and lines, and between them what parts them."""
    parts: list[str] = []
    done = 0
    for match in _BETWEEN_SENTENCES.finditer(text):
        if match["gap"]:
            parts += text[done : match.start()], match["gap"]
            done = match.end()
    return [*parts, text[done:]]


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
    word = not re.match(f"[{_UNSPACED}]", token) and bool(re.match(_WORDS, token))
    return word, word and token[-1] not in "'’"


def detached(token: str) -> str:
    """Return a source token for copying: a clitic must not stick to a word of the translation."""
    return f" {token} " if re.fullmatch(_CLITIC, token) else token


def join(tokens: Iterable[str]) -> str:
    """Put tokens together as text."""
    text, open_end = "", False
    for token in tokens:
        left, right = _spaced(token)
        if token[0].isspace():
            text = text.rstrip()
        text += " " + token if left and open_end else token
        open_end = right
    return text


def capitalized_like(source: str, target: str) -> str:
    """Start the target with a capital, unless the source starts in lower case.

    A source of several letters that is all in capitals gets a target in capitals.
    """
    first = source[_first_word(source) :][:1]
    if first.islower():
        return target
    if source.isupper() and re.search(r"[^\W\d_]{4}", outside_marks(source)):
        return re.sub(f"{MARKED.pattern}|(.)", _in_capitals, target)
    start = _first_word(target)
    return target[:start] + target[start : start + 1].upper() + target[start + 1 :]


def _first_word(text: str) -> int:
    openers = _OPENERS.match(text)
    return openers.end() if openers else 0


def _in_capitals(match: re.Match[str]) -> str:
    return match[1].upper() if match[1] else match[0]


def guarded(text: str) -> list[str]:
    """Return the numbers, placeholders, pieces of code and tags, which a translation must keep."""
    return _GUARDED.findall(text)


def is_marked_word(token: str) -> bool:
    """Is this token a placeholder or a piece of code, and nothing else?"""
    return bool(re.fullmatch(MARKED_WORD, token))


def is_variable(token: str) -> bool:
    """Is this token a placeholder, and not a piece of code?"""
    return is_marked_word(token) and bool(_VARIABLE.match(token))


@lru_cache(maxsize=1 << 16)
def needs_translation(token: str) -> bool:
    """Is this a word, and not a mark, a number or a piece of markup?"""
    rest = _GUARDED.sub("", token)
    letters = sum(map(str.isalpha, rest))
    return letters > (0 if rest == token else LONGEST_UNIT)


def shape(token: str) -> str:
    """Return how a marked word starts. All letters are alike."""
    return re.sub(r"\w", "a", token[:2])


def masked(text: str) -> str:
    """Return the text with all numbers alike, all placeholders and code, and all tags."""
    return _GUARDED.sub(lambda match: match[0][0] if match[0][-1] == END else "0", text)


def swap_guarded(target: str, old_source: str, new_source: str) -> str:
    """Give the translation of one source the numbers and placeholders of another, in turn."""
    swaps: dict[str, list[str]] = {}
    for old, new in zip(guarded(old_source), guarded(new_source), strict=False):
        swaps.setdefault(old, []).append(new)
    return _GUARDED.sub(lambda match: (swaps.get(match[0]) or [match[0]]).pop(0), target)


def keeps_guarded(source: str, target: str) -> bool:
    """Say whether two marked texts have the same numbers, placeholders, code and tags.

    Tags must keep their order, and so must placeholders that are filled in turn, such as %s.
    """
    if any(source.count(sign) != target.count(sign) for sign in (*_FORMAT_SIGNS, END)):
        return False
    wanted, found = guarded(source), guarded(target)
    if wanted == found:
        return True
    return sorted(wanted) == sorted(found) and _in_fixed_order(wanted) == _in_fixed_order(found)


def _in_fixed_order(guards: list[str]) -> tuple[list[str], list[str]]:
    tags = [guard for guard in guards if guard[0] == TAG_START]
    return tags, list(filter(_FILLED_IN_TURN.fullmatch, guards))


def keeps_variables(source: str, target: str) -> bool:
    """The milder test for a person's translation of the very same source.

    They may have changed a number's separators, put a word in figures, translated what looks like
    code, or numbered the placeholders to reorder them. But no number or variable may be lost.
    """
    digits, new_digits = (set(re.findall(r"\d+", outside_marks(text))) for text in (source, target))
    wanted, found = (list(filter(_VARIABLE.match, guarded(text))) for text in (source, target))
    unnumbered = [sorted(_POSITION.sub("", guard) for guard in side) for side in (wanted, found)]
    in_turn = _in_fixed_order(found)[1]
    return (
        digits <= new_digits
        and unnumbered[0] == unnumbered[1]
        and (not in_turn or in_turn == _in_fixed_order(wanted)[1])
    )
