"""Unlabelled phrase F1 on the CoNLL-2000 test set, with tokens outside any chunk removed first."""

import json
from collections.abc import Callable
from itertools import groupby, pairwise
from pathlib import Path

import typer

from spacy_pronoun.chunks import bundled_table, learn_table
from spacy_pronoun.util.files import read_lines
from spacy_pronoun.util.outputs import write_text

Rows = list[list[str]]


def read_conll(path: Path) -> list[Rows]:
    groups = groupby(map(str.split, read_lines(path)), bool)
    return [list(rows) for filled, rows in groups if filled]


def phrase_f1(sentences: list[Rows], cut: Callable[[list[str]], list[tuple[int, int]]]) -> float:
    matched = total = 0
    for sentence in sentences:
        rows = [row for row in sentence if row[-1] != "O"]
        starts = [i for i, row in enumerate(rows) if row[-1].startswith("B-")]
        gold, found = set(pairwise([*starts, len(rows)])), set(cut([row[0] for row in rows]))
        matched += len(gold & found)
        total += len(gold) + len(found)
    return round(200 * matched / total, 1)


def main(data: Path, output: Path) -> None:
    train, test = (read_conll(data / "conll2000" / f"{name}.txt.gz") for name in ("train", "test"))
    learned = learn_table([row[0] for row in rows] for rows in train)
    methods = {
        "every word a chunk": lambda words: list(pairwise(range(len(words) + 1))),
        "markers, shipped table": bundled_table("en").cutter().spans,
        "phrases, shipped table": bundled_table("en").cutter("phrases").spans,
        "phrases, learned from the training text": learned.cutter("phrases").spans,
    }
    report = json.dumps({name: phrase_f1(test, cut) for name, cut in methods.items()}, indent=2)
    print(report)
    with write_text(output) as file:
        file.write(report + "\n")


if __name__ == "__main__":
    typer.run(main)
