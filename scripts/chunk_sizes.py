"""Measure how much text a marker table needs: learn from small parts of each Europarl sample."""

from itertools import islice
from pathlib import Path
from statistics import mean

import typer
from chunk_data import sample

from spacy_pronoun.chunks import LANGUAGES, learn_table
from spacy_pronoun.util.outputs import write_text

SIZES = (100, 500, 2_500, 20_000, 100_000)
"""The words to learn from."""
TEST_SENTENCES = 2_000


def first_words(sentences: list[list[str]], size: int) -> list[list[str]]:
    """Return the fewest sentences from the start that have this many words."""
    words = 0
    for number, sentence in enumerate(sentences, 1):
        words += len(sentence)
        if words >= size:
            return sentences[:number]
    return sentences


def markers_and_cuts(training: list[list[str]], test: list[list[str]]) -> tuple[set, set]:
    """Return a table's markers with their sides, and where it cuts inside the test sentences."""
    table = learn_table(training, phrases=False, check_corpus=False)
    spans = table.cutter().spans
    cuts = {
        (i, start) for i, words in enumerate(test) for start, _ in islice(spans(words), 1, None)
    }
    return {(marker.word, marker.side) for marker in table.markers}, cuts


def main(data: Path, output: Path) -> None:
    shared: dict[int, list[int]] = {size: [] for size in SIZES}
    agreement: dict[int, list[float]] = {size: [] for size in SIZES}
    for lang in LANGUAGES:
        sentences = sample(data, lang)
        training, test = sentences[:-TEST_SENTENCES], sentences[-TEST_SENTENCES:]
        all_markers, all_cuts = markers_and_cuts(training, test)
        for size in SIZES:
            markers, cuts = markers_and_cuts(first_words(training, size), test)
            shared[size].append(len(markers & all_markers))
            agreement[size].append(200 * len(cuts & all_cuts) / (len(cuts) + len(all_cuts)))
    with write_text(output) as file:
        print("| Words | Same markers, of 50 | F1 of the cuts |\n|---|---|---|", file=file)
        for size in SIZES:
            print(
                f"| {size:,} | {mean(shared[size]):.0f} | {mean(agreement[size]):.0f} |", file=file
            )


if __name__ == "__main__":
    typer.run(main)
