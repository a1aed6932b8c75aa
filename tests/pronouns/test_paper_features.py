import pytest
import spacy

from spacy_pronoun import Bitext, InputError, make_doc
from spacy_pronoun.ml.features import key
from spacy_pronoun.ml.features.paper import PaperFeatures
from spacy_pronoun.pronouns.pairs import get_pair
from spacy_pronoun.pronouns.slots import Slot


def features(tags, pair, nouns=1, determiners=1):
    links = [(i, i) for i in range(4)]
    doc = make_doc(spacy.blank("xx"), "a b c d", "w x y z", links=[links])
    Bitext(doc).source_tags = tags.split()
    extract = PaperFeatures([1, 0], None, nouns, determiners)
    return extract(doc, [Slot(3, 3)], get_pair(pair))["words"][0].tolist()


@pytest.mark.parametrize(
    ("tags", "pair"),
    [("DT NN VBD PRP", "en-fr"), ("DET NOUN VERB PRON", "en-fr"), ("ART NN VVFIN PPER", "de-en")],
)
def test_nouns_and_determiners_are_found_in_each_tag_set(tags, pair):
    assert features(tags, pair) == [key("y"), key("x"), key("w")]
    assert features(tags, pair, nouns=0) == [key("y"), key("w")]


def test_an_unknown_tag_set_is_refused_only_if_it_is_needed():
    with pytest.raises(InputError, match="tags such as AT0, NN1"):
        features("AT0 NN1 VVD PNP", "en-fr")
    assert features("AT0 NN1 VVD PNP", "en-fr", nouns=0, determiners=0) == [key("y")]
