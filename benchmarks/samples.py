"""The inputs of `run.py`: for each sample, a file of one item, a usual one, and ten times that."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import chain, cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

from spacy_pronoun import analogy
from spacy_pronoun.chunks import bundled_table
from spacy_pronoun.formats.po_entries import escape
from spacy_pronoun.util.files import read_lines

SIZES = "one", "usual", "tenfold"
DOCUMENT = 50
"""Segments in a document."""
SENTENCE = "I found the key, but it is broken.", "J'ai trouvé la clé, mais il est cassé."
GERMAN_SENTENCE = (
    "I found the key, but it is broken.",
    "Ich fand den Schlüssel, aber es ist kaputt.",
)
_SIDES = "source", "target", "reference"
_STOCK_MODELS = "STOCK_MODELS"
"""The environment variable that tells each case's process which stock pipelines to load."""


class Sample(NamedTuple):
    """`usual` items of what `read` finds in the data folder."""

    name: str
    label: str
    usual: int
    read: Callable[[Path], Iterator[Any]]
    per_document: int | None = DOCUMENT
    one: tuple[str, ...] = SENTENCE
    """The smallest input of a bilingual sample."""
    fewest: int = 1
    """How many items the smallest input of any other sample has."""

    def paths(self, folder: Path) -> list[Path]:
        return [folder / f"{size}-{self.name}" for size in SIZES]


def choose_stock_models(english: str, french: str) -> None:
    os.environ[_STOCK_MODELS] = json.dumps([english, french])


def stock_models() -> list[str]:
    """Return the names of the English and the French pipeline."""
    return json.loads(os.environ[_STOCK_MODELS])


def pairs(name: str, data: Path, sides: tuple[str, ...] = _SIDES[:2]) -> Iterator[tuple[str, ...]]:
    for document in map(json.loads, read_lines(data / f"{name}.jsonl.gz")):
        yield from zip(*(document[side] for side in sides), strict=True)


def _replies(data: Path) -> Iterator[str]:
    return (source for source, _ in DIALOGUES.read(data))


def _europarl(lang: str, data: Path) -> Iterator[str]:
    return filter(str.strip, read_lines(data / f"europarl-11/{lang}.txt.gz"))


def _chunks(data: Path) -> Iterator[str]:
    cutter = bundled_table("it").cutter()
    lines = (line.lower().split() for line in _europarl("it", data))
    return iter(dict.fromkeys(chain.from_iterable(map(cutter.chunks, lines))))


def _words(data: Path) -> Iterator[str]:
    lines = (re.findall(r"[^\W\d_]+", line.lower()) for line in _europarl("fi", data))
    return iter(dict.fromkeys(chain.from_iterable(lines)))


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
MANUAL = Sample(
    "manual.jsonl", "Python's manual", 500, partial(pairs, "parallel/en-fr/python-docs")
)
SYSTEMS = Sample(
    "systems.jsonl",
    "machine-translated news",
    400,
    partial(pairs, "mt-output/news.en-fr", sides=_SIDES),
    one=(*SENTENCE, "J'ai trouvé la clé, mais elle est cassée."),
)
GERMAN_TALKS = Sample(
    "talks.de.jsonl", "TED, en-de", 1000, partial(pairs, "parallel/en-de/ted"), one=GERMAN_SENTENCE
)
NEWS = Sample(
    "news.de.jsonl", "news, en-de", 600, partial(pairs, "parallel/en-de/news"), one=GERMAN_SENTENCE
)
REPLIES = Sample("replies.txt", "dialogues", 50, _replies, 1)
DUTCH = Sample("dutch.txt", "Dutch Europarl", 1500, partial(_europarl, "nl"))
DUTCH_CORPUS = DUTCH._replace(name="corpus.txt", fewest=200)
"""Markers are not learnt from less."""
CHUNKS = Sample("chunks.txt", "Italian chunks", 2500, _chunks)
WORDS = Sample("words.txt", "Finnish words", 1000, _words)
EQUATIONS = Sample("equations.txt", "Italian equations", 5000, _equations)


@cache
def write_sample(sample: Sample, data: Path, folder: Path, scale: int) -> list[Path]:
    """Deal out the sample in blocks, so that the usual and the tenfold input are alike but share
    no text. A corpus that is too short is repeated."""
    block = sample.per_document or DOCUMENT
    items = list(islice(cycle(sample.read(data)), 11 * sample.usual * scale))
    usual = [item for i, item in enumerate(items) if i // block % 11 == 5]
    tenfold = [item for i, item in enumerate(items) if i // block % 11 != 5]
    one = [sample.one] if sample.name.endswith(".jsonl") else usual[: sample.fewest]
    for path, part in zip(sample.paths(folder), (one, usual, tenfold), strict=True):
        write_items(part, path, sample.per_document)
    return sample.paths(folder)


def write_items(items: list[Any], path: Path, per_document: int | None = DOCUMENT) -> Path:
    """Write pairs as documents in JSONL, or strings as lines."""
    if path.suffix == ".jsonl":
        step = per_document or len(items)
        sides = (zip(*items[i : i + step], strict=True) for i in range(0, len(items), step))
        items = [json.dumps(dict(zip(_SIDES, own, strict=False))) for own in sides]
    path.write_text("".join(f"{item}\n" for item in items), "utf-8")
    return path


def write_catalogue(entries: Iterable[tuple[str, ...]], path: Path) -> Path:
    """Write English and French pairs as a PO file, with its lines wrapped as gettext wraps them."""
    header = '"Language: fr\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"'
    blocks = [f'msgid ""\nmsgstr ""\n{header}\n']
    for number, (source, target) in enumerate(entries, 1):
        blocks.append(f"#: manual.rst:{number}\nmsgid {_quote(source)}\nmsgstr {_quote(target)}\n")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(blocks), "utf-8")
    return path


def _quote(text: str) -> str:
    lines = re.findall(r"(?s).{1,77}\Z|.{0,76} |.{1,77}", text)
    return "\n".join(f'"{escape(line)}"' for line in (lines if len(lines) == 1 else ["", *lines]))


def documents(path: Path) -> list[tuple[list[str], list[str]]]:
    return [(each["source"], each["target"]) for each in map(json.loads, read_lines(path))]


def segments(path: Path) -> list[tuple[str, str]]:
    return [pair for sides in documents(path) for pair in zip(*sides, strict=True)]
