"""What `run.py` times without spaCy. A case reads an input, and returns the call to time."""

import json
from collections import Counter, deque
from functools import cache
from pathlib import Path

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance.Indel import distance
from samples import TALKS, documents, segments, write_catalogue, write_items

from spacy_pronoun import alignment, analogy, chunks
from spacy_pronoun.util.files import read_lines


def _split(path: Path, separator: str | None = None) -> list[list[str]]:
    return [line.split(separator) for line in read_lines(path)]


def _word_pairs(path: Path) -> list[tuple[list[str], list[str]]]:
    return [(source.split(), target.split()) for source, target in segments(path)]


def align(path):
    aligner, pairs = cache_of(alignment.Aligner.load, "en-fr"), _word_pairs(path)
    return lambda: aligner.align(pairs)


def train_aligner(path):
    pairs = _word_pairs(path)
    return lambda: alignment.train(pairs, threads=1)


def learn_markers(path):
    sentences = _split(path)
    return lambda: chunks.learn_table(sentences)


def chunk(path):
    cutter, sentences = chunks.bundled_table("nl").cutter(), _split(path)
    return lambda: deque(map(cutter.chunks, sentences), 0)


def holds(path):
    rows = _split(path, "\t")
    return lambda: [analogy.holds(*row) for row in rows]


def solve(path):
    equations = [row[:3] for row in _split(path, "\t")]
    return lambda: [analogy.solve(*equation, n=1) for equation in equations]


def solve_batch(path):
    equations = [row[:3] for row in _split(path, "\t")]
    return lambda: analogy.solve_batch(equations)


def count(path):
    strings = list(read_lines(path))
    return lambda: analogy.count(strings, threads=1)


def list_analogies(path):
    strings = list(read_lines(path))
    return lambda: deque(analogy.list_analogies(strings, threads=1), 0)


def clusters(path):
    strings = list(read_lines(path))
    return lambda: deque(analogy.clusters(strings, threads=1), 0)


def grids(path):
    strings = list(read_lines(path))
    return lambda: analogy.grids(strings, threads=1)


def fill(path):
    strings = list(read_lines(path))
    return lambda: analogy.fill(strings, threads=1)


def write_catalogues(path):
    """Write a sample as one PO file, and as a folder with a PO file for each document."""

    def run():
        write_catalogue(segments(path), path.with_suffix(".po"))
        for i, sides in enumerate(documents(path)):
            write_catalogue(zip(*sides, strict=True), path.with_suffix("") / f"{i}.po")

    return run


def write_test_set(path):
    """Write each side of a sample as a file of lines."""

    def run():
        read = list(map(json.loads, read_lines(path)))
        for side in read[0]:
            lines = [line for document in read for line in document[side]]
            write_items(lines, path.with_suffix(f".{side}.txt"))

    return run


def build_memory(path):
    from spacy_pronoun.analogy.translation import build_memory as build

    pairs = segments(path)
    return lambda: build(pairs, languages=("en", "fr"), threads=1).save(path.with_suffix(".memory"))


@cache
def _translator(folder):
    from spacy_pronoun.analogy.translation import Memory, Translator

    return Translator(Memory.load(memory_file(folder)))


def translate(path):
    translator = _translator(path.parent)
    return lambda: [translator.translate(line, 1) for line in read_lines(path)]


def by_definition(path):
    """checking each equation's answer with Counter and RapidFuzz"""
    rows = _split(path, "\t")
    return lambda: [
        Counter(a + d) == Counter(b + c)
        and distance(a, b) == distance(c, d)
        and distance(a, c) == distance(b, d)
        for a, b, c, d in rows
    ]


def sort_pairs(path):
    """only sorting a hash of every pair, in NumPy"""
    hashes = np.array([hash(line) for line in read_lines(path)])
    return lambda: np.sort(np.concatenate([one + hashes[i:] for i, one in enumerate(hashes)]))


def fuzzy_match(path):
    """the best fuzzy match in the memory, by RapidFuzz"""
    sources = [source for source, _ in segments(TALKS.paths(path.parent)[-1])]
    return lambda: [process.extractOne(x, sources, scorer=fuzz.ratio) for x in read_lines(path)]


def memory_file(folder: Path) -> Path:
    return TALKS.paths(folder)[-1].with_suffix(".memory")


@cache
def cache_of(load, *arguments):
    """Load a model once for all sizes of input."""
    return load(*arguments)
