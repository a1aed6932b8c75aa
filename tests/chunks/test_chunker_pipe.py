import doctest
import pickle

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy import displacy
from spacy.tokens import Doc, DocBin

from spacy_pronoun import InputError, make_doc
from spacy_pronoun.chunks import Marker, MarkerTable, learn_table
from spacy_pronoun.pipeline import marker_chunker
from spacy_pronoun.pipeline.layout import sentence_words

TEXT = "The keys of the old house were lost."


def pipeline(lang, **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("marker_chunker", config=config)
    return nlp


def chunks(doc):
    return "|".join(span.text for span in doc.spans["marker_chunks"])


@pytest.fixture(scope="module")
def nlp():
    return pipeline("en")


@pytest.fixture(scope="module")
def phrases():
    return pipeline("en", strategy="phrases")


def test_docstring():
    assert doctest.testmod(marker_chunker) == (0, 4)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        (" \n", ""),
        ("  Keys of  the \xa0old house ", "Keys of|the \xa0old house"),
        ("Keys fell. It is. Doors open", "Keys fell.|It is.|Doors open"),
        ("Old keys\nNew doors", "Old keys|New doors"),
        ("Keys fell… Doors open", "Keys fell…|Doors open"),
        ("A state-of-the-art lock - new", "A state-of-the-art lock -|new"),
        ('She said "go home." "Why?" Tom asked', 'She said|"go home."|"Why?"|Tom asked'),
        ("She said “go home.” “Why?” Tom asked", "She said|“go home.”|“Why?”|Tom asked"),
        ("Europe’s banks", "Europe|’s banks"),
    ],
)
def test_ordinary_text(nlp, text, expected):
    doc = nlp(text)
    assert chunks(doc) == expected
    assert len(doc) < 2 or not doc.has_annotation("SENT_START")


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("fi", "Unioni (EU)|päätti,|että asia|on selvä."),
        ("el", "Γιατί;|Και πώς;"),
    ],
)
def test_other_languages(lang, expected):
    assert chunks(pipeline(lang)(expected.replace("|", " "))) == expected


def test_chinese_needs_words_and_keeps_its_closing_quotes():
    with pytest.warns(UserWarning, match="single characters"):
        nlp = pipeline("zh")
    nlp.get_pipe("marker_chunker").table = MarkerTable([Marker("，", None, None, None, "right")])
    words = "“ 走 吧 ， ” 他 说 ， “ 好 。 ” 我们 走".split()
    doc = Doc(nlp.vocab, words=words, spaces=[False] * len(words))
    assert chunks(nlp(doc)) == "“走吧，”|他说，|“好。”|我们走"


def test_a_spaced_guillemet_stays_with_what_it_closes():
    nlp = pipeline("xx")
    nlp.get_pipe("marker_chunker").table = MarkerTable([Marker(",", None, None, None, "right")])
    assert chunks(nlp("Alors, « viens, » dit Anne")) == "Alors,|« viens, »|dit Anne"


def test_given_boundaries_hold(nlp):
    starts = [True, False, False, True, False]
    doc = Doc(nlp.vocab, words=["old", "\n", "keys", "of", "doors"], sent_starts=starts)
    assert chunks(nlp(doc)) == "old \n keys|of doors"
    assert chunks(nlp(make_doc(nlp, ["a", "b"], ["Old keys", "New doors"]))) == "Old keys|New doors"


@given(st.lists(st.sampled_from([*' \n\xa0-."(),?', "the", "of", "key", " ", " "]), max_size=16))
def test_every_word_is_in_one_chunk(nlp, phrases, pieces):
    for doc in (nlp("".join(pieces)), phrases("".join(pieces))):
        spans = doc.spans["marker_chunks"]
        covered = [token.i for span in spans for token in span if not token.is_space]
        assert covered == [token.i for token in doc if not token.is_space]
        assert not any(span[0].is_space or span[-1].is_space for span in spans)


def test_learning_sees_the_words_that_cutting_sees(nlp):
    doc = nlp.make_doc("Our  well-to-do aunt left.\n\nWhy?")
    assert list(sentence_words(doc)) == [["Our", "well-to-do", "aunt", "left", "."], ["Why", "?"]]


def test_settings_and_displacy(phrases):
    assert chunks(phrases(TEXT)) == "The keys|of|the old house|were lost|."
    doc = pipeline("en", spans_key="sc")(TEXT)
    assert displacy.render(doc, style="span", jupyter=False).count("CHUNK") == 2
    with pytest.raises(InputError, match="not 'words'"):
        pipeline("en", strategy="words")


def test_another_language_needs_a_table(root, tmp_path):
    nlp = pipeline("xx")
    nlp.to_disk(tmp_path)
    for empty in (nlp, spacy.load(tmp_path), pipeline("xx").from_bytes(nlp.to_bytes())):
        with pytest.raises(InputError, match="spacy-pronoun markers CORPUS --lang xx"):
            empty(TEXT)
    path = root / "tests/fixtures/markers-v1.tsv"
    nlp.config["initialize"]["components"]["marker_chunker"] = {"markers": str(path)}
    nlp.initialize()
    assert chunks(nlp(TEXT)) == "The keys of|the old house were lost."


def test_a_table_survives(tmp_path):
    nlp = pipeline("en")
    nlp(TEXT)
    nlp.get_pipe("marker_chunker").table = learn_table(
        [["old", "old", "house"]], 1, check_corpus=False
    )
    nlp.initialize()
    nlp.to_disk(tmp_path)
    expected = "The keys of the old|house were lost."
    assert chunks(nlp(TEXT)) == expected
    copies = [spacy.load(tmp_path), pipeline("en").from_bytes(nlp.to_bytes())]
    assert [chunks(copy(TEXT)) for copy in copies] == [expected] * 2
    pipe = pickle.loads(pickle.dumps(nlp.get_pipe("marker_chunker")))
    assert chunks(pipe(nlp.make_doc(TEXT))) == expected
    assert list(map(chunks, nlp.pipe([TEXT] * 4, n_process=2, batch_size=1))) == [expected] * 4


def test_docs_of_another_vocabulary(nlp):
    stored = DocBin(docs=[nlp("Zyzzyvas of the marsh")]).to_bytes()
    (doc,) = DocBin().from_bytes(stored).get_docs(spacy.blank("xx").vocab)
    assert chunks(doc) == chunks(nlp(doc)) == "Zyzzyvas of|the marsh"
