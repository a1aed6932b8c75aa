"""The Typer application, and the options and progress bar that commands share.

Command modules import spaCy, numba and the like inside their functions, so `--help` is instant.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, TypeVar

import typer

T = TypeVar("T")

app = typer.Typer(
    help="Check, repair and predict pronouns in translations; chunk and translate by analogy.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Encoding = Annotated[
    str | None, typer.Option(help="For input that is not Unicode, such as cp1252.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")
]
Tokenized = Annotated[
    bool, typer.Option("--tokenized", help="Words are separated by spaces; do not tokenise.")
]
GpuId = Annotated[int, typer.Option("--gpu-id", "-g", help="GPU to use, or -1 for the CPU.")]
Threads = Annotated[int | None, typer.Option(min=1, help="Threads to use. [default: one a core]")]
Processes = Annotated[int, typer.Option(min=1, help="Number of worker processes.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Spread the work over this Dask cluster.")
]
Pair = Annotated[
    str | None,
    typer.Option(help="Language pair and classes: en-fr, en-fr-2016, en-de, fr-en or de-en."),
]


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"spacy-pronoun {version('spacy-pronoun')}")
        raise typer.Exit


@app.callback()
def _common(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Its signature declares the options that come before a command."""


def progress(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Yield the items while a bar on standard error counts them, if that is a terminal."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

    console = Console(stderr=True)
    with Progress(
        *Progress.get_default_columns()[:2],
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        console=console,
        disable=not console.is_terminal,
        redirect_stdout=False,
        transient=True,
    ) as bar:
        yield from bar.track(items, total=total, description=description)
