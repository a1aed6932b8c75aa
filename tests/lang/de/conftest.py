import pytest

import spacy_pronoun
from spacy_pronoun.lang import get_grammar


@pytest.fixture(scope="session")
def german():
    return get_grammar("de")


@pytest.fixture(scope="session")
def read():
    """Tag a German text, and link it to its English source if one is given."""
    nlp = spacy_pronoun.load("en-de", exclude=["pronoun_classifier", "pronoun_checker"])

    def read(target, source=None):
        return nlp(target if source is None else spacy_pronoun.make_doc(nlp, source, target))

    return read


@pytest.fixture(scope="session")
def letters():
    """Abbreviate agreements: m, f and n for the singulars, and p for the plural."""

    def letters(allowed):
        found = {each.gender[0].lower() if each.number == "Sing" else "p" for each in allowed}
        return "".join(letter for letter in "mfnp" if letter in found)

    return letters
