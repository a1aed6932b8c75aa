"""`compare` scores MT systems by their pronouns."""

from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..util.errors import InputError
from .app import Encoding, Tokenized, app, progress
from .inputs import refuse_overwriting
from .reporting import Json, JsonOutput, Scores, show

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

    from ..formats import Document
    from ..pronouns.pairs import LanguagePair

SHIPPED_PAIRS = ("en-fr", "en-de")
SIGNIFICANT = 0.05
CASE_LEGEND = "identical/equivalent/different/missing in the system/in the reference/in both"


@app.command()
def compare(
    source: Annotated[Path, typer.Argument(help="The source text, a segment on each line.")],
    reference: Annotated[Path, typer.Argument(help="Its reference translation.")],
    systems: Annotated[
        list[Path],
        typer.Argument(metavar="MT...", help="Each system's output. The first is the baseline."),
    ],
    pair: Annotated[
        str | None, typer.Option(help="Language pair. [default: en-fr or en-de, by the reference]")
    ] = None,
    model: Annotated[
        str | None, typer.Option(help="The pipeline that aligns and checks. [default: the pair's]")
    ] = None,
    checker: Annotated[bool, typer.Option(help="Also give the checker's error rate.")] = True,
    tokenized: Tokenized = False,
    doc_ids: Annotated[
        Path | None, typer.Option(help="File that names the document of each line.")
    ] = None,
    double_spaced: Annotated[
        bool, typer.Option("--double-spaced", help="It takes two blank lines to end a document.")
    ] = False,
    single_spaced: Annotated[
        bool, typer.Option("--single-spaced", help="Each blank line is meant to end a document.")
    ] = False,
    encoding: Encoding = None,
    as_json: Json = False,
    output: JsonOutput = None,
) -> None:
    """Score MT systems by their pronouns. It gives APT, AutoPRF and the checker's error rate."""
    from ..bitext import Bitext
    from ..formats.languages import SAMPLE, find_mismatch
    from ..pronouns import comparison, system_files
    from ..pronouns.pairs import get_pair
    from ..pronouns.renderings import find_renderings

    refuse_overwriting(output, source, reference, *systems, doc_ids)
    documents = system_files.read_test_set(
        source,
        reference,
        doc_ids=doc_ids,
        double_spaced=double_spaced,
        single_spaced=single_spaced,
        encoding=encoding,
    )
    outputs = [system_files.read_system(path, documents, encoding) for path in systems]
    pair = pair or system_files.likeliest_pair(documents, SHIPPED_PAIRS)
    languages = get_pair(pair)
    sample = [segment for document in documents for segment in document.segments][:SAMPLE]
    if mismatch := find_mismatch(sample, languages.source_lang, languages.target_lang):
        raise InputError(f"{mismatch.cause}; give the source first, and see --pair", reference)
    model = model or f"{languages.source_lang}-{languages.target_lang}"
    nlp = _load(model, checker)
    checked = "pronoun_checker" in nlp.pipe_names

    tables: list[list[Any]] = [[] for _ in systems]
    for number, document in enumerate(progress(documents, "Comparing documents", len(documents))):
        references = [segment.target for segment in document.segments]
        doc = _aligned(nlp, document, references, languages, tokenized)
        if not (expected := find_renderings(doc, languages)):
            continue
        for own_tables, segments in zip(tables, outputs, strict=True):
            source_tags = Bitext(doc).source_tags
            doc = _aligned(nlp, document, segments[number], languages, tokenized)
            if source_tags:  # All systems share the source, so it is tagged only once.
                Bitext(doc).source_tags = source_tags
            found = find_renderings(doc, languages)
            table = comparison.tally(found, expected, len(references), languages)
            for segment in _segments_with_errors(nlp, doc, languages) if checked else ():
                table[segment, comparison.ERRORS] += 1
            own_tables.append(table)
    if not tables[0]:
        wanted = " or ".join(languages.source_pronouns)
        raise InputError(f"there is nothing to compare: the source has no {wanted}", source)

    scores, unit = comparison.compare(system_files.system_names(systems), tables, checked=checked)
    signature = {
        "pair": pair,
        "pronouns": sum(scores[0]["cases"].values()),
        "model": Path(model).name,
        "checker": "yes" if checked else "no",
        "tok": "none" if tokenized else "spacy",
        "weights": ",".join(f"{weight:g}" for weight in comparison.APT_WEIGHTS),
        "bootstrap": f"{comparison.SAMPLES},{unit}",
        "seed": comparison.SEED,
        "version": version("spacy-pronoun"),
    }
    text = "|".join(f"{name}:{value}" for name, value in signature.items())
    show({"systems": scores, "signature": text}, _print_table, as_json, output)


def _load(model: str, checker: bool) -> "Language":
    from ..loading import load_quickly

    unused = ["pronoun_slots", "pronoun_classifier"]
    if not checker:
        unused += ["source_tagger", "target_tagger", "pronoun_checker"]
    nlp = load_quickly(model, exclude=unused)
    if "word_aligner" not in nlp.pipe_names:
        raise InputError("this pipeline has no word aligner", model)
    if "pronoun_checker" in nlp.pipe_names:
        # Left to guess, the checker would judge a good system more leniently than a bad one.
        pipe: Any = nlp.get_pipe("pronoun_checker")
        pipe.origin = "machine"
    return nlp


def _aligned(
    nlp: "Language",
    document: "Document",
    targets: list[str],
    pair: "LanguagePair",
    tokenized: bool,
) -> "Doc":
    from ..bitext import make_doc

    cut = str.split if tokenized else str
    sources = [cut(segment.source) for segment in document.segments]
    doc = make_doc(nlp, sources, list(map(cut, targets)), source_lang=pair.source_lang)
    return nlp.get_pipe("word_aligner")(doc)


def _segments_with_errors(nlp: "Language", doc: "Doc", pair: "LanguagePair") -> list[int]:
    """Return the segment of each source pronoun whose translation the checker finds wrong."""
    from ..bitext import Bitext
    from ..checker.verdicts import verdicts

    bitext = Bitext(doc)
    wrong = {
        verdict.source: verdict.segment
        for verdict in verdicts(nlp(doc))
        if verdict.wrong and verdict.source is not None
        if bitext.source_norm(verdict.source) in pair.source_pronouns
    }
    return list(wrong.values())


def _print_table(scores: Scores) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    def cell(system: dict[str, Any], score: str) -> str:
        low, high = system["intervals"][score]
        p = system["p"][score]
        mark = "*" if p is not None and p < SIGNIFICANT else " "
        return f"{system[score]:.1f}{mark} ({low:.1f} to {high:.1f})"

    titles = {"apt": "APT", "autoprf": "AutoPRF", "error_rate": "error rate"}
    shown = list(scores["systems"][0]["intervals"])
    columns = [
        Column(title, justify="right") for title in (*(titles[score] for score in shown), "cases")
    ]
    table = Table("system", *columns, box=None)
    for system in scores["systems"]:
        cases = "/".join(map(str, system["cases"].values()))
        table.add_row(Text(system["name"]), *(cell(system, score) for score in shown), cases)
    Console(width=200).print(table, "")
    print(f"In percent, with 95% intervals. * differs from the first system at p < {SIGNIFICANT}.")
    print(f"cases: {CASE_LEGEND}")
    print(scores["signature"])
