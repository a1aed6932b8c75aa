"""Pipelines and Docs that were saved with released format versions must open unchanged."""

import shutil

import pytest
import spacy

import spacy_pronoun
from spacy_pronoun import Bitext
from spacy_pronoun.checker.verdicts import verdicts
from spacy_pronoun.pronouns.gold_docs import question, read_docs


@pytest.fixture
def doc(root):
    (doc,) = read_docs(spacy.blank("xx"), root / "tests/fixtures/docs-v1.spacy")
    return doc


def test_docs_of_version_1(doc):
    assert Bitext(doc).source_words[:4] == ["I", "found", "the", "key"]
    assert Bitext(doc).source_tags[:4] == ["PRP", "VBD", "DT", "NN"]
    assert [span.text for span in doc.spans["pronouns"]] == ["Il", "c'"]
    (finding,) = spacy_pronoun.findings(doc)
    assert [edit.new for _, edit in finding.edits] == ["Elle", "cassée"]
    assert finding.source_antecedent.text == "key"


def test_a_pipeline_of_version_1_gives_the_same_scores(root, doc):
    nlp = spacy.load(root / "tests/fixtures/pipeline-v1", exclude=["tokenizer"])
    doc = nlp(question(doc))
    scores = [doc.spans[key].attrs["scores"][0]["elle"] for key in ("paper", "pronouns")]
    assert scores == pytest.approx([0.135855, 0.154142], abs=1e-5)
    assert verdicts(doc)[0].confidence == 0.0004


def test_a_truncated_docs_file_is_refused_by_name(cli, root, tmp_path):
    (tmp_path / "a.spacy").write_bytes((root / "tests/fixtures/docs-v1.spacy").read_bytes()[:500])
    result = cli("evaluate", "en-fr", tmp_path / "a.spacy")
    assert result.code == 2
    assert "a.spacy: not a .spacy file, or a truncated one" in result.err


@pytest.mark.parametrize(("name", "size"), [("tokenizer", 500), ("vocab/vectors", 0)])
def test_a_truncated_pipeline_is_refused_by_name(cli, root, tmp_path, name, size):
    folder = shutil.copytree(root / "tests/fixtures/pipeline-v1", tmp_path / "model")
    spacy.blank("xx").to_disk(folder, exclude=["config.cfg", "meta.json"])
    (folder / name).write_bytes((folder / name).read_bytes()[:size])
    result = cli("evaluate", folder, root / "tests/fixtures/docs-v1.spacy")
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert f"{folder}: spaCy cannot load" in result.err
