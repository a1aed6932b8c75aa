import pytest

from spacy_pronoun.lang import get_grammar
from spacy_pronoun.util.tokens import blank_pipeline


@pytest.fixture(scope="session")
def tagger():
    nlp = blank_pipeline("fr")
    nlp.add_pipe("target_tagger")
    return nlp


@pytest.fixture(scope="session")
def french():
    return get_grammar("fr")
