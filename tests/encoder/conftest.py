import runpy

import pytest

import spacy_pronoun
from spacy_pronoun.formats import read_documents


@pytest.fixture(autouse=True)
def no_cache(monkeypatch):
    monkeypatch.delenv("SPACY_PRONOUN_CACHE", raising=False)


@pytest.fixture(scope="session")
def annotate():
    """The shipped taggers, aligner and slots."""
    return spacy_pronoun.load("en-fr", exclude=["pronoun_classifier", "pronoun_checker"])


@pytest.fixture(scope="session")
def sample(root):
    return list(read_documents([root / "assets/parallel/en-fr/sample.jsonl"]))


@pytest.fixture(scope="session")
def encoder(root, sample, tmp_path_factory):
    """The folder of a tiny XLM-R with random weights."""
    pytest.importorskip("torch")
    pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("encoder")
    texts = [segment.target for document in sample for segment in document.segments]
    runpy.run_path(root / "benchmarks/made_up.py")["write_encoder"](folder, texts)
    return folder
