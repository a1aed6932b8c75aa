"""The corpora of the chunk experiments, from a data folder."""

import json
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language

from spacy_pronoun.pipeline.layout import sentence_words
from spacy_pronoun.util.files import read_lines


def sample(data: Path, lang: str) -> list[list[str]]:
    """Return the Europarl sample of a language, in its own tokens."""
    return [line.split() for line in read_lines(data / "europarl-11" / f"{lang}.txt.gz")]


def parallel_side(path: Path, side: str) -> Iterator[str]:
    """Yield the `source` or `target` sentences of a document file."""
    for line in read_lines(path):
        yield from json.loads(line)[side]


def tokenize(nlp: Language, lines: Iterator[str]) -> Iterator[list[str]]:
    return (words for doc in nlp.pipe(lines) for words in sentence_words(doc))
