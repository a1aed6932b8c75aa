"""`convert`."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from ..bundled import shipped_pipeline
from ..util.errors import InputError
from .app import Pair, Processes, Scheduler, Tokenized, app, progress
from .inputs import Inputs, Reading, as_one_corpus, reading_options, refuse_overwriting


@app.command()
@reading_options
def convert(
    inputs: Inputs,
    reading: Reading,
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", help="A .spacy file, a folder for many, or a task .csv file."
        ),
    ],
    pair: Pair = None,
    links: Annotated[Path | None, typer.Option(help="Pharaoh links, instead of aligning.")] = None,
    tokenized: Tokenized = False,
    lone_sentences: Annotated[
        bool,
        typer.Option(
            "--lone-sentences", help="Segments are unrelated: keep those with a pronoun, apart."
        ),
    ] = False,
    aligner: Annotated[str | None, typer.Option(help="A file from train-aligner.")] = None,
    source_tagger: Annotated[
        str | None, typer.Option(help="A file from train-tagger, or a spaCy pipeline.")
    ] = None,
    target_tagger: Annotated[Path | None, typer.Option(help="A file from train-tagger.")] = None,
    n_process: Processes = 1,
    scheduler: Scheduler = None,
) -> None:
    """Make training data. The input is parallel text or the shared task's files."""
    from .. import conversion
    from ..formats.options import base_language
    from ..formats.task import is_task_file
    from ..pronouns.pairs import get_pair
    from ..util.files import format_suffix
    from ..util.jobs import run_jobs

    refuse_overwriting(output, *inputs, links, reading["doc_ids"])
    as_one_corpus(inputs, reading)
    as_task = format_suffix(output) == ".csv"
    if not as_task and output.suffix not in (".spacy", ""):
        raise InputError("the output must end in .spacy or .csv, or be a folder", output)
    name = pair or "-".join(base_language(reading[side]) for side in ("source_lang", "target_lang"))
    languages = get_pair(name)
    for side in "source_lang", "target_lang":
        if base_language(reading[side]) != getattr(languages, side):
            reading[side] = getattr(languages, side)
    tasks = [path for path in inputs if is_task_file(path, reading["encoding"])]
    texts = [path for path in inputs if path not in tasks]
    if not shipped_pipeline(languages.source_lang, languages.target_lang):
        opposite = shipped_pipeline(languages.target_lang, languages.source_lang)
        if opposite and texts and not (pair or links or aligner):
            raise InputError(
                f"the sides are swapped for {opposite}; give the source first, or --pair {name}"
            )
        if texts and not (links or aligner):
            raise InputError(f"{name} needs --links, or --aligner with a file from train-aligner")
        if not (as_task or target_tagger):
            raise InputError(f"{name} needs --target-tagger with a file from train-tagger")
        if not (as_task or source_tagger or languages.source_lang == "en"):
            raise InputError(f"{name} needs --source-tagger with a file from train-tagger")
    documents: Iterator[conversion.Source] = chain(
        conversion.read_tasks(tasks, languages, reading),
        conversion.read_parallel(texts, languages, reading, links, lone_sentences),
    )
    converter = conversion.Converter(name, aligner, source_tagger, target_tagger, tokenized, links)
    ways: dict[str, tuple[Any, Any]] = {
        ".csv": (converter.to_text, conversion.write_task),
        ".spacy": (converter.to_docs, conversion.write_docs),
        "": (converter.to_shard, conversion.write_shards),
    }
    job, write = ways[".csv" if as_task else output.suffix]
    jobs = conversion.in_jobs(progress(documents, "Converting documents"))
    if (first := next(jobs, None)) is None:
        raise InputError("no text to convert", inputs[0])
    write(run_jobs(job, chain([first], jobs), processes=n_process, scheduler=scheduler), output)
