"""Runs the manual's `spacy project run` lines on the sample corpus, training for two steps."""

import json
import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path

import pytest
import spacy

from spacy_pronoun import load, make_doc

ROOT = Path(__file__).parent.parent
MANUAL = (ROOT / "docs/training.md").read_text("utf-8").replace("\\\n", " ")
LINES = re.findall(r"^spacy project run [^#\n]+", MANUAL, re.MULTILINE)
SAMPLES = ROOT / "assets/parallel/en-fr"


def run_here(command, **_):
    """Run `python ...` in this process, which saves starting spaCy for every step."""
    _, *arguments = command
    if arguments[:3] == ["-m", "spacy", "package"]:  # Building a wheel needs the network.
        return
    is_module = arguments[0] == "-m"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", arguments[is_module:])
        try:
            (runpy.run_module if is_module else runpy.run_path)(sys.argv[0], run_name="__main__")
        except SystemExit as stop:
            assert not stop.code, command


@pytest.fixture
def project(tmp_path, monkeypatch, cli):
    """A copy of the project, with the data and the teachers that the manual's lines name."""
    shutil.copy(ROOT / "project.yml", tmp_path)
    for folder in "configs", "scripts", "assets/parallel":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "spacy_pronoun/ml").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(ROOT / "scripts")
    monkeypatch.setattr("weasel.cli.run.run_command", run_here)

    # One corpus with a name of its own, and neither dev nor test data.
    (tmp_path / "DATA/parallel/en-fr").mkdir(parents=True)
    shutil.copy(SAMPLES / "sample.jsonl", tmp_path / "DATA/parallel/en-fr/mine.jsonl")
    for split in "train", "dev", "test":
        task_file = f"assets/downloads/discomt2015/{split}/data-with-doc.csv"
        assert cli("convert", SAMPLES / "sample.jsonl", "-o", task_file).code == 0
    teacher = spacy.blank("xx")
    attributes = {"TAG": "NOUN", "POS": "NOUN", "MORPH": "Number=Sing"}
    teacher.add_pipe("attribute_ruler").add([[{}]], attributes)
    teacher.to_disk(tmp_path / "teacher")
    return tmp_path


@pytest.mark.parametrize("line", LINES, ids=lambda line: " ".join(line.split()[3:9]))
def test_the_manuals_lines(project, line):
    line = re.sub(r"\w+_core_\w+", "teacher", line)
    line, shortened = re.subn(r"max_steps \d+", "max_steps 2", line)
    if not shortened:
        line += ("" if " . " in line else " .") + ' --vars.overrides " --training.max_steps 2"'
    run_here(["python", "-m", *shlex.split(line)])

    (metrics,) = project.glob("metrics/*.json")
    assert sum(map(sum, json.loads(metrics.read_text("utf-8"))["fine"]["confusion"])) > 0
    nlp = load(project / "training" / metrics.stem / "model-best")
    assert nlp.config["training"]["max_steps"] == 2
    sides = ["They are here.", "Elles sont ici."][:: 1 if nlp.lang == "fr" else -1]
    assert len(nlp(make_doc(nlp, *sides)).spans["pronouns"]) == 1


def test_corpora_are_sorted_by_what_may_be_done_with_them(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    from corpora import find_corpora

    for pair in "en-fr", "en-de":
        (tmp_path / "parallel" / pair).mkdir(parents=True)
        for name in "gnome-help", "mine", "news", "ted.train":
            (tmp_path / "parallel" / pair / f"{name}.jsonl").touch()
    french, german = ([c.kind for c in find_corpora(tmp_path, p)] for p in ("en-fr", "en-de"))
    assert french == ["reusable", "restricted", "reusable", "ted"]
    assert german == ["reusable", "restricted", "restricted", "ted"]
