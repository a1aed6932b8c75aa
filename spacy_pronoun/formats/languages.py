"""Tells when segments are clearly not in the languages that they are taken for."""

import re
import unicodedata
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from .language_codes import language_name, language_names, standard_code
from .records import Segment

SAMPLE = 300
"""So many segments are plenty to judge a file by."""

_MAX_CHARACTERS = 500
"""Only the start of a long segment is read."""
_MIN_WORDS = 4
_MAX_NAME = 5
"""Words in the name of a place or a product."""
_MIN_PERCENT = 60
"""How much of a side must be in one other language."""
_MAX_OWN_PERCENT = 15
"""How much of that side may still be in its own language."""
_UNFAMILIAR = 0.4
_VERY_UNFAMILIAR = 0.25
"""Shares of usual words. The right language seldom has under the first, even in a few labels."""
_ALIKE = {"nb", "nn", "no"}, {"bs", "hr", "sr"}, {"id", "ms"}
"""Languages that the identifier cannot be trusted to tell apart."""

_WORD = re.compile(r"[^\W_]+(?:['’](?=\w))?")
_ACCELERATORS = dict.fromkeys(map(ord, "_&~"))

Familiarity = Callable[[list[str], int], float]
"""Gives the share of some words that are usual on a side: 0 for the source, 1 for the target."""


class Mismatch(NamedTuple):
    cause: str
    in_source: bool = False


def find_mismatch(
    segments: Sequence[Segment], source: str, target: str, familiarity: Familiarity | None = None
) -> Mismatch | None:
    """Say which side of some segments is in another language, if one is.

    source, target: The codes of the languages that the sides should be in.
    familiarity: A second opinion, since a few labels may mislead the identifier.
    """
    source_words, target_words = _own_words(segments)
    in_source = _other_language(source_words, source)
    in_target = _other_language(target_words, target)
    has_sentences = any(_is_sentence(segment.target) for segment in segments)
    if familiarity:
        if in_source and familiarity(source_words, 0) >= _VERY_UNFAMILIAR:
            in_source = None
        if in_target:
            in_target = in_target if familiarity(target_words, 1) < _UNFAMILIAR else None
        elif has_sentences and (guess := _other_language(target_words, target, may_guess=True)):
            in_target = guess if familiarity(target_words, 1) < _VERY_UNFAMILIAR else None
    if (in_source, in_target) == (target, source):
        return Mismatch(
            f"the sides are swapped: the source is {language_name(target)} "
            f"and the translation {language_name(source)}"
        )
    if in_target:
        found = language_name(in_target)
        return Mismatch(f"the translation is in {found}, not {language_name(target)}")
    if in_source:
        found = language_name(in_source)
        return Mismatch(f"the source is in {found}, not {language_name(source)}", in_source=True)
    return None


def split_words(text: str) -> list[str]:
    """Cut out a text's words, roughly and quickly. An elided word keeps its apostrophe."""
    return _WORD.findall(unicodedata.normalize("NFC", text).translate(_ACCELERATORS))


def _own_words(segments: Sequence[Segment]) -> tuple[list[str], list[str]]:
    """Return each side's words, less those that were copied: names, markup and code."""
    sources: list[str] = []
    targets: list[str] = []
    # The identifier passes over text that repeats itself.
    for texts in dict.fromkeys((segment.source, segment.target) for segment in segments):
        source, target = (text[:_MAX_CHARACTERS] for text in texts)
        source_words, target_words = split_words(source.lower()), split_words(target.lower())
        copied = set(source_words) & set(target_words)
        if not _is_name(source):
            sources += (word for word in source_words if word not in copied)
        if not _is_name(target):
            targets += (word for word in target_words if word not in copied)
    return sources, targets


def _is_name(text: str) -> bool:
    """Whether it is a short, mostly capitalised label. A list of places is in no language."""
    words = text.split()
    capitalised = sum(word[0].isupper() for word in words)
    is_label = len(words) <= _MAX_NAME and not _is_sentence(text)
    return is_label and capitalised > len(words) / 2


def _is_sentence(text: str) -> bool:
    return text.rstrip().endswith((".", "!", "?"))


def _other_language(words: list[str], expected: str, *, may_guess: bool = False) -> str | None:
    """Return the language that some words are in, if it is not the expected one.

    may_guess: Whether to take the identifier's best guess for a text that is too short for it.
        Otherwise it is told what to expect, which settles near ties in the user's favour.
    """
    import pycld2

    if len(set(words)) < _MIN_WORDS or expected not in language_names():
        return None
    text = " ".join(words).replace("' ", "'")
    manner = {"bestEffort": True} if may_guess else {"hintLanguageHTTPHeaders": expected}
    reliable, _, guesses = pycld2.detect(text, isPlainText=True, **manner)
    shares = [(standard_code(code), percent) for _, code, percent, _ in guesses]
    own_percent = sum(percent for code, percent in shares if code in _alike(expected))
    found, percent = shares[0]
    is_other = reliable and percent >= _MIN_PERCENT and own_percent <= _MAX_OWN_PERCENT
    return found if is_other and found in language_names() else None


def _alike(code: str) -> Container[str]:
    return next((group for group in _ALIKE if code in group), {code})
