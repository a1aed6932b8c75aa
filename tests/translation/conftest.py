import pytest

from spacy_pronoun.analogy.translation import Translator, build_memory
from spacy_pronoun.analogy.translation.memory_files import read_entries


@pytest.fixture(scope="session")
def table(root):
    return root / "assets/memory.en-fr.tsv"


@pytest.fixture(scope="session")
def memory(table):
    return build_memory(read_entries([table], ("en", "fr")), languages=("en", "fr"))


@pytest.fixture(scope="session")
def translator(memory):
    return Translator(memory)
