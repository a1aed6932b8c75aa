import pickle

import numpy as np
import pytest
from thinc.api import set_dropout_rate

import spacy_pronoun
from spacy_pronoun import InputError, make_doc
from spacy_pronoun.pronouns.slots import get_slots

SOURCE = ["I put the key on the desk.", "It opens the garage, and it shows."]
TARGET = ["J'ai posé la clé sur le bureau.", "Il ouvre le garage, et ça se voit."]


def load(**settings):
    config = {"components": {"pronoun_classifier": {"model": settings}}}
    return spacy_pronoun.load("en-fr", exclude=["pronoun_checker"], config=config)


@pytest.fixture(scope="module")
def nlp():
    return load()


@pytest.fixture(scope="module")
def plain():
    return load(resolver=None)


def scores(doc):
    return doc.spans["pronouns"].attrs["scores"]


def test_the_resolver_speaks_for_the_gender_of_its_antecedent(nlp, plain):
    doc, before = (each(make_doc(each, SOURCE, TARGET)) for each in (nlp, plain))
    pronouns = doc.spans["pronouns"]
    assert (pronouns[0].label_, doc[pronouns.attrs["antecedents"][0]].text) == ("elle", "clé")
    assert scores(doc)[0]["elle"] > scores(before)[0]["elle"]


def test_without_a_source_the_scores_are_the_plain_network_s(nlp, plain):
    text = " ".join(TARGET)
    assert scores(nlp(text)) == scores(plain(text)) != []


def test_the_word_in_a_slot_is_not_read(nlp):
    other = [TARGET[0], "Elle ouvre le garage, et cela se voit."]
    assert scores(nlp(make_doc(nlp, SOURCE, TARGET))) == scores(nlp(make_doc(nlp, SOURCE, other)))


def test_a_text_without_a_noun_has_finite_scores(nlp):
    (row,) = scores(nlp(make_doc(nlp, "It is raining.", "Il pleut.")))
    assert sum(row.values()) == pytest.approx(1)
    assert max(row, key=row.get) == "il"


def test_it_trains_and_saves_as_the_plain_network_does(nlp, plain):
    pipe, other = (each.get_pipe("pronoun_classifier") for each in (nlp, plain))
    doc = nlp(make_doc(nlp, SOURCE, TARGET))
    features = pipe.model.attrs["extract"](doc, get_slots(doc, pipe.pair), pipe.pair)
    assert pipe.model.to_bytes() == other.model.to_bytes()
    copy = pickle.loads(pickle.dumps(pipe.model))
    assert np.array_equal(copy.predict(features), pipe.model.predict(features))
    set_dropout_rate(copy, 0.0)
    assert np.array_equal(copy.begin_update(features)[0], other.model.predict(features))


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"resolver": "none"}, "unknown resolver"), ({"blind": True}, "blind network")],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        load(**settings)
