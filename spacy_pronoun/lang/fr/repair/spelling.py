"""Turn new words into edits, keeping the case, the accents and the apostrophes of the text."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from ....formats.records import Edit
from .sentence import Sentence, Word

_APOSTROPHE = re.compile(r"(?<=\w)(['’ʼ])( ?)(?=\w)")
_VOWELS = tuple("aeiouyàâéèêëîïôû")
_ELIDING = {"de": "d'", "que": "qu'"}
_MUTE_H = ("hab", "heur", "hum", "honn", "hor", "hos", "hyp", "hist", "héré")


def spell_like(new: str, old: str) -> str:
    """Write a normalised word as `old` was written."""
    if not unicodedata.is_normalized("NFC", old):
        new = unicodedata.normalize("NFD", new)
    if "‑" in old:
        new = new.replace("-", "‑")
    if old.isupper() and len(old) > 1:
        return new.upper()
    return new[0].upper() + new[1:] if old[0].isupper() else new


def adverb_tout(following: str, plural: bool) -> str:
    """Return the adverb `tout` before a feminine: it agrees only before a consonant."""
    if following.startswith(_VOWELS + _MUTE_H):
        return "tout"
    return "toutes" if plural else "toute"


def make_edits(s: Sentence, changes: Mapping[int, str]) -> Iterator[Edit]:
    """Yield an edit for each changed word, and for each elision that comes or goes with one."""
    for k, new in sorted(changes.items()):
        word, before = s[k], s[k - 1]
        if not word.inverted and (joined := _joined_form(before.text, new)) != before.text:
            yield _rejoin(s, before, word, joined)
        yield Edit(word.start, word.end, word.raw, spell_like(new, word.raw))


def _joined_form(before: str, new: str) -> str:
    if before in ("si", "s'") and new in ("il", "ils", "elle", "elles"):
        return "s'" if new.startswith("i") else "si"
    for full, elided in _ELIDING.items():
        if before in (full, elided):
            return elided if new.startswith(_VOWELS) else full
    return before


def _rejoin(s: Sentence, before: Word, word: Word, new: str) -> Edit:
    gap = s.between(before.end, word.start)
    spaces = gap[: len(gap) - len(gap.lstrip())]
    shouted = word.raw.isupper()
    new = new.upper() if shouted else spell_like(new, before.raw[0])
    if not new.endswith("'"):
        spaced = any(map(str.isspace, gap))
        return Edit(before.start, before.end, before.raw, new + ("" if spaced else " "))
    doc, i = s.tokens.doc, word.token
    styles = (_APOSTROPHE.search(text) for text in (s.text, doc[max(i - 200, 0) : i + 200].text))
    apostrophe, space = next((style.groups() for style in styles if style), ("'", ""))
    removed = "" if space else spaces
    return Edit(
        before.start, before.end + len(removed), before.raw + removed, new[:-1] + apostrophe
    )
