"""Train the pronoun paper's run as its authors made it, then add our changes one at a time.

Each run is kept at its best dev score, and scored on the test set once.
"""

import io
from pathlib import Path

import spacy
import typer
from spacy.training.initialize import init_nlp
from spacy.training.loop import train

from spacy_pronoun.pronouns.evaluation import evaluate
from spacy_pronoun.pronouns.gold_docs import read_docs
from spacy_pronoun.pronouns.scores import paired_bootstrap
from spacy_pronoun.util.devices import use_gpu
from spacy_pronoun.util.outputs import write_text

PIPE = "components.pronoun_classifier"
DIFFERENCES = {
    "The paper's run": [],
    "Early stopping, not 130 epochs": [
        f"training.{name}" for name in ("max_epochs", "max_steps", "patience", "eval_frequency")
    ],
    "Embeddings start within 0.05": [f"{PIPE}.model.glorot_embeddings"],
    "Words seen once share a vector": [f"{PIPE}.model.min_count"],
    "Class priors partly evened out": [f"{PIPE}.balance"],
    "News, novels and a tenth of Europarl too": ["corpora.train.weights"],
}
"""The settings that each run takes from our config, on top of those of the runs before it."""


def with_settings(original: Path, ours: Path, names: list[str], paths: dict[str, str]):
    config, donor = spacy.util.load_config(original, paths), spacy.util.load_config(ours)
    for name in names:
        spacy.util.set_dot_to_object(config, name, spacy.util.dot_to_object(donor, name))
    return config


def main(original: Path, ours: Path, corpus: Path, models: Path, table: Path, gpu_id: int = -1):
    use_gpu(gpu_id)
    paths = {"paths.train": str(corpus / "train"), "paths.dev": str(corpus / "dev")}
    lines = ["| Run | Dev | Test | Accuracy | Gain over the row above |", "|---|---|---|---|---|"]
    baseline, names = None, []
    for number, (title, changes) in enumerate(DIFFERENCES.items()):
        names += changes
        folder = models / str(number)
        folder.mkdir(parents=True, exist_ok=True)
        nlp = init_nlp(with_settings(original, ours, names, paths), use_gpu=gpu_id)
        train(nlp, folder, use_gpu=gpu_id, stdout=io.StringIO())
        nlp.from_disk(folder / "model-best", exclude=["tokenizer"])
        dev = spacy.util.load_meta(folder / "model-best/meta.json")["performance"]
        confusion, _ = evaluate(nlp, read_docs(nlp, corpus / "test"))
        gain = ""
        if baseline:
            test = paired_bootstrap(confusion, baseline, samples=2000)
            gain = "{:.1f} ({:.1f} to {:.1f})".format(test["gain"], *test["interval"])
        baseline = confusion
        scores = confusion.scores()
        figures = 100 * dev["pronoun_macro_f"], scores["macro_f"], scores["accuracy"]
        lines.append(f"| {title} | {' | '.join(f'{x:.1f}' for x in figures)} | {gain} |")
        print(lines[-1], flush=True)
    with write_text(table) as file:
        print(*lines, sep="\n", file=file)


if __name__ == "__main__":
    typer.run(main)
