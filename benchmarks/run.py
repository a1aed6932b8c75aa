"""Time every feature through each of its interfaces, and print Markdown tables.

    python benchmarks/run.py DATA [--only start-up convert ...]    CPU time; about 25 minutes
    python benchmarks/run.py DATA cores                            wall clock; about 5 minutes

Each row runs in new processes, on one thread. A call is timed with its models loaded, and a
command from start to exit. "Speed" is the baseline's time over ours on the usual input; for a
command, the baseline's start-up counts too.
"""

import argparse
import json
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from cores import compare_cores
from features import FEATURES, Row
from ratios import check_ratios
from samples import (
    SENTENCE,
    TALKS,
    Sample,
    choose_stock_models,
    segments,
    stock_models,
    write_sample,
)
from timing import COMMAND, measure, torch_hidden

HERE = Path(__file__).resolve().parent
_LOAD = "import spacy_pronoun as s; nlp = s.load('en-fr')"
START_UP = {
    "`spacy-pronoun --help`": [*COMMAND, "--help"],
    "`spacy-pronoun analogy solve A B C`": [*COMMAND, "analogy", "solve", "walk", "walked", "talk"],
    '`spacy.blank("fr")`': [sys.executable, "-c", "import spacy; spacy.blank('fr')"],
    '`load("en-fr")`': [sys.executable, "-c", _LOAD],
    "The same, and a first Doc": [
        sys.executable,
        "-c",
        f"{_LOAD}; nlp(s.make_doc(nlp, *{SENTENCE}))",
    ],
}


class Figures(NamedTuple):
    sizes: list[tuple[float, float]]
    """CPU seconds and peak megabytes, for each size of input."""
    whole: float = 0
    """CPU seconds with start-up."""
    description: str = ""


@dataclass(frozen=True)
class Bench:
    data: Path
    folder: Path
    scale: int

    def inputs(self, sample: Sample) -> list[Path]:
        return write_sample(sample, self.data, self.folder, self.scale)

    @cache  # noqa: B019
    def call(self, case: str, sample: Sample, sizes: int = 3) -> Figures:
        usage = measure(sys.executable, HERE / "case.py", case, *self.inputs(sample)[:sizes])
        description, figures = json.loads(usage.output)
        return Figures(figures, usage.cpu, description)

    def command(self, template: str, sample: Sample) -> Figures:
        program = COMMAND[:2] if template.startswith("spacy ") else COMMAND
        usages = []
        for path in self.inputs(sample):
            names = {"input": path, "stem": path.with_suffix(""), "folder": self.folder}
            names["english"] = stock_models()[0]
            arguments = [word.format(root=HERE.parent, **names) for word in template.split()]
            usages.append(measure(*program, *arguments))
        return Figures([(usage.cpu, usage.megabytes) for usage in usages], usages[1].cpu)

    def compare(self, row: Row, baseline: str, with_torch: bool) -> tuple[Figures, Figures]:
        with torch_hidden():
            if row.needs:
                self.call(row.needs, row.sample if row.sample.name.endswith(".jsonl") else TALKS)
            theirs = self.call(baseline, row.sample, 2)
        with torch_hidden(not with_torch):
            return (self.command if row.is_command else self.call)(row.how, row.sample), theirs


def feature_rows(bench: Bench, names: list[str], baselines: dict[str, int]) -> Iterator[list[str]]:
    """Yield the rows of the table, and number the baselines as they come."""
    yield "Feature,Interface,Usual input,One,Usual,Tenfold,Growth,Peak MB,Speed".split(",")
    for name in names:
        baseline, rows = FEATURES[name]
        for row in rows:
            ours, theirs = bench.compare(row, baseline, name.endswith("-trf"))
            (one, _), (usual, small), (tenfold, large) = ours.sizes
            speed = (theirs.whole if row.is_command else theirs.sizes[1][0]) / usual
            number = baselines.setdefault(theirs.description, len(baselines) + 1)
            yield [
                name,
                row.interface,
                f"{row.sample.usual * bench.scale:,}: {row.sample.label}",
                *map(duration, (one, usual, tenfold)),
                f"{tenfold / usual:.1f}",
                f"{small:.0f} → {large:.0f}",
                f"{speed:.{1 + (speed < 1)}f} [{number}]",
            ]


def start_up_rows() -> Iterator[list[str]]:
    yield ["Start-up", "CPU time", "Wall clock", "Peak MB"]
    for name, command in START_UP.items():
        best = min(measure(*command) for _ in range(2))
        yield [name, duration(best.cpu), duration(best.wall), f"{best.megabytes:.0f}"]


def throughput(bench: Bench) -> str:
    words = [sum(len(source.split()) for source, _ in segments(p)) for p in bench.inputs(TALKS)]
    ours = bench.call("spacy.predict:piped", TALKS).sizes
    stock = bench.call("spacy.stock_taggers", TALKS, 2).sizes
    return (
        f"Raw parallel text to predictions: {words[1] / ours[1][0]:,.0f} source words a second on "
        f"the usual input, and {words[2] / ours[2][0]:,.0f} on the tenfold one. The stock models "
        f"tag the usual one at {words[1] / stock[1][0]:,.0f}."
    )


def duration(seconds: float) -> str:
    size, unit = (1, "s") if seconds >= 1 else (1e-3, "ms") if seconds >= 1e-3 else (1e-6, "µs")
    return f"{seconds / size:.{int(seconds < 10 * size)}f} {unit}"


def print_table(rows: Iterable[list[str]]) -> None:
    for i, row in enumerate(rows):
        print("|", " | ".join(row), "|" + ("" if i else "\n|" + "---|" * len(row)), flush=True)
    print()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("mode", nargs="?", choices=["features", "cores"], default="features")
    names = ["start-up", "ratios", *FEATURES]
    usual = [name for name in names if find_spec("transformers") or not name.endswith("-trf")]
    parser.add_argument("--only", nargs="+", choices=names, default=usual)
    parser.add_argument("--scale", type=int, default=1, help="multiplies the inputs' sizes")
    parser.add_argument("--english", default="en_core_web_sm", help="a name or a folder")
    parser.add_argument("--french", default="fr_core_news_md", help="a name or a folder")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if args.mode == "cores":
            with torch_hidden():
                print_table(compare_cores(args.data, folder, args.scale))
            return
        os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", SPACY_PRONOUN_CACHE="")
        choose_stock_models(args.english, args.french)
        bench = Bench(args.data, folder, args.scale)
        if "start-up" in args.only:
            with torch_hidden():
                print_table(start_up_rows())
        if "ratios" in args.only:
            print_table(check_ratios(args.data, folder))
        if chosen := [name for name in FEATURES if name in args.only]:
            print_table(feature_rows(bench, chosen, baselines := {}))
            print(*(f"- [{number}] {text}" for text, number in baselines.items()), sep="\n")
        if "predict" in chosen:
            print(f"\n{throughput(bench)}")


if __name__ == "__main__":
    main()
