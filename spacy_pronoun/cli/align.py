"""`align` and `train-aligner`."""

from collections.abc import Callable, Iterator
from itertools import islice, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..util.errors import InputError
from .app import Threads, Tokenized, app, progress
from .inputs import Inputs, Reading, as_one_corpus, reading_options, refuse_overwriting

if TYPE_CHECKING:
    from ..alignment import Aligner

BATCH = 5_000


@app.command()
@reading_options
def align(
    inputs: Inputs,
    reading: Reading,
    model: Annotated[
        str | None,
        typer.Option(
            help="A file from train-aligner, or a pipeline's name or folder. "
            "[default: the shipped one for the target language]"
        ),
    ] = None,
    tokenized: Tokenized = False,
    words: Annotated[
        bool, typer.Option("--words", help="Print the source and target words before the links.")
    ] = False,
    threshold: Annotated[float, typer.Option(help="Lower gives more links, higher surer.")] = 0.1,
    source_lang: Annotated[str | None, typer.Option(help="[default: the model's]")] = None,
    target_lang: Annotated[str | None, typer.Option(help="[default: the model's]")] = None,
    threads: Threads = None,
) -> None:
    """Print each segment's word links. They are source-target pairs, counted from 0."""
    from ..formats.options import DEFAULT_SOURCE, DEFAULT_TARGET
    from ..formats.pharaoh import format_links

    aligner = _load(model or _default_model(inputs, target_lang))
    own_source, own_target = aligner.languages
    reading["source_lang"] = source_lang or own_source.replace("xx", DEFAULT_SOURCE)
    reading["target_lang"] = target_lang or own_target.replace("xx", DEFAULT_TARGET)
    as_one_corpus(inputs, reading)
    aligner.check_languages(*_languages(reading))
    pairs = progress(_pairs(inputs, reading, tokenized), "Aligning")
    while batch := list(islice(pairs, BATCH)):
        linked = aligner.align(batch, threshold=threshold, threads=threads)
        lines = [format_links(links.tolist()) for links in linked]
        if words:
            lines = [
                f"{' '.join(source)}\t{' '.join(target)}\t{line}"
                for (source, target), line in zip(batch, lines, strict=True)
            ]
        print("\n".join(lines))


@app.command()
@reading_options
def train_aligner(
    inputs: Inputs,
    reading: Reading,
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.")],
    tokenized: Tokenized = False,
    prune: Annotated[
        float, typer.Option(min=0, help="Drop word pairs that are linked fewer times than this.")
    ] = 0.1,
    threads: Threads = None,
) -> None:
    """Learn a word aligner from parallel text."""
    from ..alignment import train

    refuse_overwriting(output, *inputs, reading["doc_ids"])
    as_one_corpus(inputs, reading)
    aligner = train(
        progress(_pairs(inputs, reading, tokenized, markup=not tokenized), "Reading"),
        languages=_languages(reading),
        threads=threads,
        track=lambda rounds: progress(rounds, "Training"),
    )
    aligner.pruned(prune).save(output)


def _default_model(inputs: list[Path], target_lang: str | None) -> str:
    from ..bundled import shipped_pipeline
    from ..formats import declared_languages
    from ..formats.options import base_language

    lang = target_lang or declared_languages(inputs)[1] or "fr"
    return shipped_pipeline("en", base_language(lang)) or "en-fr"


def _load(model: str) -> "Aligner":
    from ..alignment.aligner import Aligner, find_file

    if find_file(model):
        return Aligner.load(model)
    from .. import load

    for _, pipe in load(model).components:
        if isinstance(aligner := getattr(pipe, "aligner", None), Aligner):
            return aligner
    raise InputError("this pipeline has no word aligner", model)


def _languages(reading: Reading) -> tuple[str, str]:
    from ..formats.options import base_language

    return base_language(reading["source_lang"]), base_language(reading["target_lang"])


def _pairs(
    inputs: list[Path], reading: Reading, tokenized: bool, markup: bool = False
) -> Iterator[tuple[list[str], list[str]]]:
    """Yield the words of each segment, and none for a blank line, so that lines stay in step.

    markup: Read through tags and placeholders, as the pipeline that uses an aligner does.
    """
    from ..formats import group_inputs, read_documents
    from ..formats.markup import read_markup

    split_source, split_target = (_splitter(lang, tokenized) for lang in _languages(reading))
    for item in group_inputs(inputs):
        line = 0
        for document in read_documents(item.paths, **reading):
            for segment in document.segments:
                if item.format in ("text", "table"):
                    yield from repeat(([], []), segment.number - line - 1)
                    line = segment.number
                source, target = segment.source, segment.target
                if markup:
                    source, target = read_markup(source).text, read_markup(target).text
                yield split_source(source), split_target(target)


def _splitter(lang: str, tokenized: bool) -> Callable[[str], list[str]]:
    if tokenized:
        return str.split
    from ..util.tokens import word_splitter

    return word_splitter(lang)
