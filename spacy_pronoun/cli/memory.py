"""`build-memory` and `evaluate-memory`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .app import app, progress
from .inputs import Inputs, Reading, reading_options, refuse_overwriting
from .reporting import Json, JsonOutput, Scores, show

if TYPE_CHECKING:
    from ..analogy.translation import Memory

SourceLang = Annotated[str | None, typer.Option(help="[default: what the files say, or en]")]
TargetLang = Annotated[str | None, typer.Option(help="[default: what the files say, or fr]")]


@app.command()
@reading_options
def build_memory(
    inputs: Inputs,
    reading: Reading,
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.")],
    markers: Annotated[
        Path | None, typer.Option(help="A marker table. [default: the shipped or a learned one]")
    ] = None,
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
) -> None:
    """Align and index a translation memory. The file serves translate and analogy_translator."""
    from ..analogy.translation.memory_files import choose_languages, read_entries

    refuse_overwriting(output, markers, *inputs, reading["doc_ids"])
    languages = choose_languages(inputs, source_lang, target_lang)
    entries = read_entries(inputs, languages, **reading)
    build(entries, languages, markers).save(output)


@app.command()
@reading_options
def evaluate_memory(
    inputs: Inputs,
    reading: Reading,
    size: Annotated[
        int, typer.Option(min=1, help="How many sources to hold out; at most a fifth are.")
    ] = 500,
    seed: Annotated[int, typer.Option(help="Chooses them.")] = 0,
    as_json: Json = False,
    output: JsonOutput = None,
    source_lang: SourceLang = None,
    target_lang: TargetLang = None,
) -> None:
    """Compare with fuzzy matching on your memory. Some of its entries are held out."""
    from ..analogy.translation import Translator
    from ..analogy.translation.evaluation import hold_out, run_trials, summarize
    from ..analogy.translation.memory_files import choose_languages, read_entries

    refuse_overwriting(output, *inputs, reading["doc_ids"])
    languages = choose_languages(inputs, source_lang, target_lang)
    entries = read_entries(inputs, languages, **reading)
    kept, held = hold_out(entries, size, seed)
    translator = Translator(build(kept, languages))
    scores = summarize(run_trials(translator, progress(held.items(), "Translating", len(held))))
    show(scores, _print_table, as_json, output)


def _print_table(scores: Scores) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    titles = "Segments", "Exact %", "Similarity", "Fuzzy:\nexact %", "Fuzzy:\nsimilarity"
    table = Table("", *(Column(title, justify="right") for title in titles), box=box.SIMPLE)
    for name, row in scores.items():
        table.add_row(name, *map(str, row.values()))
    Console().print(table)


def build(
    entries: list[tuple[str, ...]], languages: tuple[str, str], markers: Path | None = None
) -> "Memory":
    from ..analogy import translation
    from ..chunks import read_table

    return translation.build_memory(
        entries,
        languages=languages,
        markers=read_table(markers) if markers else None,
        track=lambda rounds: progress(rounds, "Aligning the memory"),
    )
