"""What a finding is known by, so that it is recognised after lines move or a model changes."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable

from ..checker.finding import Finding
from ..util.words import normalize
from .checked_file import CheckedFile

_WORD = re.compile(r"[^\W_]+")
_DIGITS = 16


def finding_id(file: CheckedFile, finding: Finding) -> str:
    """Name a finding by its source segment, the pronoun's place in that, and the word found."""
    segment = file.segment_of(finding)
    source_start = finding.source_pronoun.start if finding.source_pronoun else None
    if finding.source_pronoun and finding.source_pronoun.segment != finding.pronoun.segment:
        source_start = None
    before = segment.target[: finding.pronoun.start]
    return id_of_words(segment.source, source_start, before, finding.found)


def id_of_words(source: str, source_start: int | None, before: str, found: str) -> str:
    """Compute a finding's id.

    source: The source segment.
    source_start: Where the word that the pronoun translates starts in it, if there is one.
    before: The translation up to the pronoun. Where there is no such word, this tells apart the
        equal pronouns of one segment.
    found: The pronoun.
    Returns 16 hexadecimal digits, which do not change with case, spacing or punctuation.

    >>> id_of_words("It is old.", 0, "", "Il") == id_of_words("it is  old!", 0, "", "il")
    True
    """
    if source_start is None:
        place = f"target {words(before).split().count(words(found))}"
    else:
        place = f"source {len(words(source[:source_start]).split())}"
    return digest([words(source), place, words(found)])


def first_version_id(text: str, start: int, found: str, antecedent: str) -> str:
    """Compute the id that findings of version 1 have. `start` is the pronoun's place in `text`."""
    parts = text[:start], text[start:], found, antecedent
    return digest(" ".join(map(normalize, part.split())) for part in parts)


def words(text: str) -> str:
    """Return the words of a text in one spelling, with a space between them.

    >>> words("L’été,  déjà !")
    'l été déjà'
    """
    return " ".join(_WORD.findall(unicodedata.normalize("NFC", text).lower()))


def digest(parts: Iterable[str]) -> str:
    """Return a short name for some strings, which is the same in every run."""
    data = "\n".join(parts).encode(errors="backslashreplace")
    return hashlib.sha256(data).hexdigest()[:_DIGITS]
