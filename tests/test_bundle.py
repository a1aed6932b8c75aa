import runpy
import shutil

import pytest

import spacy_pronoun
from spacy_pronoun.bundled import BUNDLED

COMPONENT = "pronoun_classifier"


@pytest.fixture
def bundle(root, tmp_path):
    """Run the script on a copy of a shipped pipeline that lacks the classifier's weights."""

    def run(nlp, name):
        nlp.to_disk(tmp_path / "trained")
        shutil.copytree(BUNDLED / name, tmp_path / name, ignore=shutil.ignore_patterns(COMPONENT))
        main = runpy.run_path(root / "scripts/bundle.py")["main"]
        main.__globals__["BUNDLED"] = tmp_path
        main(tmp_path / "trained", COMPONENT, name)
        return tmp_path / name

    return run


def test_the_weights_are_replaced_and_the_settings_kept(bundle, capsys):
    config = {f"components.{COMPONENT}.resolver": None}
    nlp = spacy_pronoun.load("en-de", exclude=["pronoun_checker"], config=config)
    folder = bundle(nlp, "en-de")
    assert (folder / COMPONENT / "model").read_bytes() == nlp.get_pipe(COMPONENT).model.to_bytes()
    assert (folder / "config.cfg").read_text() == (BUNDLED / "en-de/config.cfg").read_text()
    message = "en-de keeps resolver = 'small-1'; the training had None\n"
    assert capsys.readouterr().out == message


def test_an_extension_gets_only_the_head(bundle):
    pytest.importorskip("torch")
    pytest.importorskip("transformers")
    nlp = spacy_pronoun.load("en-fr-trf", exclude=["pronoun_checker"])
    folder = bundle(nlp, "en-fr-trf") / COMPONENT
    assert sorted(file.name for file in folder.iterdir()) == ["cfg", "head"]
    assert (folder / "head").read_bytes() == nlp.get_pipe(COMPONENT).model.get_ref(
        "head"
    ).to_bytes()
