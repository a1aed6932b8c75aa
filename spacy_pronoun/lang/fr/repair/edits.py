"""Turn new words into edits, keeping the case, the accents and the apostrophes of the text."""

import re
from collections.abc import Iterator, Mapping

from ....formats.records import Edit
from .. import function_words as fr
from ..forms import spell_like
from ..sentences import Sentence

_APOSTROPHE = re.compile(r"(?<=\w)(['’ʼ])( ?)(?=\w)")
_NEARBY = 1000
"""How many characters around a sentence may show how its author writes an apostrophe."""
_ELIDED = {word: word[:-1] + "'" for word in "de que ne se me te le lorsque puisque".split()}
_FULL = {elided: word for word, elided in _ELIDED.items()}


def make_edits(s: Sentence, changes: Mapping[int, str]) -> Iterator[Edit]:
    """Yield an edit for each changed word, and for each elision that comes or goes with one.

    changes: The new normalised text of some words. `auquel` may replace the `à` before it too.
    """
    words = dict(changes)
    for k, new in changes.items():
        if k - 1 not in changes and not s[k].inverted and not s[k].enclitic:
            words[k - 1] = _form_before(s[k - 1].text, s[k].text, new)
    for k, new in sorted(words.items()):
        word = s[k]
        if new == word.text or not new:
            continue
        start, end, old = word.start, word.end, word.raw
        if words.get(k - 1) == "" and s[k - 1].text:
            start = s[k - 1].start
            old = s.text[start:end]
        shouted = old.isupper() and s[k + 1].raw.isupper() and old.endswith(("'", "’"))
        text = new.upper() if shouted else spell_like(new, old)
        if new.endswith("'") != word.text.endswith("'"):
            text, end = _rejoin(s, k, text)
        elif s[k + 1].inverted:
            text, end = _link_inversion(s, k, text)
        yield Edit(start, end, s.text[start:end], text)


def _form_before(before: str, old: str, new: str) -> str:
    """Return the form that a word takes when the next one changes."""
    if before in ("si", "s'") and old in fr.SUBJECTS:
        return "s'" if new.startswith("i") else "si"
    if fr.starts_with_vowel(old) == fr.starts_with_vowel(new):
        return before
    return (_ELIDED if fr.starts_with_vowel(new) else _FULL).get(before, before)


def _rejoin(s: Sentence, k: int, new: str) -> tuple[str, int]:
    """Return the text and the end of an edit that makes or undoes an elision."""
    word = s[k]
    gap = s.text[word.end : s[k + 1].start]
    if not new.endswith("'"):
        return new + ("" if gap else " "), word.end
    start, end = s[0].start, s[len(s) - 1].end
    style = _APOSTROPHE.search(s.text, start, end)
    style = style or _APOSTROPHE.search(s.text, max(start - _NEARBY, 0), end + _NEARBY)
    apostrophe, space = style.groups() if style else ("'", "")
    return new[:-1] + apostrophe, word.end if space else word.end + len(gap)


def _link_inversion(s: Sentence, k: int, verb: str) -> tuple[str, int]:
    """Return the text and the end of an edit to the verb of `a-t-il` or `ont-ils`."""
    hyphen = s.text[s[k].end]
    if verb.lower().endswith(("e", "a")):
        verb += hyphen + ("T" if verb.isupper() and s[k + 1].raw.isupper() else "t")
    return verb, s[k + 1].start - 1
