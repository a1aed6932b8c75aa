import inspect
import re
import subprocess
import sys
import warnings
from importlib import import_module
from importlib.metadata import version

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_pronoun
from spacy_pronoun import InputError, add_pipes
from spacy_pronoun.chunks.tsv import bundled_table
from spacy_pronoun.lang.fr import tokenizer


def test_the_public_names_are_listed_and_have_examples(root):
    assert [name for name in dir(spacy_pronoun) if name[0] != "_"] == spacy_pronoun.__all__
    assert spacy_pronoun.__version__ == version("spacy-pronoun")
    page = (root / "docs/api.md").read_text("utf-8")
    for name in spacy_pronoun.__all__:
        assert f"`{name}" in page
        assert ">>>" in inspect.getdoc(getattr(spacy_pronoun, name)), name


def test_the_reference_names_what_exists(root):
    page = (root / "docs/api.md").read_text("utf-8")
    sections = re.findall(r"^## `([\w.]+)`\n(.*?)(?=^## |\Z)", page, re.MULTILINE | re.DOTALL)
    assert sections
    for module, text in sections:
        for name in re.findall(r"^\| `(\w+)", text, re.MULTILINE):
            assert hasattr(import_module(module), name), name


def test_a_marker_table_has_a_short_repr():
    assert re.fullmatch(r"<MarkerTable fi: \d+ markers, a phrase model>", repr(bundled_table("fi")))


def test_pipes_are_added_without_warnings_and_only_once():
    nlp = spacy.blank("fr")
    nlp.vocab.set_vector("clé", np.ones(4, "float32"))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert add_pipes(nlp) == nlp.pipe_names
    assert not [warning for warning in caught if "W113" in str(warning.message)]
    doc = spacy_pronoun.make_doc(
        nlp,
        ["I found the key.", "<b>It</b> is broken."],
        ["J'ai trouvé la clé.", "<b>Il</b> est cassé."],
    )
    (finding,) = spacy_pronoun.findings(nlp(doc))
    assert (finding.suggestion, finding.pronoun.start) == ("Elle", 3)
    with pytest.raises(InputError, match="already"):
        add_pipes(nlp)
    with pytest.raises(InputError, match="not in 'en'"):
        add_pipes(spacy.blank("en"))


@pytest.fixture(scope="module")
def both_tokenizers():
    return spacy.blank("fr"), tokenizer.quick_french()()


BITS = ["arc", "Anti", "en", "l", "É", "t", "il", "entr", "M", "3", "_", *"--‑'’.( "]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(BITS), max_size=8).map("".join))
def test_the_quick_tokenizer_gives_spacys_tokens(both_tokenizers, text):
    stock, quick = ([token.text for token in nlp(text)] for nlp in both_tokenizers)
    assert quick == stock


def test_a_damaged_cache_of_rules_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr(tokenizer, "cache_folder", lambda name: tmp_path)
    rules = tokenizer._cached_rules()
    (file,) = tmp_path.iterdir()
    file.write_text("{")
    assert tokenizer._cached_rules() == rules
    assert len(file.read_text()) > 1


def test_checking_does_not_import_spacys_french(both_tokenizers):
    program = (
        "import sys; from spacy_pronoun.loading import load_quickly; load_quickly('en-fr', []); "
        "print('spacy.lang.fr' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
