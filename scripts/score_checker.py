"""Measure a checker, through the commands that a user would type.

    python scripts/score_checker.py machine en-fr corpus/measuring/mt.en-fr.report.jsonl
    python scripts/score_checker.py human en-fr corpus/measuring/human/en-fr/report
    python scripts/score_checker.py contrastive en-fr DATA/contrastive/en-fr.dev.jsonl.gz
    python scripts/score_checker.py one-in-four en-de DATA/contrastive/en-de.test.jsonl.gz
    python scripts/score_checker.py antecedents en-fr DATA/coreference/scat.en-fr.dev.jsonl.gz
    python scripts/score_checker.py marks en-de DATA/mt-output/mqm-ted.en-de.jsonl.gz

Each prints its figures as JSON, in percent.
"""

import csv
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from hashlib import sha256
from itertools import accumulate
from pathlib import Path

import numpy as np
import typer
from rapidfuzz.distance import Prefix

import spacy_pronoun
from spacy_pronoun.checker.verdicts import verdicts
from spacy_pronoun.util.files import read_lines

app = typer.Typer(help=__doc__, add_completion=False)

HUMAN_LABELS = Path(__file__).parent.parent / "assets" / "measuring" / "human.tsv"
NEARBY_CHARACTERS = 8
"""Two variants may first differ in the word before the pronoun, as "s'il" and "si elle" do."""
UNUSED = ["pronoun_slots", "pronoun_classifier"]


def percent(part, whole):
    return round(100 * part / max(whole, 1), 1)


def read_records(path):
    return [json.loads(line) for line in read_lines(path)]


def run(command, model, path, *options):
    """Run `check` or `fix`, and return what it prints."""
    target_lang = model.split("-")[1]
    arguments = [command, path, "--model", model, "--target-lang", target_lang, "--address", "off"]
    result = subprocess.run(
        [sys.executable, "-m", "spacy_pronoun", *arguments, *options],
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    if result.returncode > 1:
        raise typer.Exit(result.returncode)
    return result.stdout


def check(model, path, *options):
    report = run("check", model, path, "--format", "jsonl", *options)
    return list(map(json.loads, report.splitlines()))


@app.command()
def machine(model: str, labelled: Path):
    """Recall, precision and repairs on machine translation whose pronouns are all labelled."""
    passages = read_records(labelled)
    found = {(f["source"], f["target"], f["start"]): f for f in check(model, labelled)}
    counts = Counter(findings=len(found))
    for passage in passages:
        outcomes = []
        for pronoun in passage["pronouns"]:
            segment = pronoun["segment"]
            finding = found.get(
                (passage["source"][segment], passage["target"][segment], pronoun["start"])
            )
            is_fixed = bool(finding and finding["certain"] and finding["edits"])
            if pronoun["label"] == "wrong":
                is_right = (
                    bool(finding) and finding["suggestion"].lower() == pronoun["right"].lower()
                )
                counts.update(["wrong", f"wrong {pronoun['role']}"])
                counts.update(["found", f"found {pronoun['role']}"] * is_right)
                outcomes.append(is_right and is_fixed)
            elif pronoun["label"] == "unclear":
                counts["unclear findings"] += bool(finding)
            elif is_fixed:
                counts["right pronouns changed"] += 1
                outcomes.append(False)
        if any(pronoun["label"] == "wrong" for pronoun in passage["pronouns"]):
            counts.update(["passages with an error"] + ["passages made right"] * all(outcomes))
    clear = counts["findings"] - counts["unclear findings"]
    figures = {
        "recall": percent(counts["found"], counts["wrong"]),
        "precision": percent(counts["found"], clear),
        "precision with unclear as false": percent(counts["found"], counts["findings"]),
        "made right": percent(counts["passages made right"], counts["passages with an error"]),
    }
    print(json.dumps(figures | dict(sorted(counts.items())), indent=2))


def label_key(finding):
    return sha256(f"{finding['target']}\n{finding['start']}".encode()).hexdigest()[:12]


@app.command()
def human(model: str, folder: Path):
    """Precision on human catalogues. A finding that has no label yet is printed for reading."""
    with HUMAN_LABELS.open(encoding="utf-8") as file:
        labels = {row["key"]: row["label"] for row in csv.DictReader(file, delimiter="\t")}
    counts = Counter()
    for finding in check(model, folder):
        label = labels.get(label_key(finding), "unlabelled")
        counts[label] += 1
        counts[f"{label}, changed by fix"] += bool(finding["certain"] and finding["edits"])
        if label == "unlabelled":
            print(label_key(finding), json.dumps(finding, ensure_ascii=False), file=sys.stderr)
    precision = percent(counts["error"], counts["error"] + counts["false"])
    print(json.dumps({"precision": precision} | dict(sorted(counts.items())), indent=2))


def variants(item):
    others = item["contrastive"]
    return [item["correct"], *([others] if isinstance(others, str) else others)]


def as_document(item, line):
    source = [*item["context_source"], item["source"]]
    return {"id": str(item["id"]), "source": source, "target": [*item["context_target"], line]}


def differs_at(line, other):
    """Return the offset of the first word in which two lines differ."""
    same = line[: Prefix.similarity(line, other)]
    return len(re.sub(r"\w*$", "", same))


def sample(path, limit):
    items = read_records(path)
    return random.Random(0).sample(items, limit) if limit else items


def with_rivals(path, limit, rng):
    """Yield each item with its right line and one of its wrong ones."""
    for item in sample(path, limit):
        line, *others = variants(item)
        yield item, line, rng.choice(others)


def confidences(model, trials, *options):
    """Check one file of contrastive items, and return the confidence against each tested pronoun.

    trials: Each item, with the line to put in it and that line's rival.
    """
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "items.jsonl")
        documents = (as_document(item, line) for item, line, _ in trials)
        path.write_text("".join(json.dumps(document) + "\n" for document in documents))
        findings = check(model, path, "--trust-pairing", *options)
    by_last_line = defaultdict(list)
    last_lines = accumulate(len(item["context_target"]) + 1 for item, _, _ in trials)
    for finding in findings:
        by_last_line[finding["segment"]].append(finding)
    scores = []
    for (_, line, rival), number in zip(trials, last_lines, strict=True):
        place = differs_at(line, rival)
        near = (f for f in by_last_line[number] if abs(f["start"] - place) <= NEARBY_CHARACTERS)
        scores.append(max((finding["confidence"] for finding in near), default=0.0))
    return np.array(scores)


@app.command()
def contrastive(model: str, items: Path, limit: int = 0):
    """Errors caught at a given rate of false alarms. The errors are those of the set itself."""
    rng = random.Random(0)
    trials = []
    for item, line, other in with_rivals(items, limit, rng):
        trials += [(item, line, other), (item, other, line)]
    scores = confidences(model, trials, "--min-confidence", "0.01")
    right, wrong = scores[::2], scores[1::2]
    figures = {
        f"caught at {rate}% false alarms": percent(
            sum(wrong > np.percentile(right, 100 - rate)), len(wrong)
        )
        for rate in (2, 1, 0.5)
    }
    print(json.dumps(figures, indent=2))


@app.command()
def one_in_four(model: str, items: Path, limit: int = 0):
    """Recall and precision at default settings, with a quarter of the items made wrong."""
    rng = random.Random(0)
    trials = []
    for item, line, other in with_rivals(items, limit, rng):
        trials.append((item, other, line) if rng.random() < 0.25 else (item, line, other))
    is_wrong = np.array([line != item["correct"] for item, line, _ in trials])
    is_flagged = confidences(model, trials) > 0
    caught = sum(is_wrong & is_flagged)
    figures = {
        "found": percent(caught, sum(is_wrong)),
        "precision": percent(caught, sum(is_flagged)),
    }
    print(json.dumps(figures, indent=2))


@app.command()
def antecedents(model: str, scat: Path, limit: int = 0):
    """How often the named antecedent is among the words that translators relied on."""
    nlp = spacy_pronoun.load(model, exclude=UNUSED, config={"components.pronoun_checker.screen": 0})
    counts = Counter()
    for item in sample(scat, limit):
        source, target = (
            f"{item[f'context_{side}']} {item[side]}" for side in ("source", "target")
        )
        marked = " ".join(re.findall("<hon>(.*?)<hoff>", f"{source} {target}")).lower()
        source, target = (re.sub("<hon>|<hoff>|<brk>", "", text) for text in (source, target))
        start = target.find("<p>")
        if start < 0:
            continue
        source, target = (re.sub("</?p>", "", text) for text in (source, target))
        doc = nlp(spacy_pronoun.make_doc(nlp, source, target))
        bitext = spacy_pronoun.Bitext(doc)
        counts["items"] += 1
        for verdict in verdicts(doc):
            token = doc[verdict.token]
            _, first, last = bitext.target_place(token.idx, token.idx + len(token))
            if first <= start < last and verdict.antecedent is not None:
                linked = bitext.linked_sources(verdict.antecedent)
                words = {doc[verdict.antecedent].lower_, *map(bitext.source_norm, linked)}
                counts["named"] += 1
                counts["marked"] += bool(words & set(re.findall(r"[\w-]+", marked)))
    figures = {
        "marked, of those named": percent(counts["marked"], counts["named"]),
        "marked, of all items": percent(counts["marked"], counts["items"]),
    }
    print(json.dumps(figures | counts, indent=2))


@app.command()
def marks(model: str, mqm: Path, origin: str = "auto"):
    """Findings against the errors that professionals marked, with a file for each system."""
    talks = read_records(mqm)
    counts = Counter()
    with tempfile.TemporaryDirectory() as folder:
        spans = {}
        for talk in talks:
            path = Path(folder, f"{talk['system']}.jsonl")
            document = {key: talk[key] for key in ("id", "source", "target")}
            with path.open("a", encoding="utf-8") as file:
                print(json.dumps(document), file=file)
            for target, errors in zip(talk["target"], talk["errors"], strict=True):
                spans[path.name, target] = [error for error in errors if error.get("text")]
                counts["marks on a personal pronoun"] += sum(map(is_pronoun, errors))
        for finding in check(model, folder, "--origin", origin):
            errors = spans[Path(finding["file"]).name, finding["target"]]
            over = [e for e in errors if 0 <= finding["start"] - e["start"] < len(e["text"])]
            counts["findings"] += 1
            counts["findings inside a mark"] += bool(over)
            counts["marks on a personal pronoun, found"] += any(map(is_pronoun, over))
    print(json.dumps(counts, indent=2))


def is_pronoun(error):
    return (error.get("text") or "").strip().lower() in ("er", "sie", "es", "ihn", "ihm", "ihr")


if __name__ == "__main__":
    app()
