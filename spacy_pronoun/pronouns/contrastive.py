"""Contrastive test sets: a right translation, and copies of it with another pronoun."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..formats.jsonl import read_objects
from ..util.errors import InputError
from .scores import percent

Judge = Callable[[list[str], list[str]], float]
"""Given a passage and its translation, says how plausible the last segment's pronouns are."""


class Item(NamedTuple):
    sources: list[str]
    """The context, and then the segment that is tested."""
    context: list[str]
    """The translation of the context."""
    variants: list[str]
    """The translations of the last segment. The first is the right one."""
    pronoun: str | None
    """The right pronoun, if the set names it."""


def read_items(path: Path, encoding: str | None = None) -> Iterator[Item]:
    """Read JSONL with `source`, `correct`, `contrastive`, `context_source` and `context_target`."""
    for line, _, _, record in read_objects(path, encoding):
        record = {"context_source": [], "context_target": [], **record}
        fields = {}
        for name in "context_source", "context_target", "source", "correct", "contrastive":
            value = record.get(name)
            texts = [value] if isinstance(value, str) else value
            if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
                message = f'an item of a contrastive set needs text in "{name}"'
                raise InputError(message, path, line)
            fields[name] = texts
        if len(fields["context_source"]) != len(fields["context_target"]):
            raise InputError("the two sides have different amounts of context", path, line)
        if not (len(fields["source"]) == len(fields["correct"]) == 1 and fields["contrastive"]):
            message = 'an item has one "source", one "correct" and at least one "contrastive"'
            raise InputError(message, path, line)
        yield Item(
            fields["context_source"] + fields["source"],
            fields["context_target"],
            fields["correct"] + fields["contrastive"],
            str(record["pronoun"]) if "pronoun" in record else None,
        )


def score_items(items: Iterable[Item], judge: Judge) -> dict[str, Any]:
    """Return the percentage of items whose right variant is the most plausible. A tie is wrong."""
    outcomes: Counter[str] = Counter()
    by_pronoun = defaultdict(list)
    for item in items:
        right, *wrong = (judge(item.sources, [*item.context, each]) for each in item.variants)
        outcome = "right" if right > max(wrong) else "tie" if right == max(wrong) else "wrong"
        outcomes[outcome] += 1
        if item.pronoun:
            by_pronoun[item.pronoun].append(outcome == "right")
    if not outcomes:
        raise InputError("the contrastive set has no items")
    return {
        "items": outcomes.total(),
        "accuracy": percent(outcomes["right"] / outcomes.total()),
        "ties": percent(outcomes["tie"] / outcomes.total()),
        "accuracy_per_pronoun": {
            pronoun: percent(sum(hits) / len(hits)) for pronoun, hits in sorted(by_pronoun.items())
        },
    }
