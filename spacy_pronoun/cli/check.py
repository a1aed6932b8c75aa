"""`check` and `fix`: find wrong pronouns in a translation, and repair them."""

import sys
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from ..util.errors import InputError
from ..util.outputs import write_results
from .app import GpuId, Output, Processes, Scheduler, app, progress
from .inputs import Inputs, Reading, reading_options, refuse_overwriting

ModelName = Annotated[str, typer.Option(help="A shipped name, an installed package or a folder.")]
MinConfidence = Annotated[
    float | None,
    typer.Option(min=0, max=1, help="Leave out findings below this. Default: the model's own."),
]
Baseline = Annotated[
    Path | None, typer.Option(help="Dismissed findings, as `check --format jsonl` writes them.")
]


class Style(StrEnum):
    text = "text"
    jsonl = "jsonl"
    html = "html"


@app.command()
@reading_options
def check(
    inputs: Inputs,
    reading: Reading,
    style: Annotated[Style, typer.Option("--format", help="Form of the report.")] = Style.text,
    output: Output = None,
    model: ModelName = "en-fr",
    min_confidence: MinConfidence = None,
    baseline: Baseline = None,
    n_process: Processes = 1,
    scheduler: Scheduler = None,
    gpu_id: GpuId = -1,
) -> None:
    """Find wrong pronouns in a translation. Exits with 1 if there are any."""
    from ..review.checking import Review
    from ..review.job import Model
    from ..review.reports import write_report

    refuse_overwriting(output, *inputs, baseline, reading["doc_ids"])
    checker = Model(model, min_confidence, gpu_id)
    review = Review(inputs, reading, checker, baseline, n_process, scheduler)
    batches = review.batches()
    # Findings that appear on the terminal show progress themselves, and would break up a bar.
    if output or style is Style.html or not sys.stdout.isatty():
        batches = progress(batches, "Checking")
    with write_results(output) as out:
        write_report(review, chain.from_iterable(batches), style, out)
    if output or style is not Style.text:
        print(review.summary(), file=sys.stderr)
    raise typer.Exit(1 if review.found else 0)


@app.command()
@reading_options
def fix(
    inputs: Inputs,
    reading: Reading,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The repaired file; may be the target.")
    ] = None,
    diff: Annotated[bool, typer.Option("--diff", help="Print the changes as a diff.")] = False,
    apply: Annotated[
        Path | None, typer.Option(help="Repair just these findings, from `check --format jsonl`.")
    ] = None,
    model: ModelName = "en-fr",
    min_confidence: MinConfidence = None,
    baseline: Baseline = None,
    n_process: Processes = 1,
    scheduler: Scheduler = None,
    gpu_id: GpuId = -1,
) -> None:
    """Repair a translation's wrong pronouns. Nothing else in the file changes."""
    from ..formats.writing import only_input
    from ..review.checking import Review
    from ..review.fixing import plan_fresh, plan_vetted, write_fixed
    from ..review.job import Model

    if not output and not diff:
        raise InputError("name the repaired file with --output, or preview it with --diff")
    if apply and (baseline or min_confidence is not None):
        raise InputError("--apply takes its findings as they are; filter them when you check")
    sources = only_input(inputs).paths[:-1]
    refuse_overwriting(output, *sources, apply, baseline, reading["doc_ids"])
    if apply:
        edits, account = plan_vetted(apply, inputs, reading)
    else:
        checker = Model(model, min_confidence, gpu_id)
        review = Review(inputs, reading, checker, baseline, n_process, scheduler)
        findings = chain.from_iterable(progress(review.batches(), "Checking"))
        edits, account = plan_fresh(review, findings)
    write_fixed(inputs, reading, edits, output, sys.stdout if diff else None)
    print(*account, sep="\n", file=sys.stderr if diff else sys.stdout)
