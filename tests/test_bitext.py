from types import SimpleNamespace

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from spacy_pronoun import Bitext, InputError, make_doc
from spacy_pronoun.formats.records import NUMBER_PLACEHOLDER, Edit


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


@pytest.fixture
def marked(nlp):
    source = ["Plain.", "<b>It</b> has %d pages."]
    return make_doc(nlp, source, ["Rien.", "<b>Il</b> est {v, select, a {vu} other {lu}} &agrave;"])


def test_markup_is_read_and_mapped_back_after_storing(marked):
    (doc,) = DocBin().from_bytes(DocBin(docs=[marked]).to_bytes()).get_docs(marked.vocab)
    bitext = Bitext(doc)
    assert doc.text == "Rien. Il est lu à"
    assert bitext.source_words[2:5] == ["It", "has", NUMBER_PLACEHOLDER]
    assert (bitext.source_place(4), bitext.target_place(6, 8)) == ((1, 14, 16), (1, 3, 5))
    assert bitext.raw_edits(Edit(6, 8, "Il", "Elle")) == [(1, Edit(3, 5, "Il", "Elle"))]
    assert [b.plain.text for b in bitext.other_branches(Edit(13, 15, "lu", "lue"))] == ["vu"]
    assert [bitext.raw_source(i) for i in (0, 1)] == ["Plain.", "<b>It</b> has %d pages."]
    assert list(doc.spans["bitext"].attrs["raw_targets"]) == ["1"]


def test_a_map_that_no_longer_fits_is_refused(marked):
    marked.spans["bitext"].attrs["raw_targets"]["1"] = "<i>Elle</i>"
    with pytest.raises(InputError, match="read in another way"):
        Bitext(marked).target_place(6, 8)


@pytest.mark.parametrize("options", [{"markup": False}, {"links": [[(0, 0)]]}])
def test_markup_can_stay(nlp, options):
    assert make_doc(nlp, "*a* %s", "*b* %s", **options).text == "*b* %s"


def test_docs_and_spans_are_segments(nlp):
    source, target = nlp("Hi. A  *door*."), nlp("Hej. En *dør*.")
    doc = make_doc(nlp, [source[:2], source[2:]], [target[:2], target[2:]])
    assert doc.text == target.text
    assert Bitext(doc).source_words == [token.text for token in source if not token.is_space]
    assert len(Bitext(make_doc(nlp, source, target))) == 1


def test_the_source_language_is_the_pipelines():
    nlp = spacy.blank("xx")
    nlp.add_pipe("word_aligner").aligner = SimpleNamespace(languages=("da", "xx"))
    assert Bitext(make_doc(nlp, [["a"]], [["b"]])).source_lang == "da"


def test_a_doc_from_json_is_refused_with_the_cause(doc):
    with pytest.raises(InputError, match="JSON"):
        Bitext(Doc(doc.vocab).from_json(doc.to_json()))


def test_placeholders_are_tagged_and_aligned_by_type():
    nlp = spacy.blank("fr")
    nlp.add_pipe("source_tagger")
    nlp.add_pipe("target_tagger")
    nlp.add_pipe("word_aligner").initialize(path="en-fr")
    doc = nlp(make_doc(nlp, "`ls` found %d pages in %s.", "Dans %s, `ls` a trouvé %d pages."))
    bitext = Bitext(doc)
    assert [bitext.source_tags[i] for i in (0, 2, 5)] == ["NNP", "CD", "NNP"]
    assert [(doc[i].pos_, str(doc[i].morph)) for i in (3, 6)] == [("PROPN", ""), ("NUM", "")]
    assert [bitext.linked_sources(i) for i in (1, 3, 6)] == [[5], [0], [2]]


def test_a_stored_doc_of_version_2_keeps_its_map(root, nlp):
    (doc,) = DocBin().from_disk(root / "tests/fixtures/docs-v2.spacy").get_docs(nlp.vocab)
    assert Bitext(doc).raw_target(1) == "<b>Il</b> a %d pages."
    assert Bitext(doc).target_place(8, 10) == Bitext(doc).source_place(1) == (1, 3, 5)
