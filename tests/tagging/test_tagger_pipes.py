import pytest
import spacy
from spacy.tokens import Doc

from spacy_pronoun import Bitext, InputError, make_doc
from spacy_pronoun.pipeline.tagger_pipe import BUNDLED
from spacy_pronoun.pipeline.teachers import teach
from spacy_pronoun.tagging.tagger import Tagger

FRENCH = BUNDLED / "en-fr/target_tagger/model"


def blank():
    nlp = spacy.blank("xx")
    nlp.add_pipe("source_tagger")
    nlp.add_pipe("target_tagger")
    return nlp


@pytest.fixture(scope="module")
def nlp():
    nlp = blank()
    nlp.get_pipe("target_tagger").initialize(path=FRENCH)
    return nlp


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    """A pipeline that tags by rule."""
    nlp = spacy.blank("xx")
    ruler = nlp.add_pipe("attribute_ruler")
    ruler.add([[{}]], {"TAG": "NN", "POS": "NOUN", "MORPH": "Case=Nom|Gender=Neut"})
    ruler.add([[{"ORTH": "ich"}]], {"TAG": "PRP", "POS": "PRON", "MORPH": "Person=1"})
    nlp.to_disk(path := tmp_path_factory.mktemp("teacher"))
    return path


def analyse(nlp):
    doc = nlp(make_doc(nlp, "The lamps broke.", "Les lampes\xa0sont cassées."))
    return Bitext(doc).source_tags, [t.pos_ for t in doc], str(doc[1].morph)


EXPECTED = (
    ["DT", "NNS", "VBD", "."],
    ["DET", "NOUN", "SPACE", "AUX", "VERB", "PUNCT"],
    "Gender=Fem|Number=Plur",
)


def test_tags_survive_initialize_bytes_and_disk(nlp, tmp_path):
    nlp.initialize()
    nlp.to_disk(tmp_path)
    for copy in nlp, blank().from_bytes(nlp.to_bytes()), spacy.load(tmp_path):
        assert analyse(copy) == EXPECTED


def test_existing_tags_stay(nlp):
    doc = make_doc(nlp, ["lamps"], ["lampes"])
    Bitext(doc).source_tags = ["XX"]
    doc[0].pos_ = "X"
    doc[0].set_morph("Foreign=Yes")
    doc = nlp(doc)
    assert (Bitext(doc).source_tags, doc[0].pos_) == (["XX"], "X")


def test_empty_docs_and_segments_and_no_source(nlp):
    assert len(nlp("")) == 0
    assert Bitext(nlp(make_doc(nlp, ["", "lamps", ""], ["", "", ""]))).source_tags == ["NNS"]
    assert nlp("les lampes")[1].pos_ == "NOUN"


def test_a_doc_from_another_vocab_gets_readable_morphology(nlp):
    doc = nlp(Doc(spacy.blank("xx").vocab, words=["la", "clé"]))
    assert doc[1].morph.get("Gender") == ["Fem"]


def test_a_language_without_a_tagger_says_what_to_do(nlp):
    with pytest.raises(InputError, match=r"target_tagger has no tagger .*train-tagger"):
        blank()("Hallo")
    with pytest.raises(InputError, match="source_tagger has no tagger for 'de'"):
        nlp(make_doc(nlp, [["Hallo"]], ["Salut"], source_lang="de"))


def test_a_source_tagger_is_refused_for_the_target():
    nlp = blank()
    nlp.get_pipe("target_tagger").initialize(path=BUNDLED / "en-fr/source_tagger/model")
    with pytest.raises(InputError, match="--side target"):
        nlp("word")


def test_another_pipeline_can_tag_the_source(teacher):
    nlp = spacy.blank("xx")
    nlp.add_pipe("source_tagger", config={"model": str(teacher)})
    doc = nlp(make_doc(nlp, ["ich bin", "", "da"], ["a", "b", "c"]))
    assert Bitext(doc).source_tags == ["PRP", "NN", "NN"]


def test_the_teacher_sees_stand_ins_and_true_case(teacher):
    sentences = ["Ich und ich", "Du"]
    taught = teach(
        spacy.load(teacher), sentences, morphology=True, truecase=True, read_as={"du": "ich"}
    )
    assert list(taught) == [
        (["Ich", "und", "ich"], ["PRON|Person=1", "NOUN|Gender=Neut", "PRON|Person=1"]),
        (["Du"], ["PRON"]),
    ]


@pytest.fixture
def train(cli, teacher, tmp_path):
    corpus = tmp_path / "corpus.tsv"
    corpus.write_text("".join(f"I house {n}\tich Haus {n}\n" for n in range(30)))
    output = tmp_path / "de.tagger"
    common = "train-tagger", corpus, "-o", output, "--side", "target", "--teacher", teacher
    return lambda *more: (cli(*common, *more), output)


def test_train_tagger(train):
    result, output = train("--target-lang", "de", "--blind", "er,sie")
    assert result.code == 0
    tagger = Tagger.load(output)
    assert tagger(["ich", "Haus"]) == ["PRON|Person=1", "NOUN|Gender=Neut|Number=Sing"]
    assert (tagger.lang, tagger.lexicon.blind) == ("de", {"er", "sie"})


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [("--teacher", "no_such_model", "cannot load"), ("--read-as", "tu", "takes pairs")],
)
def test_train_tagger_refuses_bad_options(train, option, value, message):
    result, output = train(option, value)
    assert result.code == 2
    assert message in result.err
    assert not output.exists()
