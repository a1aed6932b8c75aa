"""What corrects the classifier's network: the resolver, and the document's habit."""

import numpy as np
import pytest
import spacy
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from spacy.tokens import Doc

import spacy_pronoun
from spacy_pronoun import InputError, make_doc
from spacy_pronoun.ml.encoder.register import follow_habit
from spacy_pronoun.pronouns.pairs import get_pair
from spacy_pronoun.pronouns.slots import NOWHERE, Slot

SOURCE = ["I put the key on the desk.", "It fell on the floor, and it shows."]
TARGET = ["J'ai posé la clé sur le bureau.", "Il tomba par terre, et ça se voit."]


def load(name="en-fr", **changes):
    config = {"components": {"pronoun_classifier": changes}}
    return spacy_pronoun.load(name, exclude=["pronoun_checker"], config=config)


@pytest.fixture(scope="module")
def nlp():
    return load()


@pytest.fixture(scope="module")
def plain():
    return load(resolver=None, habit_weight=0)


def scores(doc):
    return doc.spans["pronouns"].attrs["scores"]


def test_the_resolver_speaks_for_the_gender_of_its_antecedent(nlp, plain):
    doc, before = (each(make_doc(each, SOURCE, TARGET)) for each in (nlp, plain))
    pronouns = doc.spans["pronouns"]
    assert (pronouns[0].label_, doc[pronouns.attrs["antecedents"][0]].text) == ("elle", "clé")
    assert scores(doc)[0]["elle"] > scores(before)[0]["elle"]


def test_it_does_so_in_german_too():
    target = ["Ich habe den Schlüssel auf die Bank gelegt.", "Es öffnet die Garage."]
    source = ["I put the key on the bench.", "It opens the garage."]
    after, before = (
        scores(each(make_doc(each, source, target)))[0]
        for each in (load("en-de"), load("en-de", resolver=None))
    )
    assert after["er"] > before["er"]


def test_a_weight_of_0_leaves_the_classes_as_they_were(plain):
    nlp = load(resolver_weight=0, habit_weight=0)
    after, before = (scores(each(make_doc(each, SOURCE, TARGET))) for each in (nlp, plain))
    assert after == [pytest.approx(row, abs=1e-6) for row in before]


def test_without_a_source_the_scores_are_the_network_s(nlp, plain):
    text = " ".join(TARGET)
    assert scores(nlp(text)) == scores(plain(text)) != []


def test_the_word_in_a_slot_is_not_read(nlp):
    other = [TARGET[0], "Elle tomba par terre, et cela se voit."]
    assert scores(nlp(make_doc(nlp, SOURCE, TARGET))) == scores(nlp(make_doc(nlp, SOURCE, other)))


def test_a_text_without_a_noun_has_finite_scores(nlp):
    doc = nlp(make_doc(nlp, "It is raining.", "Il pleut."))
    (row,) = scores(doc)
    assert sum(row.values()) == pytest.approx(1)
    assert max(row, key=row.get) == "il"
    assert doc.spans["pronouns"].attrs["antecedents"] == [None]


@pytest.mark.parametrize("usual", ["ça", "cela"])
def test_the_document_s_habit_decides_the_register(nlp, usual):
    source = ["I like that."] * 8 + ["It takes time."]
    doc = nlp(make_doc(nlp, source, [f"J'aime {usual}."] * 8 + ["Il prend du temps."]))
    (row,) = scores(doc)
    assert max(["ça", "cela"], key=row.get) == usual


@seed(0)
@settings(deadline=None, max_examples=30)
@given(
    joint=arrays(np.float32, (1, 3, 9), elements=st.floats(0, 1, width=32)),
    words=st.lists(st.sampled_from(["ça", "cela", "mot"]), max_size=6),
    weight=st.floats(0, 1),
)
def test_the_habit_only_moves_probability_between_its_classes(nlp, joint, words, weight):
    pair = get_pair("en-fr")
    doc = Doc(nlp.vocab, words=["il", *words])
    after = follow_habit(weight, doc, pair, [Slot(0, NOWHERE)], joint)
    others = [i for i, label in enumerate(pair.labels) if label not in ("ça", "cela")]
    assert np.array_equal(after[:, :, others], joint[:, :, others])
    assert 0 <= after.min() <= after.sum() <= joint.sum() + 1e-4
    if joint.sum(axis=1).min() > 0:
        assert after.sum() == pytest.approx(joint.sum(), abs=1e-4)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"resolver": "none"}, "unknown resolver"),
        ({"resolver": "small-1", "pair": "fr-en"}, "reads English alone"),
        ({"resolver_weight": -1}, "resolver_weight must be from 0 to 10"),
        ({"habit_weight": 1.5}, "habit_weight must be from 0 to 1"),
    ],
)
def test_bad_settings_are_refused(changes, message):
    with pytest.raises(InputError, match=message):
        spacy.blank("xx").add_pipe("pronoun_classifier", config=changes)


def test_a_large_resolver_is_listed_among_the_requirements():
    pytest.importorskip("torch")
    pytest.importorskip("transformers")
    nlp = spacy.blank("xx")
    nlp.add_pipe("pronoun_classifier", config={"resolver": "large-1"})
    assert any(name.startswith("transformers") for name in nlp.meta["requirements"])
