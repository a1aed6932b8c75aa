"""Reuses an entry that differs from the input only in an identifier or a path, which it copied."""

import re
from collections.abc import Iterator

from .lookup import RARE, Lookup
from .marking import MARKED, WORD_START, mark, unmark
from .query import Query
from .results import Example
from .tokens import QUOTES, guarded, is_marked_word, is_variable, keeps_guarded, masked, plain

_AROUND_NAMES = QUOTES + "()[],.:;!?…"
_UNSPACED = re.compile(rf"(?:{MARKED.pattern}|\S)+")


def renamed(query: Query, near: int) -> Iterator[tuple[str, float, Example]]:
    """Yield marked translations, each with its share of its source's and with its entry.

    near: How many near matches are searched.
    """
    lookup, bank = query.lookup, query.lookup.memory.sentences
    counts = lookup.source_counts[query.words].tolist()
    rare = {key for key, count in zip(query.keys, counts, strict=True) if count <= RARE}
    is_set_off = not set(query.keys).isdisjoint(QUOTES + "/")
    if not (is_set_off or any(_is_name(lookup, key) for key in rare)):
        return
    own, size = _UNSPACED.findall(query.text), len(unmark(query.text).split())
    stems = lookup.stems_of(key for key in query.keys if key not in rare or key.isalpha())
    for number in bank.near(stems, near).tolist():
        if len(set(query.keys) - rare - set(bank.sources[number].split())) > 2 * is_set_off:
            continue
        for row, share in bank.shares(number):
            example = lookup.example(*bank.places[row])
            if len(example.source.split()) != size:
                break
            source = mark(example.source)
            swaps = _other_names(lookup, _UNSPACED.findall(source.text), own)
            text = _with_names(mark(example.target, source).text, swaps) if swaps else ""
            # Brackets that the translator added may explain the old name.
            if (
                text
                and keeps_guarded(query.text, text)
                and text.count("(") <= query.text.count("(")
            ):
                yield text, share, example


def _is_name(lookup: Lookup, text: str) -> bool:
    if WORD_START in text:
        return is_marked_word(text) and not is_variable(text)
    return text in lookup.identifiers


def _other_names(lookup: Lookup, theirs: list[str], own: list[str]) -> dict[str, str]:
    """Return what stands in place of an entry's names, or nothing if more than that differs."""
    if len(theirs) != len(own):
        return {}
    swaps: dict[str, str] = {}
    for their_text, own_text in zip(theirs, own, strict=True):
        if plain(their_text).lower() == plain(own_text).lower():
            continue
        old, new = their_text.strip(_AROUND_NAMES), own_text.strip(_AROUND_NAMES)
        if not old or not new or their_text.replace(old, new, 1) != own_text:
            return {}
        is_quoted = not set(own_text.partition(new)[0]).isdisjoint(QUOTES)
        if not _are_alike(lookup, old, new, is_quoted) or swaps.setdefault(old, new) != new:
            return {}
    return swaps if len(swaps) < len(own) else {}


def _are_alike(lookup: Lookup, old: str, new: str, is_quoted: bool) -> bool:
    """If a translator copied the one, would they copy the other?"""
    if guarded(old) and masked(old) == masked(new):
        return True
    is_set_off = is_quoted or ("/" in old and "/" in new)
    return all(
        _is_name(lookup, text) or (is_set_off and lookup.identifiers.may_be_one(text))
        for text in (old, new)
    )


def _with_names(translation: str, swaps: dict[str, str]) -> str:
    """Put new names in place of the old ones. Return nothing unless all of those were copied."""
    names = "|".join(map(re.escape, sorted(swaps, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)({names})(?!\w)|{MARKED.pattern}")
    if not set(pattern.findall(translation)).issuperset(swaps):
        return ""
    return pattern.sub(lambda match: swaps.get(match[0], match[0]), translation)
