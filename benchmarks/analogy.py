"""Measure the analogy engine: counting against a baseline counter, and solving against gold.

    python benchmarks/analogy.py BASELINE_SCRIPT DATA [--large] [--gpu-id N]

The baseline takes a file of strings, and prints JSON with `analogies` and `cpu_seconds`.
DATA holds analogy/chunks/*.txt.gz and analogy/equations/*.tsv.
"""

import argparse
import json
import random
import sys
import time
from pathlib import Path
from typing import Any

import numba
import numpy as np
from timing import COMMAND, best_time, measure

from spacy_pronoun import analogy
from spacy_pronoun.analogy.reading import read_strings
from spacy_pronoun.util.files import read_lines


@numba.njit
def bare_loop(hashes: np.ndarray) -> int:
    """Add the hashes of every two strings and look at the sum: the least that a count must do."""
    zeros = 0
    for i in range(len(hashes)):
        for other in hashes[i:]:
            zeros += hashes[i] + other == 0
    return zeros


@numba.njit
def loop_with_table(hashes: np.ndarray, table: np.ndarray) -> None:
    """Also mark each sum in a table that fits the core's cache, as finding equal sums needs."""
    for i in range(len(hashes)):
        for other in hashes[i:]:
            total = hashes[i] + other
            table[total >> np.uint64(48)] |= np.uint32(total)


def time_for_each_pair(strings: list[str], seconds: float) -> None:
    hashes = np.random.default_rng(0).integers(1, 2**64, len(strings), np.uint64)
    table = np.zeros(1 << 16, np.uint32)
    times = {
        "count": seconds,
        "bare loop": best_time(lambda: bare_loop(hashes)),
        "loop that marks a table": best_time(lambda: loop_with_table(hashes, table)),
    }
    pairs = len(strings) * (len(strings) + 1) / 2
    print("  ns for each pair:", "; ".join(f"{k} {v / pairs * 1e9:.2f}" for k, v in times.items()))


def counting(baseline: Path, path: Path) -> None:
    strings = read_strings(path, "char")
    theirs = json.loads(measure(sys.executable, baseline, path).output)
    print(f"{path.name}: {analogy.count(strings):,} analogies; baseline {theirs['analogies']:,}")
    ours = best_time(lambda: analogy.count(strings, threads=1))
    ratio = theirs["cpu_seconds"] / ours
    print(f"  count, CPU time: {ours:.3f} s; baseline {theirs['cpu_seconds']} s; {ratio:.0f} times")
    time_for_each_pair(strings, ours)
    one, two = (
        best_time(lambda n=n: analogy.count(strings, threads=n), time.perf_counter) for n in (1, 2)
    )
    print(f"  count, wall clock: one thread {one:.3f} s, two {two:.3f} s; {one / two:.2f} times")
    for name, find in ("list", analogy.list_analogies), ("clusters", analogy.clusters):
        seconds = best_time(lambda find=find: sum(1 for _ in find(strings, threads=1)))
        print(f"  {name}, CPU time: {seconds:.2f} s")


def counting_by_command(path: Path, *options: Any) -> None:
    usage = measure(*COMMAND, "analogy", "count", path, "--json", *options)
    figures = json.loads(usage.output)
    print(
        f"{path.name} {' '.join(map(str, options))}: {figures['analogies']:,} analogies, "
        f"{figures['seconds']:.2f} s, {usage.megabytes:.0f} MB"
    )


def solving(paths: list[Path]) -> None:
    """The ranking was developed on the odd-numbered lines, so the even ones are given apart."""
    rows = [line.split("\t") for path in paths for line in read_lines(path)]
    equations = [row[:3] for row in rows]
    first, five = analogy.solve_batch(equations), analogy.solve_batch(equations, 5)

    def right(answers: list[list[str]], lines: slice = slice(None)) -> float:
        pairs = zip(rows[lines], answers[lines], strict=True)
        hits = [row[3] in found for row, found in pairs if analogy.holds(*row)]
        return 100 * sum(hits) / len(hits)

    batch = best_time(lambda: analogy.solve_batch(equations))
    singly = best_time(lambda: [analogy.solve(*equation, n=1) for equation in equations])
    print(
        f"{paths[0].stem if len(paths) == 1 else 'all inflections':16}"
        f"{sum(analogy.holds(*row) for row in rows):6}{right(first):8.1f}"
        f"{right(first, slice(1, None, 2)):8.1f}{right(five):8.1f}"
        f"{batch / len(rows) * 1e6:10.1f}{singly / len(rows) * 1e6:10.1f}"
    )


def slowest_equation() -> float:
    """Long strings over few letters have the most factorisations."""
    rng = random.Random(0)
    equations = [
        ["".join(rng.choices(letters, k=int(length * share))) for share in shares]
        for letters in ("a", "ab", "abc", "ab ")
        for length in (30, 300, analogy.MAX_SYMBOLS)
        for shares in ((0.5, 0.7, 0.7), (0.98, 0.99, 0.99))
    ]
    return max(best_time(lambda terms=terms: analogy.solve(*terms, n=1000)) for terms in equations)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("baseline", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--large", action="store_true", help="also count en.all: 20 CPU seconds")
    parser.add_argument("--gpu-id", type=int, help="also count en.all on this GPU")
    args = parser.parse_args()
    chunks = args.data / "analogy/chunks"
    measure(*COMMAND, "analogy", "count", chunks / "fi.2500.txt.gz")  # compile
    for name in ["fi.2500", "es.2500", "en.2500"] + ["en.all"] * args.large:
        counting_by_command(chunks / f"{name}.txt.gz", "--threads", 2)
    if args.gpu_id is not None:
        counting_by_command(chunks / "en.all.txt.gz", "--gpu-id", args.gpu_id)
    counting(args.baseline, chunks / "en.2500.txt.gz")

    print(f"\n{'% right':16}{'hold':>6}{'first':>8}{'even':>8}{'in 5':>8}  us/batch  us/singly")
    files = sorted((args.data / "analogy/equations").glob("*.tsv"))
    for paths in [*([path] for path in files), [path for path in files if path.stem != "chunks"]]:
        solving(paths)
    print(f"slowest repetitive equation: {slowest_equation():.3f} s")


if __name__ == "__main__":
    main()
