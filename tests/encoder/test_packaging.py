"""What `spacy package` lists for a pipeline that needs torch."""

import json
import tomllib

import pytest
import spacy
from spacy.cli.package import package
from spacy.util import load_config

from spacy_pronoun.pipeline.slot_pipe import TRANSFORMERS_EXTRA

pytest.importorskip("torch")
pytest.importorskip("transformers")

EXTRA = [name + bound for name, bound in TRANSFORMERS_EXTRA.items()]


@pytest.fixture
def with_encoder(root):
    config = load_config(root / "configs/accuracy.cfg")
    return {"model": config["components"]["pronoun_classifier"]["model"]}


def listed(nlp, folder):
    """Package a pipeline, and return its requirements besides spacy-pronoun."""
    nlp.to_disk(folder / "saved")
    package(folder / "saved", folder, create_sdist=False)
    meta = json.loads((folder / "xx_pipeline-0.0.0/meta.json").read_text("utf-8"))
    return [line for line in meta["requirements"] if not line.startswith("spacy")]


def test_the_versions_are_those_of_the_extra(root):
    project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["optional-dependencies"]["transformers"] == EXTRA


def test_the_default_components_need_neither(tmp_path):
    nlp = spacy.blank("xx")
    nlp.add_pipe("pronoun_classifier")
    nlp.add_pipe("pronoun_checker")
    assert listed(nlp, tmp_path) == []


def test_a_classifier_on_an_encoder_keeps_the_users_own_pins(with_encoder, tmp_path):
    nlp = spacy.blank("xx", meta={"requirements": ["torch==2.6"]})
    nlp.add_pipe("pronoun_classifier", config=with_encoder)
    assert listed(nlp, tmp_path) == ["torch==2.6", EXTRA[1]]


@pytest.mark.filterwarnings(r"ignore:\[W113\]")
def test_a_sourced_classifier(with_encoder, tmp_path):
    source, nlp = spacy.blank("xx"), spacy.blank("xx")
    source.add_pipe("pronoun_classifier", config=with_encoder)
    nlp.add_pipe("pronoun_classifier", source=source)
    assert listed(nlp, tmp_path) == EXTRA


def test_a_checker_with_a_large_resolver(tmp_path):
    settings = {"version": 1, "encoder": "not loaded here", "small": "small-1"}
    (tmp_path / "resolver.json").write_text(json.dumps(settings), "utf-8")
    nlp = spacy.blank("xx")
    nlp.add_pipe("pronoun_checker", config={"resolver": str(tmp_path)})
    assert listed(nlp, tmp_path) == EXTRA
