import pytest

import spacy_pronoun

UNUSED = ["pronoun_slots", "pronoun_classifier"]


@pytest.fixture(scope="session")
def french():
    return spacy_pronoun.load("en-fr", exclude=UNUSED)


@pytest.fixture(scope="session")
def german():
    return spacy_pronoun.load("en-de", exclude=UNUSED)


@pytest.fixture(scope="session")
def checked():
    """Check a text whose segments are separated by `|`."""

    def run(nlp, source, target):
        if source is None:
            return nlp(target)
        return nlp(spacy_pronoun.make_doc(nlp, source.split("|"), target.split("|")))

    return run
