"""Translations that need no search: an entry as it is, or with other numbers and names."""

from collections import Counter
from collections.abc import Iterator

from .lookup import Lookup
from .marking import WORD_START, Marked, mark, unmark
from .query import Query
from .renaming import renamed
from .results import Translation
from .tokens import (
    capitalized_like,
    guarded,
    is_marked_word,
    keeps_guarded,
    keeps_variables,
    masked,
    plain,
    swap_guarded,
)

INEXACT = 0.95
"""The most confidence in a draft that had to be put together."""
OTHER_CONTEXT = 0.9
"""The confidence in an entry with the same source, but another context."""
OTHER_SPELLING = 0.85
"""In one that differs in case, spacing or accelerator."""
SUBSTITUTED = 0.9
"""In one with other numbers or placeholders, where a plural may be wrong."""
RENAMED = 0.8
"""In one with another identifier, or with a number where the input has a placeholder."""
TEMPLATES = 100
"""How many near matches are searched for one of those."""


def same_source(lookup: Lookup, raw: str, marked: Marked, context: str) -> list[Translation]:
    """Return the translations of the entries that have this very source, the best first.

    An entry of the same context is certain. If there is none, and the others differ, each gets a
    confidence that falls with its share.
    """
    memory = lookup.memory
    entries = [
        entry
        for entry in lookup.entries.get(raw, ())
        if keeps_variables(marked.text, mark(memory.targets[entry], marked).text)
    ]
    counts = Counter(memory.targets[entry] for entry in entries)
    found = []
    for entry in sorted(entries, key=lambda entry: -counts[memory.targets[entry]]):
        target = memory.targets[entry]
        is_certain = memory.contexts[entry] == context
        confidence = 1 if is_certain else _shared(OTHER_CONTEXT, counts[target] / len(entries))
        found.append(Translation(target, "exact", confidence, (lookup.whole_example(entry),)))
    return _distinct(found)


def same_context(query: Query, context: str) -> list[Translation]:
    """Return the marked translation of an entry with these words, in this very context."""
    entry = query.lookup.entries_in_context.get((context, query.words.tobytes()))
    if entry is None:
        return []
    example = query.lookup.whole_example(entry)
    text = capitalized_like(query.text, mark(example.target, mark(example.source)).text)
    is_whole = keeps_guarded(query.text, text)
    return [Translation(text, "exact", OTHER_SPELLING, (example,))] if is_whole else []


def same_words(query: Query) -> list[Translation]:
    """Return marked translations from the entries that differ from the input only in small ways."""
    found = list(_respelt(query))
    if not found and guarded(query.text):
        found = list(_substituted(query))
    if not found:
        found = [
            Translation(text, "repair", _shared(RENAMED, share), (example,))
            for text, share, example in renamed(query, TEMPLATES)
        ]
    # A lone `<word>` is as likely to be a word in brackets as a tag.
    is_lone_guard = len(query.keys) == 1 and not query.translatable
    if not found and is_lone_guard and not unmark(query.text).startswith("<"):
        found = [Translation(query.text, "chunks", SUBSTITUTED, ())]
    return _distinct(found)


def _distinct(found: list[Translation]) -> list[Translation]:
    distinct: dict[str, Translation] = {}
    for translation in sorted(found, key=lambda translation: -translation.confidence):
        distinct.setdefault(translation.text, translation)
    return list(distinct.values())


def _shared(confidence: float, share: float) -> float:
    """Lower the confidence in a translation that only some of its source's entries have."""
    return confidence * (1 + share) / 2


def _respelt(query: Query) -> Iterator[Translation]:
    bank = query.lookup.memory.sentences
    if (number := bank.numbers.get(" ".join(query.keys))) is None:
        return
    for row, share in bank.shares(number):
        example = query.lookup.example(*bank.places[row])
        source = mark(example.source)
        target = mark(example.target, source).text
        if plain(example.source) == plain(unmark(query.text)) and keeps_variables(
            query.text, target
        ):
            yield Translation(target, "exact", _shared(1, share), (example,))
        elif keeps_guarded(query.text, target):
            if source.text != query.text:
                target = capitalized_like(query.text, bank.targets[row])
            yield Translation(target, "exact", _shared(OTHER_SPELLING, share), (example,))


def _substituted(query: Query) -> Iterator[Translation]:
    """Yield the translations of the entries that share the most placeholders with the input."""
    bank, template = query.lookup.memory.sentences, masked(" ".join(query.keys))
    words = (key for key in query.keys if not guarded(key))
    numbers = [
        number
        for number in bank.near(query.lookup.stems_of(words), TEMPLATES).tolist()
        if bank.sources[number].count(" ") >= len(query.keys) - 1
        and _loosely(masked(bank.sources[number])) == _loosely(template)
    ]
    own = set(filter(is_marked_word, query.keys))
    numbers.sort(key=lambda number: -len(own.intersection(guarded(bank.sources[number]))))
    for number in numbers:
        source = bank.sources[number]
        confidence = SUBSTITUTED if masked(source) == template else RENAMED
        for row, share in bank.shares(number):
            text = swap_guarded(bank.targets[row], source, query.text)
            if keeps_guarded(source, bank.targets[row]) and keeps_guarded(query.text, text):
                example = query.lookup.example(*bank.places[row])
                text = capitalized_like(query.text, text)
                yield Translation(text, "repair", _shared(confidence, share), (example,))


def _loosely(template: str) -> str:
    """Return a masked text with its numbers and its placeholders alike."""
    return template.replace(WORD_START, "0")
