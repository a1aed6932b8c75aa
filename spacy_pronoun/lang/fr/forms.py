"""The table of French pronoun forms: what each can stand for, in each role."""

import unicodedata
from collections.abc import Iterable
from functools import cache

from .. import spelling
from ..grammar import Agreement

GENDERS = ("Masc", "Fem")
NUMBERS = ("Sing", "Plur")
AGREEMENTS = tuple(Agreement(gender, number) for number in NUMBERS for gender in GENDERS)
"""The columns of a paradigm: il, elle, ils, elles."""

Paradigm = dict[Agreement, str]


def agreements(
    genders: Iterable[str] = GENDERS, numbers: Iterable[str] = NUMBERS
) -> frozenset[Agreement]:
    """Return every combination of some genders and some numbers."""
    return _combine(tuple(genders), tuple(numbers))


@cache
def _combine(genders: tuple[str, ...], numbers: tuple[str, ...]) -> frozenset[Agreement]:
    return frozenset(Agreement(gender, number) for gender in genders for number in numbers)


def _paradigms(*rows: str) -> list[Paradigm]:
    return [dict(zip(AGREEMENTS, row.split(", "), strict=True)) for row in rows]


PARADIGMS = {
    "subject": _paradigms("il, elle, ils, elles"),
    "object": _paradigms("le, la, les, les", "l', l', les, les"),
    "stressed": _paradigms("lui, elle, eux, elles"),
    "demonstrative": _paradigms(
        "celui, celle, ceux, celles",
        "celui-ci, celle-ci, ceux-ci, celles-ci",
        "celui-là, celle-là, ceux-là, celles-là",
    ),
    "relative": _paradigms(
        "lequel, laquelle, lesquels, lesquelles",
        "auquel, à laquelle, auxquels, auxquelles",
        "duquel, de laquelle, desquels, desquelles",
    ),
}

FORMS: dict[str, dict[str, Paradigm]] = {
    role: {form: paradigm for paradigm in reversed(paradigms) for form in paradigm.values()}
    for role, paradigms in PARADIGMS.items()
}
"""For each role, the paradigm that each form belongs to."""


@cache
def stands_for(role: str, form: str) -> frozenset[Agreement]:
    """Return the agreements that a normalised form has in a role.

    >>> sorted(agreement.gender for agreement in stands_for("object", "l'"))
    ['Fem', 'Masc']
    """
    return frozenset(key for key, other in FORMS[role][form].items() if other == form)


def spell_like(new: str, old: str) -> str:
    """Write a normalised word with the case, accents and hyphens of the word that it replaces.

    >>> spell_like("elles", "Il"), spell_like("elles", "IL")
    ('Elles', 'ELLES')
    """
    if not unicodedata.is_normalized("NFC", old):
        new = unicodedata.normalize("NFD", new)
    if "‑" in old:
        new = new.replace("-", "‑")
    return spelling.spell_like(new, old)
