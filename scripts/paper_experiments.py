"""Redraw the pronoun paper's ablation table (Table 1) and window figures (Figures 4 and 5)."""

import io
import json
from pathlib import Path
from statistics import mean

import spacy
import typer
from matplotlib.figure import Figure
from spacy.training.initialize import init_nlp
from spacy.training.loop import train

from spacy_pronoun.util.devices import use_gpu

MODEL = "components.pronoun_classifier.model"
PAPER = {"target_window": [4, 4], "source_window": [4, 4], "nouns": 3, "determiners": 3}


def windows(left, right):
    return {"target_window": [left, right], "source_window": [left, right]}


EXPERIMENTS = {
    "Removed features": {
        "nouns and determiners": {"nouns": 0, "determiners": 0},
        "source": {"source_window": None},
        "target": {"target_window": None},
        "none": {},
    },
    "Window size": {f"{n}+{n}": windows(n, n) for n in (1, 2, 3, 4, 5)},
    "Preceding nouns and determiners": {
        f"{n}": {"nouns": n, "determiners": n} for n in (0, 1, 3, 5)
    },
    "Asymmetric windows": {
        f"{left}+{right}": windows(left, right)
        for left, right in ((4, 0), (4, 1), (4, 2), (4, 4), (2, 4), (1, 4), (0, 4))
    },
}


def dev_scores(config, overrides, gpu_id):
    """Train one network, and return its best dev scores."""
    nlp = init_nlp(spacy.util.load_config(config, overrides), use_gpu=gpu_id)
    best = []
    scorer = (pipe := nlp.get_pipe("pronoun_classifier")).scorer
    pipe.scorer = lambda *args, **kwargs: best.append(scorer(*args, **kwargs)) or best[-1]
    train(nlp, use_gpu=gpu_id, stdout=io.StringIO())
    return max(best, key=lambda scores: scores["pronoun_macro_f"])


def table(results):
    def row(name, score):
        cells = (f"{100 * mean(map(score, runs)):.1f}" for runs in results.values())
        return f"| {name} | {' | '.join(cells)} |"

    labels = next(iter(results.values()))[0]["pronoun_per_type"]
    return [
        f"| Removed | {' | '.join(results)} |",
        "|---" * (1 + len(results)) + "|",
        *(row(label, lambda s, label=label: s["pronoun_per_type"][label]["f"]) for label in labels),
        row("Macro-F", lambda scores: scores["pronoun_macro_f"]),
        row("Accuracy", lambda scores: scores["pronoun_accuracy"]),
    ]


def plot(results, path):
    figure = Figure(figsize=(4.4 * len(results), 3.2), layout="constrained")
    row = figure.subplots(1, len(results), sharey=True, squeeze=False)[0]
    for axes, (title, points) in zip(row, results.items(), strict=True):
        for name, label in (("pronoun_accuracy", "accuracy"), ("pronoun_macro_f", "macro-F")):
            values = [100 * mean(run[name] for run in runs) for runs in points.values()]
            axes.plot(list(points), values, marker="o", label=label)
        axes.set(xlabel=title)
        axes.grid(alpha=0.3)
    row[0].set(ylabel="Fine score on dev, %")
    row[0].legend()
    figure.savefig(path, dpi=90)


def main(
    config: Path,
    train_data: Path,
    dev_data: Path,
    output: Path,
    seeds: int = 1,
    max_steps: int = 6000,
    gpu_id: int = -1,
):
    use_gpu(gpu_id)
    base = {
        "paths.train": str(train_data),
        "paths.dev": str(dev_data),
        "training.max_steps": max_steps,
    }
    done = {}

    def run(changes):
        settings = {f"{MODEL}.{name}": value for name, value in (PAPER | changes).items()}
        if (key := json.dumps(settings)) not in done:
            overrides = (base | settings | {"system.seed": seed} for seed in range(seeds))
            done[key] = [dev_scores(config, each, gpu_id) for each in overrides]
            print(changes, [round(100 * s["pronoun_macro_f"], 1) for s in done[key]], flush=True)
        return done[key]

    results = {
        title: {name: run(changes) for name, changes in points.items()}
        for title, points in EXPERIMENTS.items()
    }
    ablation, *sizes, asymmetry = results
    output.mkdir(parents=True, exist_ok=True)
    (output / "ablation.md").write_text("\n".join(table(results[ablation])) + "\n", "utf-8")
    plot({title: results[title] for title in sizes}, output / "window-sizes.png")
    plot({asymmetry: results[asymmetry]}, output / "window-asymmetry.png")


if __name__ == "__main__":
    typer.run(main)
