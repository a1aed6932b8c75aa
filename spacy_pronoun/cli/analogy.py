"""`analogy count`, `list`, `clusters`, `grids`, `fill` and `solve`."""

import json
import os
import sys
import time
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from ..util.errors import InputError
from ..util.outputs import write_results
from .app import Encoding, GpuId, Output, Scheduler, Threads, app, progress
from .inputs import refuse_overwriting

commands = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(commands, name="analogy", help="Count, list, group and solve proportional analogies.")

Strings = Annotated[Path, typer.Argument(help="A text file with one string a line.")]
Unit = Annotated[Literal["char", "word"], typer.Option(help="The symbols that are compared.")]
Raw = Annotated[bool, typer.Option("--raw", help="Take the text as it is: do not compose accents.")]
SplitTabs = Annotated[
    bool, typer.Option("--split-tabs", help="Take each field as a string, as `chunk` writes them.")
]
Saturation = Annotated[
    float, typer.Option(min=0, max=1, help="The least share of a grid's cells that hold a word.")
]


@commands.command()
def count(
    strings: Strings,
    unit: Unit = "char",
    threads: Threads = None,
    gpu_id: GpuId = -1,
    scheduler: Scheduler = None,
    checkpoints: Annotated[
        Path | None,
        typer.Option(help="Folder for an unfinished count. [default: ~/.cache/spacy-pronoun]"),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    split_tabs: SplitTabs = False,
    raw: Raw = False,
    encoding: Encoding = None,
) -> None:
    """Count the analogies among distinct strings. If interrupted, run it again to resume."""
    from .. import analogy
    from ..analogy.index import distinct
    from ..analogy.reading import read_strings

    terms = distinct(read_strings(strings, unit, encoding, raw, split_tabs), unit)
    if checkpoints is None:
        cache = os.environ.get("XDG_CACHE_HOME") or Path("~/.cache").expanduser()
        checkpoints = Path(cache, "spacy-pronoun")
    settings = _settings(threads, gpu_id, scheduler)
    if scheduler is None:  # load the kernels before the clock starts
        analogy.count(["ab", "ba"], **settings)
    start = time.perf_counter()
    total = analogy.count(terms, unit, checkpoints=checkpoints, **settings)
    seconds = round(time.perf_counter() - start, 4)
    if as_json:
        print(json.dumps({"strings": len(terms), "analogies": total, "seconds": seconds}))
    else:
        print(f"strings: {len(terms):,}\nanalogies: {total:,}\nseconds: {seconds:.2f}")


@commands.command("list")
def list_analogies(
    strings: Strings,
    unit: Unit = "char",
    threads: Threads = None,
    gpu_id: GpuId = -1,
    scheduler: Scheduler = None,
    output: Output = None,
    split_tabs: SplitTabs = False,
    raw: Raw = False,
    encoding: Encoding = None,
) -> None:
    """Write each analogy as it is found. A line has A, B, C and D, separated by tabs."""
    from .. import analogy
    from ..analogy.reading import read_strings

    terms = read_strings(strings, unit, encoding, raw, split_tabs)
    settings = _settings(threads, gpu_id, scheduler)
    if output is None and sys.stdout.isatty():
        settings["progress"] = None  # the bar would be drawn between the lines
    _write(analogy.list_analogies(terms, unit, **settings), output, strings)


@commands.command()
def clusters(
    strings: Strings,
    unit: Unit = "char",
    min_size: Annotated[int, typer.Option(min=2, help="The fewest pairs in a cluster.")] = 2,
    threads: Threads = None,
    gpu_id: GpuId = -1,
    scheduler: Scheduler = None,
    output: Output = None,
    split_tabs: SplitTabs = False,
    raw: Raw = False,
    encoding: Encoding = None,
) -> None:
    """Write the sets of pairs that share a ratio. A line has A, B, A', B' and so on."""
    from .. import analogy
    from ..analogy.reading import read_strings

    terms = read_strings(strings, unit, encoding, raw, split_tabs)
    found = analogy.clusters(
        terms, unit, min_size=min_size, **_settings(threads, gpu_id, scheduler)
    )
    _write(map(chain.from_iterable, found), output, strings)


@commands.command()
def grids(
    strings: Strings,
    unit: Unit = "char",
    saturation: Saturation = 0.5,
    focus: Annotated[
        str | None, typer.Option(metavar="WORD", help="Write only the grids that hold this word.")
    ] = None,
    layout: Annotated[
        Literal["tsv", "jsonl"],
        typer.Option("--format", help="A row a line, with a blank line after a grid; or JSON."),
    ] = "tsv",
    threads: Threads = None,
    gpu_id: GpuId = -1,
    scheduler: Scheduler = None,
    output: Output = None,
    split_tabs: SplitTabs = False,
    raw: Raw = False,
    encoding: Encoding = None,
) -> None:
    """Arrange words in tables, largest first. Any two rows and columns make an analogy."""
    from .. import analogy
    from ..analogy.reading import read_strings, tidy

    refuse_overwriting(output, strings)
    terms = read_strings(strings, unit, encoding, raw, split_tabs)
    if focus is not None and not raw:
        focus = tidy([*terms, focus])[-1]
    settings = _settings(threads, gpu_id, scheduler)
    found = analogy.grids(terms, unit, saturation=saturation, focus=focus, **settings)
    with write_results(output) as file:
        for grid in found:
            if layout == "jsonl":
                figures = {"size": grid.size, "saturation": round(grid.saturation, 4)}
                print(json.dumps({**figures, "cells": grid.cells}, ensure_ascii=False), file=file)
            else:
                rows = ("\t".join(cell or "" for cell in row) for row in grid.cells)
                print(*rows, "", sep="\n", file=file)


@commands.command()
def fill(
    strings: Strings,
    unit: Unit = "char",
    saturation: Saturation = 0.5,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Leave out the predictions below this.")
    ] = 0.0,
    threads: Threads = None,
    gpu_id: GpuId = -1,
    scheduler: Scheduler = None,
    output: Output = None,
    split_tabs: SplitTabs = False,
    raw: Raw = False,
    encoding: Encoding = None,
) -> None:
    """Predict the grids' empty cells, likeliest first. A line has D, its confidence, A, B and C."""
    from .. import analogy
    from ..analogy.reading import read_strings

    terms = read_strings(strings, unit, encoding, raw, split_tabs)
    settings = _settings(threads, gpu_id, scheduler)
    found = analogy.fill(
        terms, unit, saturation=saturation, min_confidence=min_confidence, **settings
    )
    _write(([d, f"{confidence:.3f}", *abc] for d, confidence, *abc in found), output, strings)


@commands.command()
def solve(
    terms: Annotated[list[str] | None, typer.Argument(metavar="[A B C]")] = None,
    file: Annotated[
        Path | None, typer.Option(help="Solve each line: A, B and C, separated by tabs.")
    ] = None,
    n: Annotated[int, typer.Option("-n", help="Give up to this many solutions, between tabs.")] = 1,
    words: Annotated[
        Path | None, typer.Option(help="A list of real words. Solutions that it has come first.")
    ] = None,
    unit: Unit = "char",
    output: Output = None,
    raw: Raw = False,
    encoding: Encoding = None,
) -> None:
    """Solve A : B :: C : x. An equation with no solution gives an empty line."""
    from ..analogy.reading import read_equations, read_strings, tidy
    from ..analogy.solving import solve_stream

    equations: Iterable[list[str]]
    if file is not None and not terms:
        equations = read_equations(file, unit, encoding, raw)
    elif file is None and terms and len(terms) == 3:
        equations = [terms if raw else tidy(terms)]
    else:
        raise InputError("give either three strings, A B C, or --file")
    refuse_overwriting(output, words)
    known = None
    if words is not None:
        # A lexicon's further columns, such as counts or lemmas, do no harm as words.
        known = set(read_strings(words, unit, encoding, raw, split_tabs=True))
    _write(solve_stream(equations, n, unit, known), output, file)


def _settings(threads: int | None, gpu_id: int, scheduler: str | None) -> dict[str, Any]:
    return {
        "threads": threads,
        "gpu_id": gpu_id,
        "scheduler": scheduler,
        "progress": lambda jobs, total: progress(jobs, "Searching", total),
    }


def _write(rows: Iterable[Iterable[str]], output: Path | None, source: Path | None) -> None:
    refuse_overwriting(output, source)
    lines = map("\t".join, rows)
    with write_results(output) as file:
        while block := list(islice(lines, 512)):
            file.write("\n".join(block) + "\n")
