"""The inputs of `run.py`: for each sample, a file of one item, a usual one, and ten times that."""

import json
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

from spacy_pronoun import analogy
from spacy_pronoun.chunks import bundled_table
from spacy_pronoun.util.files import read_lines

SIZES = "one", "usual", "tenfold"
DOCUMENT = 50
"""Segments in a document."""
SENTENCE = "I found the key, but it is broken.", "J'ai trouvé la clé, mais il est cassé."


class Sample(NamedTuple):
    """`usual` items of what `read` finds in the data folder."""

    name: str
    label: str
    usual: int
    read: Callable[[Path], Iterator[Any]]
    per_document: int | None = DOCUMENT

    def paths(self, folder: Path) -> list[Path]:
        return [folder / f"{size}-{self.name}" for size in SIZES]


def pairs(name: str, data: Path) -> Iterator[tuple[str, str]]:
    for document in map(json.loads, read_lines(data / f"{name}.jsonl.gz")):
        yield from zip(document["source"], document["target"], strict=True)


def _replies(data: Path) -> Iterator[str]:
    return (source for source, _ in DIALOGUES.read(data))


def _europarl(lang: str, data: Path) -> Iterator[str]:
    return filter(str.strip, read_lines(data / f"europarl-11/{lang}.txt.gz"))


def _chunks(data: Path) -> Iterator[str]:
    cutter = bundled_table("it").cutter()
    lines = (line.lower().split() for line in _europarl("it", data))
    return iter(dict.fromkeys(chain.from_iterable(map(cutter.chunks, lines))))


def _equations(data: Path) -> Iterator[str]:
    return map("\t".join, analogy.list_analogies(list(islice(_chunks(data), 10_000)), threads=1))


_tedx = partial(pairs, "parallel/en-fr/tedx")
TALKS = Sample("talks.jsonl", "TEDx", 1000, _tedx)
FEW_TALKS = Sample("few.jsonl", "TEDx", 200, _tedx)
# An encoder's time goes with the pronouns, which a few talks do not have in a steady share.
SAME_TALKS = Sample("again.jsonl", "TEDx, repeated", 200, lambda data: islice(_tedx(data), 200))
LONG_TALK = Sample("long.jsonl", "TEDx, one document", 1000, _tedx, None)
UNITS = Sample("units.jsonl", "TEDx, a sentence each", 500, _tedx, 1)
REPEATED = Sample("same.jsonl", "TEDx, repeated", 1000, lambda data: islice(_tedx(data), 250))
DIALOGUES = Sample("chat.jsonl", "dialogues", 500, partial(pairs, "mt-output/dialogues.en-fr"))
NEWS = Sample("news.jsonl", "news, en-de", 600, partial(pairs, "parallel/en-de/news"))
REPLIES = Sample("replies.txt", "dialogues", 50, _replies, 1)
DUTCH = Sample("dutch.txt", "Dutch Europarl", 1500, partial(_europarl, "nl"))
CHUNKS = Sample("chunks.txt", "Italian chunks", 2500, _chunks)
EQUATIONS = Sample("equations.txt", "Italian equations", 5000, _equations)


@cache
def write_sample(sample: Sample, data: Path, folder: Path, scale: int) -> list[Path]:
    """Deal out the sample in blocks, so that the usual and the tenfold input are alike but share
    no text. A corpus that is too short is repeated."""
    block = sample.per_document or DOCUMENT
    items = list(islice(cycle(sample.read(data)), 11 * sample.usual * scale))
    usual = [item for i, item in enumerate(items) if i // block % 11 == 5]
    tenfold = [item for i, item in enumerate(items) if i // block % 11 != 5]
    one = [SENTENCE] if sample.name.endswith(".jsonl") else usual[:1]
    for path, part in zip(sample.paths(folder), (one, usual, tenfold), strict=True):
        write_items(part, path, sample.per_document)
    return sample.paths(folder)


def write_items(items: list[Any], path: Path, per_document: int | None = DOCUMENT) -> Path:
    """Write pairs as documents in JSONL, or strings as lines."""
    if path.suffix == ".jsonl":
        step = per_document or len(items)
        sides = (zip(*items[i : i + step], strict=True) for i in range(0, len(items), step))
        items = [json.dumps({"source": source, "target": target}) for source, target in sides]
    path.write_text("".join(f"{item}\n" for item in items), "utf-8")
    return path


def documents(path: Path) -> list[tuple[list[str], list[str]]]:
    return [(each["source"], each["target"]) for each in map(json.loads, read_lines(path))]


def segments(path: Path) -> list[tuple[str, str]]:
    return [pair for sides in documents(path) for pair in zip(*sides, strict=True)]
