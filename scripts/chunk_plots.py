"""Draw the figures and write the tables of the chunk experiments."""

import json
from pathlib import Path
from typing import Any

import typer
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from spacy_pronoun.chunks import LANGUAGES
from spacy_pronoun.util.files import read_lines
from spacy_pronoun.util.outputs import write_text

Rows = list[dict[str, Any]]

COLOURS = dict(zip(LANGUAGES, [*map(colormaps["tab10"], range(10)), "black"], strict=True))
SYMBOLS = dict(zip(LANGUAGES, "osv^D<>pPXh", strict=True))


def select(rows: Rows, **wanted: object) -> Rows:
    return [row for row in rows if wanted.items() <= row.items()]


def draw(axes: Axes, rows: Rows, x: str, y: str, title: str) -> None:
    for lang in LANGUAGES:
        if points := [(row[x], row[y]) for row in select(rows, lang=lang)]:
            style = {"color": COLOURS[lang], "marker": SYMBOLS[lang], "markersize": 4}
            axes.plot(*zip(*points, strict=True), label=lang, linewidth=1, **style)
    axes.set(xlabel=x, ylabel="distinct chunks" if y == "strings" else y, title=title)
    axes.yaxis.set_major_formatter(EngFormatter(sep=""))
    axes.grid(alpha=0.25)


def plot(path: Path, x: str, y: str, panels: dict[str, Rows], log: bool = False) -> None:
    """Draw a panel for each title, three to a row."""
    columns, height = min(3, len(panels)), (len(panels) + 2) // 3
    figure = Figure(figsize=(10, 0.6 + 3.2 * height), layout="constrained")
    for i, (title, rows) in enumerate(panels.items()):
        axes = figure.add_subplot(height, columns, i + 1)
        if log:
            axes.set_yscale("symlog", linthresh=1)
            axes.set_ylim(0, 2e6)
        draw(axes, rows, x, y, title)
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right upper")
    figure.savefig(path, dpi=80)


def table(title: str, header: list[str], rows: list[list[object]]) -> str:
    def cell(value: object) -> str:
        return f"{value:,}" if isinstance(value, int) else str(value).replace("|", "\\|")

    lines = [header, ["---"] * len(header), *rows]
    return f"## {title}\n\n" + "".join(f"| {' | '.join(map(cell, line))} |\n" for line in lines)


def marker_table(rows: Rows, lang: str) -> str:
    first, second = (select(rows, what="markers", lang=lang, formula=n) for n in (1, 2))
    return table(
        f"Tables 1 and 2: {lang}",
        ["Rank", "Formula 1", "Score", "Formula 2", "Score", "Cut"],
        [
            [rank, f"`{a['word']}`", a["score"], f"`{b['word']}`", b["score"], b["side"]]
            for rank, (a, b) in enumerate(zip(first, second, strict=True), 1)
        ],
    )


def count_table(rows: Rows) -> str:
    lines = []
    for whole in select(rows, what="whole"):
        own = select(rows, lang=whole["lang"])
        grid = select(own, what="chunks", sentences=2500)
        counts = [row["analogies"] for row in grid]
        between = select(own, what="sentences")[-1]["analogies"]
        lines.append([whole["lang"], between, *counts, whole["strings"], whole["analogies"]])
    header = [f"Chunks of 2,500, {row['markers']} markers" for row in grid]
    whole_header = ["Whole sample: distinct chunks", "Whole sample: analogies"]
    return table("Analogies", ["Language", "19,000 sentences", *header, *whole_header], lines)


def main(results: Path, plots: Path, tables: Path) -> None:
    rows = [json.loads(line) for line in read_lines(results)]
    plots.mkdir(parents=True, exist_ok=True)
    panels = {
        "1,000 sentences": select(rows, what="distinct_1000"),
        "Whole sample": select(rows, what="distinct_all"),
    }
    plot(plots / "distinct-chunks.png", "markers", "strings", panels)
    panels = {
        "Between sentences: the samples": select(rows, what="sentences"),
        "Between sentences: the parallel corpus": select(rows, what="sentences_long"),
    }
    plot(plots / "sentence-analogies.png", "sentences", "analogies", panels)
    sizes = sorted({row["markers"] for row in select(rows, what="chunks")})
    panels = {f"{n} markers": select(rows, what="chunks", markers=n) for n in sizes}
    plot(plots / "chunk-analogies.png", "sentences", "analogies", panels, log=True)

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.add_subplot(xscale="log", yscale="log")
    growth = [row for row in select(rows, markers=50) if row.get("analogies")]
    draw(axes, growth, "sentences", "analogies", "Between chunks, to the whole sample (50 markers)")
    figure.legend(loc="outside right upper")
    figure.savefig(plots / "whole-sample-analogies.png", dpi=80)

    with write_text(tables) as file:
        file.write("\n".join([count_table(rows), *(marker_table(rows, x) for x in LANGUAGES)]))


if __name__ == "__main__":
    typer.run(main)
