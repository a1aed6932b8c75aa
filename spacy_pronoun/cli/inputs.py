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
        help="A source and a target file (text, subtitles, JSON, ARB, strings.xml), or files that "
        "hold both languages (TSV, JSONL, TMX, XLIFF, PO).",
    ),
]
SideEncoding = Annotated[str | None, typer.Option(help="For that file alone, if the two differ.")]

Reading = dict[str, Any]
"""Keyword arguments for `formats.read_documents`."""


def _options(
    source_lang: Annotated[
        str | None, typer.Option(help="Language of the source. Default: the file's, or en.")
    ] = None,
    target_lang: Annotated[
        str | None, typer.Option(help="Language of the translation. Default: the file's, or fr.")
    ] = None,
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
    single_spaced: Annotated[
        bool, typer.Option("--single-spaced", help="Each blank line is meant to end a document.")
    ] = False,
    in_order: Annotated[
        bool, typer.Option("--in-order", help="A unit of a catalogue is context for the next.")
    ] = False,
) -> None:
    """Its signature declares the options."""


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the readers' options, which it receives together as `reading`.

    An option that the command declares itself keeps that declaration, and stays out of `reading`.
    A language that the user does not give is None, so that each file is read in its own.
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
        command(**arguments, reading=reading | {"refuse_unclear_spacing": True})

    parameters = [
        parameter.replace(kind=parameter.KEYWORD_ONLY)
        for name, parameter in {**own, **shared}.items()
        if name != "reading"
    ]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def as_one_corpus(inputs: list[Path], reading: Reading) -> None:
    """Set `reading` for a command that takes all its inputs as text in one pair of languages.

    The languages are those given, or else the first input's. Unclear spacing gets a warning.
    """
    from ..formats import group_inputs
    from ..formats.options import DEFAULT_SOURCE

    try:
        item = group_inputs(inputs)[0]
    except InputError:
        item = group_inputs(inputs[:1])[0]  # `convert` also takes any number of task files.
    options = item.options(**reading)
    source, target = options.source_lang, options.target_lang
    if target == DEFAULT_SOURCE and not (reading["source_lang"] or reading["target_lang"]):
        # Files whose names end in English are most likely in the wrong order.
        source, target = target, source
    reading.update(source_lang=source, target_lang=target, refuse_unclear_spacing=False)


def refuse_overwriting(output: Path | None, *inputs: Path | None) -> None:
    """Stop if the output would take the place of a file of another kind that the command reads."""
    if output and output.is_file() and any(p and p.exists() and p.samefile(output) for p in inputs):
        raise InputError("is an input, and would be lost; name another output", output)
