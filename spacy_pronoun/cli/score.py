"""`score` and `evaluate`."""

from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import typer

from ..util.errors import InputError
from .app import Encoding, GpuId, Pair, app, progress
from .inputs import refuse_overwriting
from .predict import DocIds, Model
from .reporting import Json, JsonOutput, Scores, show

Against = Annotated[
    Path | None, typer.Option(help="Other predictions, for a paired bootstrap by document.")
]


@app.command()
def score(
    gold: Annotated[Path, typer.Argument(help="A task file with the right classes.")],
    predictions: Annotated[Path, typer.Argument(help="The same lines with predicted classes.")],
    against: Against = None,
    pair: Pair = None,
    doc_ids: DocIds = None,
    encoding: Encoding = None,
    as_json: Json = False,
    output: JsonOutput = None,
) -> None:
    """Score a file of predictions. The scores are the shared task's official ones."""
    from ..formats.task import read_task
    from ..pronouns.evaluation import guess_pair, score_file
    from ..pronouns.pairs import get_pair
    from ..pronouns.scores import report
    from ..pronouns.task_docs import check_classes

    refuse_overwriting(output, gold, predictions, against, doc_ids)
    documents = list(read_task(gold, doc_ids, encoding))
    classes = get_pair(pair) if pair else guess_pair(documents)
    for lines in documents:
        check_classes(lines, classes, gold)
    baseline = score_file(documents, against, classes, encoding) if against else None
    confusion = score_file(documents, predictions, classes, encoding)
    show(report(confusion, classes, baseline), _print_tables, as_json, output)


@app.command()
def evaluate(
    model: Model,
    data: Annotated[
        Path, typer.Argument(help="A task file, .spacy files, or a contrastive set in JSONL.")
    ],
    against: Against = None,
    without_source: Annotated[
        bool, typer.Option("--without-source", help="Show the model the translation alone.")
    ] = False,
    doc_ids: DocIds = None,
    encoding: Encoding = None,
    as_json: Json = False,
    output: JsonOutput = None,
    gpu_id: GpuId = -1,
) -> None:
    """Score a pipeline. Its classifier gets the official scores, or its checker an accuracy."""
    from ..formats.task import read_task
    from ..loading import load
    from ..pronouns import evaluation
    from ..pronouns.scores import report
    from ..util.devices import use_gpu
    from ..util.files import format_suffix

    refuse_overwriting(output, data, against, doc_ids)
    if format_suffix(data) in (".jsonl", ".ndjson"):
        if against or without_source or doc_ids:
            raise InputError("--against, --without-source and --doc-ids need a task file", data)
        use_gpu(gpu_id)
        show(_score_contrastive(model, data, encoding), _print_contrastive, as_json, output)
        return
    if against and (data.is_dir() or data.suffix == ".spacy"):
        raise InputError("--against needs the gold data as a task file", data)
    use_gpu(gpu_id)
    nlp = load(model)
    pair = evaluation.classifier_of(nlp).pair
    baseline = None
    if against:
        documents = list(read_task(data, doc_ids, encoding))
        baseline = evaluation.score_file(documents, against, pair, encoding)
    gold = progress(evaluation.gold_docs(nlp, data, doc_ids, encoding), "Evaluating documents")
    confusion, error = evaluation.evaluate(nlp, gold, source=not without_source)
    scores = {**report(confusion, pair, baseline), "calibration_error": error}
    show(scores, _print_tables, as_json, output)


def _score_contrastive(model: str, data: Path, encoding: str | None) -> Scores:
    from ..bitext import make_doc
    from ..checker.scoring import plausibility
    from ..formats.languages import SAMPLE, find_mismatch
    from ..formats.records import Segment
    from ..loading import load_quickly
    from ..pronouns.contrastive import read_items, score_items

    items = list(read_items(data, encoding))
    nlp = load_quickly(model, exclude=["pronoun_slots", "pronoun_classifier"])
    if "pronoun_checker" not in nlp.pipe_names:
        raise InputError("a contrastive set needs a pipeline with a pronoun_checker", model)
    checker: Any = nlp.get_pipe("pronoun_checker")
    checker.screen = 0  # Every variant is then weighed on the same evidence.
    languages = checker.pair.source_lang, checker.pair.target_lang
    sample = [Segment(item.sources[-1], item.variants[0], 0) for item in items[:SAMPLE]]
    if mismatch := find_mismatch(sample, *languages):
        raise InputError(f"{mismatch.cause}; name another model", data)

    def judge(sources: list[str], targets: list[str]) -> float:
        return plausibility(nlp(make_doc(nlp, sources, targets)), len(sources) - 1)

    scores = score_items(progress(items, "Evaluating items", len(items)), judge)
    signature = f"pair:{'-'.join(languages)}|items:{len(items)}|version:{version('spacy-pronoun')}"
    return scores | {"signature": signature}


def _print_contrastive(scores: Scores) -> None:
    print(f"accuracy: {scores['accuracy']:.2f}")
    for pronoun, accuracy in scores["accuracy_per_pronoun"].items():
        print(f"  {pronoun}: {accuracy:.2f}")
    print(f"ties, which count as wrong: {scores['ties']:.2f}")
    print(scores["signature"])


def _print_tables(scores: Scores) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    def table(title: str, header: list[str], rows: list[list[Any]]) -> None:
        drawn = Table(title, *(Column(name, justify="right") for name in header), box=None)
        for row in rows:
            drawn.add_row(
                *(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row)
            )
        Console(width=120).print(drawn, "")

    fine, labels = scores["fine"], scores["fine"]["labels"]
    totals = "macro_p", "macro_r", "macro_f", "accuracy"
    table(
        "",
        ["macro-P", "macro-R", "macro-F", "accuracy"],
        [[scale, *(scores[scale][name] for name in totals)] for scale in ("fine", "coarse")],
    )
    table(
        "gold",
        ["P", "R", "F", *labels],
        [
            [label, *(fine[f"{name}_per_class"][label] for name in "prf"), *counts]
            for label, counts in zip(labels, fine["confusion"], strict=True)
        ],
    )
    if "calibration_error" in scores:
        print(f"calibration error: {scores['calibration_error']:.2f}")
    if test := scores.get("bootstrap"):
        low, high = test["interval"]
        print(f"fine macro-F gain: {test['gain']:.2f}, 95% from {low} to {high}, p = {test['p']}")
    print(scores["signature"])
