"""Measure how well `check` notices sides that do not translate each other.

For each corpus: whether it is refused as it is, and what happens when one line is lost from one
side of 500 of its lines, or when some lines in a row are replaced by lines from elsewhere.
"""

import random
import re
import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import typer

from spacy_pronoun import InputError
from spacy_pronoun.formats import Document, Segment, read_documents
from spacy_pronoun.formats.inputs import Input
from spacy_pronoun.review.pairing import aligner_of, confirmed

LINES = 500
UNTOUCHED_END = 20
TOLERANCE = 10
FREE_LINES = 5


def refusal(segments: Iterable[Segment], pair: str) -> str:
    """Return the error for segments that are read as parallel text, or nothing."""
    numbered = (replace(s, number=i, line=None) for i, s in enumerate(segments, 1))
    documents = (Document("text", [segment]) for segment in numbered)
    item = Input((Path("source"), Path("target")), "text")
    source, target = pair.split("-")
    try:
        for _ in confirmed(documents, item, (source, target), aligner_of(pair)):
            pass
    except InputError as error:
        return str(error)
    return ""


def is_shift_found(lines: list[Segment], pair: str, chance: random.Random) -> bool:
    """Lose one line from one side, and see whether the refusal names a line near it."""
    sides = [[line.source for line in lines], [line.target for line in lines]]
    lost = chance.randrange(LINES - UNTOUCHED_END)
    del chance.choice(sides)[lost]
    error = refusal((Segment(*texts, 0) for texts in zip(*sides, strict=False)), pair)
    place = re.match(r"target:(\d+)", error)
    return place is not None and abs(int(place[1]) - (lost + 1)) <= TOLERANCE


def with_free_lines(
    lines: list[Segment], corpus: list[Segment], chance: random.Random
) -> list[Segment]:
    """Replace some translations in a row by unrelated ones, the freest that there can be."""
    start = chance.randrange(len(lines) - FREE_LINES + 1)
    lines = list(lines)
    for i in range(start, start + FREE_LINES):
        lines[i] = replace(lines[i], target=chance.choice(corpus).target)
    return lines


def main(corpora: list[Path], pair: str = "en-fr", trials: int = 100) -> None:
    warnings.simplefilter("ignore")
    chance = random.Random(0)
    print("corpus", "lines", "shifts found", "free lines refused", "as it is", sep="\t")
    for path in corpora:
        corpus = [segment for document in read_documents([path]) for segment in document.segments]
        count = trials if len(corpus) > LINES else 0
        found = refused = 0
        for _ in range(count):
            start = chance.randrange(len(corpus) - LINES)
            lines = corpus[start : start + LINES + 1]
            found += is_shift_found(lines, pair, chance)
            refused += bool(refusal(with_free_lines(lines[:100], corpus, chance), pair))
        outcome = refusal(corpus, pair) or "accepted"
        print(path.name, len(corpus), f"{found}/{count}", f"{refused}/{count}", outcome, sep="\t")


if __name__ == "__main__":
    typer.run(main)
