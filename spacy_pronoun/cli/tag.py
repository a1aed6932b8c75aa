"""`train-tagger`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..util.errors import InputError
from .app import app, progress
from .inputs import Inputs, Reading, as_one_corpus, reading_options, refuse_overwriting


class Side(StrEnum):
    SOURCE = "source"
    TARGET = "target"


@app.command("train-tagger")
@reading_options
def train_tagger(
    inputs: Inputs,
    reading: Reading,
    output: Annotated[Path, typer.Option("--output", "-o", help="Tagger file to write.")],
    teacher: Annotated[str, typer.Option(help="Name or folder of the spaCy pipeline to copy.")],
    side: Annotated[
        Side, typer.Option(help="source learns token.tag; target learns POS and morphology.")
    ],
    blind: Annotated[
        str,
        typer.Option(help="Pronouns that must not affect other words' tags, separated by commas."),
    ] = "",
    max_words: Annotated[
        int, typer.Option(min=1, help="How many words the teacher tags.")
    ] = 2_000_000,
    truecase: Annotated[
        bool, typer.Option("--truecase", help="Hide sentence-initial capitals from the teacher.")
    ] = False,
    read_as: Annotated[
        str, typer.Option(help="Stand-ins for words that the teacher lacks, as WORD=OTHER,...")
    ] = "",
) -> None:
    """Teach a compact tagger from a spaCy pipeline. It serves source_tagger or target_tagger."""
    from ..bitext import with_stand_ins
    from ..formats import group_inputs, read_documents
    from ..formats.markup import read_markup
    from ..formats.options import base_language
    from ..pipeline.teachers import load_tagging_pipeline, teach
    from ..tagging import sampling, training

    refuse_overwriting(output, *inputs, reading["doc_ids"])
    as_one_corpus(inputs, reading)
    stand_ins = _parse_stand_ins(read_as)
    lang = base_language(reading[f"{side}_lang"])
    nlp = load_tagging_pipeline(teacher)
    if nlp.lang not in (lang, "xx"):
        raise InputError(
            f"the teacher is for {nlp.lang!r} but the {side} is {lang!r}; "
            f"check --side and --{side}-lang"
        )
    corpora = [
        [
            "".join(with_stand_ins(read_markup(text).text))
            for document in read_documents(group.paths, **reading)
            for segment in document.segments
            if (text := getattr(segment, side).strip())
        ]
        for group in group_inputs(inputs)
    ]
    chosen = sampling.choose_sentences(corpora, max_words)
    morphology = side is Side.TARGET
    taught = teach(nlp, chosen, morphology=morphology, truecase=truecase, read_as=stand_ins)
    tagger = training.train_tagger(
        progress(taught, "Tagging", len(chosen)),
        (sentence for corpus in corpora for sentence in corpus),
        lang=lang,
        blind=_split(blind),
    )
    tagger.save(output)
    words = len(tagger.lexicon.words)
    typer.echo(f"Wrote {output}: {words:,} words from {len(chosen):,} sentences", err=True)


def _split(option: str) -> list[str]:
    return option.replace(",", " ").split()


def _parse_stand_ins(option: str) -> dict[str, str]:
    pairs = [pair.partition("=") for pair in _split(option)]
    if not all(word and stand_in for word, _, stand_in in pairs):
        raise InputError(f"--read-as takes pairs such as WORD=OTHER, not {option!r}")
    return {word.lower(): stand_in for word, _, stand_in in pairs}
