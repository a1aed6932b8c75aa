"""`check` and `fix`: find wrong pronouns in translations, and repair them."""

import sys
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from ..util.errors import InputError
from ..util.outputs import write_results
from .app import GpuId, Output, Processes, Scheduler, app, progress
from .check_options import (
    AddressOption,
    Baseline,
    Changed,
    Config,
    Excludes,
    Glossary,
    MinConfidence,
    ModelNames,
    OriginOption,
    Paths,
    TrustPairing,
    Verbose,
    read_settings,
)
from .inputs import Reading, reading_options, refuse_overwriting

if TYPE_CHECKING:
    from ..review.discovery import Translation
    from ..review.settings import Settings
    from ..review.summary import Summary

T = TypeVar("T")

HAS_FINDINGS = 1
BAD_INPUT = 2


class Style(StrEnum):
    text = "text"
    jsonl = "jsonl"
    html = "html"
    sarif = "sarif"
    github = "github"


@app.command()
@reading_options
def check(
    reading: Reading,
    paths: Paths = None,
    style: Annotated[Style, typer.Option("--format", help="Form of the report.")] = Style.text,
    output: Output = None,
    model: ModelNames = None,
    min_confidence: MinConfidence = None,
    origin: OriginOption = None,
    address: AddressOption = None,
    glossary: Glossary = None,
    baseline: Baseline = None,
    exclude: Excludes = None,
    config: Config = None,
    changed: Changed = False,
    trust_pairing: TrustPairing = False,
    verbose: Verbose = False,
    n_process: Processes = 1,
    scheduler: Scheduler = None,
    gpu_id: GpuId = -1,
) -> None:
    """Find wrong pronouns in translations. Exits with 1 if there are any."""
    from ..review.checking import Review
    from ..review.discovery import Finder
    from ..review.summary import Summary

    options = model, min_confidence, origin, address, glossary, baseline, exclude, gpu_id
    settings = read_settings(paths, config, *options)
    paths = _paths(paths, settings)
    refuse_overwriting(output, *paths, *_other_inputs(settings, reading))
    summary = Summary(_tell, verbose)
    review = Review(settings, summary, trust_pairing, processes=n_process, scheduler=scheduler)
    translations = Finder(reading, settings, summary).translations(paths, changed)
    # Findings that appear on the terminal show progress themselves, and would break up a bar.
    has_bar = output or style in (Style.html, Style.sarif) or not sys.stdout.isatty()
    files = review.files(_sparing(output, translations), _bar if has_bar else iter)
    with write_results(output) as out:
        out.writelines(_report(style)(review, _at_least_one(files, summary, changed)))
    if output or style is not Style.text:
        _tell(summary.line())
    raise typer.Exit(BAD_INPUT if summary.errors else HAS_FINDINGS if summary.found else 0)


@app.command()
@reading_options
def fix(
    reading: Reading,
    paths: Paths = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The repaired copy of one translation.")
    ] = None,
    in_place: Annotated[bool, typer.Option("--in-place", help="Repair the files.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Print the changes as a diff.")] = False,
    apply: Annotated[
        Path | None,
        typer.Option(help="Repair just these findings, from the review page or `--format jsonl`."),
    ] = None,
    model: ModelNames = None,
    min_confidence: MinConfidence = None,
    origin: OriginOption = None,
    address: AddressOption = None,
    glossary: Glossary = None,
    baseline: Baseline = None,
    exclude: Excludes = None,
    config: Config = None,
    changed: Changed = False,
    trust_pairing: TrustPairing = False,
    verbose: Verbose = False,
    n_process: Processes = 1,
    scheduler: Scheduler = None,
    gpu_id: GpuId = -1,
) -> None:
    """Repair wrong pronouns. What is not certain is listed for review."""
    from ..review.accepted import AcceptedFindings
    from ..review.checking import Review
    from ..review.discovery import Finder
    from ..review.fixing import Fixer
    from ..review.repairs import plan_certain
    from ..review.summary import Summary, counted

    if not (output or in_place or diff):
        raise InputError("say where the repairs go: --in-place, --output FILE or --diff")
    if output and in_place:
        raise InputError("give either --in-place or --output")
    if apply and (baseline or min_confidence is not None):
        raise InputError("--apply takes its findings as they are; filter them when you check")
    options = model, min_confidence, origin, address, glossary, baseline, exclude, gpu_id
    settings = read_settings(paths, config, *options)
    paths = _paths(paths, settings)
    summary = Summary(_tell, verbose)
    translations: Iterable[Translation] = Finder(reading, settings, summary).translations(
        paths, changed
    )
    only = None
    if (output or apply) and len(paths) <= 2 and not any(path.is_dir() for path in paths):
        only = _only_one(translations, summary)
    if output:
        if only is None:
            raise InputError("--output takes one translation; repair several with --in-place")
        refuse_overwriting(output, *only.item.paths[:-1], apply, *_other_inputs(settings, reading))
        translations = [only]
    fixer = Fixer(output, in_place, sys.stdout if diff else None)
    account = sys.stderr if diff else sys.stdout
    if apply:
        accepted = AcceptedFindings(apply)
        plans = [accepted.plan_one(only)] if only else accepted.plan_all(paths, reading, summary)
        fixer.carry_out(plans, summary, account)
        _tell_notes(summary)
        last_line = f"{counted(fixer.fates.total(), 'finding')}; {fixer.tally()}"
    else:
        review = Review(settings, summary, trust_pairing, processes=n_process, scheduler=scheduler)
        files = review.files(translations, iter if sys.stdout.isatty() else _bar)
        fixer.carry_out(map(plan_certain, _at_least_one(files, summary, changed)), summary, account)
        last_line = summary.line(fixer.tally())
    print(last_line, file=account)
    raise typer.Exit(BAD_INPUT if summary.errors else 0)


def _paths(named: list[Path] | None, settings: "Settings") -> list[Path]:
    return named or list(settings.paths) or [Path()]


def _other_inputs(settings: "Settings", reading: Reading) -> list[Path | None]:
    return [settings.file, settings.baseline, settings.glossary_file, reading["doc_ids"]]


def _report(style: Style) -> Any:
    """Return the function that yields a report's text."""
    from ..review.reports import github, lines, page, sarif

    return {
        Style.text: lines.text_report,
        Style.jsonl: lines.jsonl_report,
        Style.html: page.page_report,
        Style.sarif: sarif.sarif_report,
        Style.github: github.github_report,
    }[style]


def _sparing(output: Path | None, translations: Iterable["Translation"]) -> Iterator["Translation"]:
    """Stop if the report would take the place of a translation that is found in a folder."""
    for translation in translations:
        refuse_overwriting(output, *translation.item.paths)
        yield translation


def _only_one(translations: Iterable["Translation"], summary: "Summary") -> "Translation | None":
    first_two = list(islice(translations, 2))
    if summary.errors:
        raise typer.Exit(BAD_INPUT)
    return first_two[0] if len(first_two) == 1 else None


def _at_least_one(files: Iterable[T], summary: "Summary", may_be_none: bool) -> Iterator[T]:
    """Pass the files on, and then fail if there were none: no report may say that all is well."""
    yield from files
    _tell_notes(summary)
    if summary.files:
        return
    if summary.errors:
        raise typer.Exit(BAD_INPUT)
    if not may_be_none:
        raise InputError("nothing was checked: found no translated text that a model can check")


def _tell(line: str) -> None:
    print(line, file=sys.stderr)


def _tell_notes(summary: "Summary") -> None:
    for note in summary.notes():
        _tell(note)


_bar = partial(progress, description="Checking")
