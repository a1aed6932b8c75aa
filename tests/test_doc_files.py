import pytest
import spacy
from spacy.tokens import DocBin, Span

from spacy_pronoun import InputError, doc_files, make_doc
from spacy_pronoun.doc_files import pack_docs, write_docs


@pytest.fixture(scope="module")
def docs():
    nlp = spacy.blank("xx")
    docs = [make_doc(nlp, "a key " * n, "une  clé " * n, links=[[(0, 0)]]) for n in (1, 9000, 2)]
    docs[0][0].pos_ = "DET"
    docs[0][0].set_morph("Gender=Fem")
    docs[0].spans["marked"] = docs[0].spans["again"] = [Span(docs[0], 0, 3, "unheard of")]
    return [*docs, nlp(""), nlp("plain")]


def written(tmp_path, parts):
    write_docs(map(pack_docs, parts), tmp_path / "a.spacy")
    return DocBin().from_disk(tmp_path / "a.spacy")


def test_the_file_is_what_a_docbin_would_write(docs, tmp_path):
    ours, theirs = written(tmp_path, [docs[:2], [], docs[2:]]), DocBin(["POS", "MORPH"], docs=docs)
    for field in "attrs", "span_groups", "cats", "flags":
        assert getattr(ours, field) == getattr(theirs, field)
    read = list(ours.get_docs(spacy.blank("xx").vocab))
    assert [doc.to_json() for doc in read] == [doc.to_json() for doc in docs]


def test_no_docs_make_an_empty_docbin(tmp_path):
    assert len(written(tmp_path, [])) == 0


def test_a_file_that_spacy_could_not_read_is_refused(docs, tmp_path, monkeypatch):
    monkeypatch.setattr(doc_files, "MAX_COLUMN", 1000)
    with pytest.raises(InputError, match="too many tokens"):
        written(tmp_path, [docs])
    assert not list(tmp_path.iterdir())
