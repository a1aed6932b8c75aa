import pytest
import spacy
from spacy.tokens import DocBin

from spacy_pronoun import Bitext, InputError, make_doc


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("xx")


@pytest.fixture
def doc(nlp):
    source = ["A  red door.", "", "It is open."]
    target = ["Une\u00a0porte rouge.", "", "Elle est ouverte."]
    return make_doc(nlp, source, target, links=[[(2, 1), (1, 2)], [], [(0, 0)]])


def state(doc):
    bitext = Bitext(doc)
    return bitext.source_words, bitext.source_tags, bitext.segment_links(), len(bitext)


def test_links_count_words_and_not_whitespace(doc):
    bitext = Bitext(doc)
    pairs = [(bitext.source_words[s], doc[t].text) for s, t in bitext.links.tolist()]
    assert pairs == [("red", "rouge"), ("door", "porte"), ("It", "Elle")]
    assert bitext.segment_links() == [[(1, 2), (2, 1)], [], [(0, 0)]]
    assert bitext.segment_of(len(doc) - 1) == 2
    assert bitext.source_place(5) == (2, 3, 5)


def test_words_are_taken_as_given(nlp):
    doc = make_doc(nlp, [["it", "doesn", "'t"]], [["Aujourd'", "hui", "faut-il"]])
    assert [token.text for token in doc] == ["Aujourd'", "hui", "faut-il"]
    assert Bitext(doc).source_norms == ["it", "does", "n't"]
    assert Bitext(doc).links is None


def test_it_survives_a_default_docbin_and_a_copy(doc):
    Bitext(doc).source_tags = ["DT", "JJ", "NN", ".", "PRP", "VBZ", "JJ", "."]
    (stored,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("xx").vocab)
    assert state(stored) == state(doc.copy()) == state(doc)


def test_merged_tokens_make_it_stale(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:3])
    with pytest.raises(InputError, match="stale"):
        Bitext(doc)


def test_a_newer_format_is_refused(doc):
    doc.spans["bitext"].attrs["version"] = 99
    with pytest.raises(InputError, match="format 99"):
        Bitext(doc)


@pytest.mark.parametrize(
    ("source", "target", "links", "message"),
    [
        (["a", "b"], ["c"], None, "2 source segments but 1"),
        (["a"], ["c"], [[(0, 1)]], "segment 1: link 0-1"),
        (["a"], ["c"], [], "links for 0 segments"),
    ],
)
def test_bad_arguments(nlp, source, target, links, message):
    with pytest.raises(InputError, match=message):
        make_doc(nlp, source, target, links=links)
