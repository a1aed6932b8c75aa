"""Draw the chunk paper's Figure 1: which words each of its two formulae takes for markers."""

from collections import Counter
from pathlib import Path

import typer
from chunk_data import sample
from matplotlib.figure import Figure

from spacy_pronoun.chunks import learn_table

MARKERS = 50
LABELLED = 20
TITLES = {1: "(a) Formula 1: −log₂ (C / N) / length", 2: "(b) Formula 2: −log₂ C / length"}


def main(data: Path, output: Path, lang: str = "en") -> None:
    sentences = [[word.lower() for word in words] for words in sample(data, lang)]
    counts = Counter(word for words in sentences for word in words)
    figure = Figure(figsize=(10, 4.4), layout="constrained")
    for axes, (formula, title) in zip(figure.subplots(1, 2), TITLES.items(), strict=True):
        table = learn_table(sentences, MARKERS, formula=formula, phrases=False)
        markers = [marker.word for marker in table.markers]
        others = {(count, len(word)) for word, count in counts.items()}
        axes.scatter(*zip(*others, strict=True), s=4, color="0.75", label="all words")
        chosen = [(counts[word], len(word)) for word in markers]
        axes.scatter(*zip(*chosen, strict=True), s=16, label=f"the best {MARKERS}")
        axes.set(xscale="log", xlabel="occurrences, C", ylabel="length", ylim=(0, 16), title=title)
        best = " ".join(markers[:LABELLED]).replace("$", r"\$")
        axes.text(
            0.98, 0.96, f"First {LABELLED}: {best}", ha="right", transform=axes.transAxes, size=8
        )
        axes.legend(loc="center right")
    output.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(output, dpi=80)


if __name__ == "__main__":
    typer.run(main)
