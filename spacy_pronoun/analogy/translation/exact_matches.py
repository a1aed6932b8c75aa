"""Translations that need no search: an entry as it is, or with other numbers and placeholders."""

from collections.abc import Iterator

from .query import Query
from .results import Example, Translation
from .tokens import capitalized_like, guarded, keeps_guarded, masked, plain, swap_guarded

INEXACT = 0.95
"""The confidence in an entry that differs in case or spacing, and the most for anything else."""
SUBSTITUTED = 0.9
"""The confidence in an entry with other numbers or placeholders. A plural may be wrong."""
TEMPLATES = 100


def direct(query: Query) -> list[Translation]:
    found = sorted(_exact(query), key=lambda translation: -translation.confidence)
    if not found and guarded(query.text):
        found = list(_substituted(query))
    if not found and query.keys and not query.translatable:
        found = [Translation(query.text, "chunks", SUBSTITUTED, ())]
    distinct: dict[str, Translation] = {}
    for translation in found:
        distinct.setdefault(translation.text, translation)
    return list(distinct.values())


def _examples(query: Query, number: int) -> list[Example]:
    bank = query.lookup.memory.sentences
    return [query.lookup.example(*bank.places[row]) for row in bank.translations(number)]


def _exact(query: Query) -> Iterator[Translation]:
    memory = query.lookup.memory
    number = memory.sentences.numbers.get(" ".join(query.keys))
    examples = [] if number is None else _examples(query, number)
    if (entry := query.lookup.entries.get(query.text)) is not None:
        examples.append(Example(query.text, memory.targets[entry], entry))
    for example in examples:
        if keeps_guarded(query.text, example.target, by_human=True):
            same = plain(example.source) == plain(query.text)
            text = example.target if same else capitalized_like(query.text, example.target)
            yield Translation(text, "exact", 1 if same else INEXACT, (example,))


def _substituted(query: Query) -> Iterator[Translation]:
    bank, template = query.lookup.memory.sentences, masked(" ".join(query.keys))
    words = (key for key in query.keys if not guarded(key))
    for number in bank.near(query.lookup.stems_of(words), TEMPLATES).tolist():
        if masked(bank.sources[number]) == template:
            for example in _examples(query, number):
                text = swap_guarded(example.target, example.source, query.text)
                if keeps_guarded(example.source, example.target) and keeps_guarded(
                    query.text, text
                ):
                    yield Translation(text, "repair", SUBSTITUTED, (example,))
