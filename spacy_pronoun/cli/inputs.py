"""The arguments and options of every command that reads bilingual files."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from ..util.errors import InputError
from .app import Encoding

Inputs = Annotated[
    list[Path],
    typer.Argument(
        metavar="INPUT",
        help="A source and a target file (text, SRT, VTT), or files that hold both languages "
        "(TSV, JSONL, TMX, XLIFF, PO).",
    ),
]
SideEncoding = Annotated[str | None, typer.Option(help="For that file alone, if the two differ.")]

Reading = dict[str, Any]
"""Keyword arguments for `formats.read_documents`."""


def _options(
    source_lang: Annotated[str, typer.Option(help="Language of the source.")] = "en",
    target_lang: Annotated[str, typer.Option(help="Language of the translation.")] = "fr",
    encoding: Encoding = None,
    source_encoding: SideEncoding = None,
    target_encoding: SideEncoding = None,
    doc_ids: Annotated[
        Path | None, typer.Option(help="File that names the document of each line.")
    ] = None,
    columns: Annotated[
        str | None, typer.Option(help="A table's source and target columns, such as 2,3.")
    ] = None,
    double_spaced: Annotated[
        bool, typer.Option("--double-spaced", help="It takes two blank lines to end a document.")
    ] = False,
    in_order: Annotated[
        bool, typer.Option("--in-order", help="A TMX, XLIFF or PO unit is context for the next.")
    ] = False,
) -> None:
    """Its signature declares the options."""


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the readers' options, which it receives together as `reading`.

    An option that the command declares itself keeps that declaration, and stays out of `reading`.
    """
    own = inspect.signature(command).parameters
    shared = {
        name: parameter
        for name, parameter in inspect.signature(_options).parameters.items()
        if name not in own
    }

    @wraps(command)
    def run(**arguments: Any) -> None:
        reading = {name: arguments.pop(name) for name in shared}
        command(**arguments, reading=reading)

    parameters = [
        parameter.replace(kind=parameter.KEYWORD_ONLY)
        for name, parameter in {**own, **shared}.items()
        if name != "reading"
    ]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def refuse_overwriting(output: Path | None, *inputs: Path | None) -> None:
    """Stop if the output would take the place of a file of another kind that the command reads."""
    if output and output.is_file() and any(p and p.exists() and p.samefile(output) for p in inputs):
        raise InputError("is an input, and would be lost; name another output", output)
