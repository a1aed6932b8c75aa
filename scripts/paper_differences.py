"""Train the pronoun paper's run as its authors made it, then add our changes one at a time.

Each run is kept at its best dev score, and scored on the test set once. The table has the means
over several seeds, because one run differs from the next by more than most changes are worth.
"""

import io
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import spacy
import typer
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from thinc.api import Config

from spacy_pronoun.pronouns.evaluation import evaluate
from spacy_pronoun.pronouns.gold_docs import read_docs
from spacy_pronoun.util.devices import use_gpu
from spacy_pronoun.util.outputs import write_text

PIPE = "components.pronoun_classifier"
DIFFERENCES = {
    "The paper's run": [],
    "Stops after 2,000 steps without a gain": [
        f"training.{name}" for name in ("max_epochs", "max_steps", "patience", "eval_frequency")
    ],
    "Embeddings start within 0.05": [f"{PIPE}.model.glorot_embeddings"],
    "Words seen once share a vector": [f"{PIPE}.model.min_count"],
    "Class priors partly evened out": [f"{PIPE}.balance"],
    "News, novels and a tenth of Europarl too": ["corpora.train.weights"],
}
"""The settings that each run takes from our config, on top of those of the runs before it."""


def with_settings(original: Path, ours: Path, names: list[str], overrides: dict) -> Config:
    """Return the original config, with the named settings taken from ours."""
    config, donor = spacy.util.load_config(original, overrides), spacy.util.load_config(ours)
    for name in names:
        spacy.util.set_dot_to_object(config, name, spacy.util.dot_to_object(donor, name))
    return config


def train_and_score(config: Config, folder: Path, test: Path, gpu_id: int) -> dict[str, float]:
    folder.mkdir(parents=True, exist_ok=True)
    nlp = init_nlp(config, use_gpu=gpu_id)
    train(nlp, folder, use_gpu=gpu_id, stdout=io.StringIO())
    nlp.from_disk(folder / "model-best", exclude=["tokenizer"])
    dev = spacy.util.load_meta(folder / "model-best/meta.json")["performance"]
    confusion, _ = evaluate(nlp, read_docs(nlp, test))
    scores = confusion.scores()
    return {
        "dev": 100 * dev["pronoun_macro_f"],
        "test": scores["macro_f"],
        "accuracy": scores["accuracy"],
    }


def table_lines(results: dict[str, list[dict[str, float]]]) -> Iterator[str]:
    yield "| Run | Dev | Test | Test, by seed | Gain over the row above | Test accuracy |"
    yield "|---|---|---|---|---|---|"
    before = None
    for title, runs in results.items():
        dev, test, accuracy = (mean(run[name] for run in runs) for name in runs[0])
        by_seed = ", ".join(f"{run['test']:.1f}" for run in runs)
        gain = "" if before is None else f"{test - before:+.1f}"
        yield f"| {title} | {dev:.1f} | {test:.1f} | {by_seed} | {gain} | {accuracy:.1f} |"
        before = test


def main(
    original: Path,
    ours: Path,
    corpus: Path,
    models: Path,
    table: Path,
    seeds: int = 2,
    gpu_id: int = -1,
) -> None:
    use_gpu(gpu_id)
    paths = {"paths.train": str(corpus / "train"), "paths.dev": str(corpus / "dev")}
    results: dict[str, list[dict[str, float]]] = {title: [] for title in DIFFERENCES}
    for seed in range(seeds):
        names = []
        for number, (title, changes) in enumerate(DIFFERENCES.items()):
            names += changes
            config = with_settings(original, ours, names, paths | {"system.seed": seed})
            scores = train_and_score(config, models / f"{number}-{seed}", corpus / "test", gpu_id)
            results[title].append(scores)
            print(f"{title}, seed {seed}: {scores}", flush=True)
    with write_text(table) as file:
        print(*table_lines(results), sep="\n", file=file)


if __name__ == "__main__":
    typer.run(main)
