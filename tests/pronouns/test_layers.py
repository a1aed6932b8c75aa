import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from thinc.api import SGD, Adam, fix_random_seed

from spacy_pronoun import InputError, make_doc
from spacy_pronoun.lang.fr.stems import neutralize
from spacy_pronoun.ml.features import key
from spacy_pronoun.ml.features.antecedent import agreement_table
from spacy_pronoun.ml.features.paper import PaperFeatures
from spacy_pronoun.ml.layers.attention import AntecedentAttention
from spacy_pronoun.ml.layers.embed import SparseEmbed
from spacy_pronoun.ml.layers.loss import marginal_cross_entropy
from spacy_pronoun.ml.layers.paper import PaperNetwork
from spacy_pronoun.pronouns.pairs import get_pair
from spacy_pronoun.pronouns.slots import get_slots

PAIR = get_pair("en-fr")


@pytest.fixture(scope="module")
def doc():
    nlp = spacy.blank("xx")
    nlp.add_pipe("source_tagger")
    nlp.add_pipe("pronoun_slots")
    source = ["The dog took a key .", "It says it fits ."]
    target = ["Le chien prend une clé .", "Il dit elle va ."]
    sides = [[segment.split() for segment in side] for side in (source, target)]
    doc = nlp(make_doc(nlp, *sides, links=[[(i, i) for i in range(5)]] * 2))
    for token, morph in ((doc[1], "Gender=Masc|Number=Sing"), (doc[4], "Gender=Fem|Number=Sing")):
        token.pos_ = "NOUN"
        token.set_morph(morph)
    return doc


def test_the_papers_features_cross_sentences_and_mask_other_slots(doc):
    features = PaperFeatures([1, 2], [1, 0], 3, 1)(doc, get_slots(doc, PAIR), PAIR)
    expected = ["<s>", "dit", "<slot>", "source <s>", "source it", "<s>", "chien", "clé", "une"]
    assert features["words"][0].tolist() == list(map(key, expected))


@pytest.mark.parametrize("window", [[4], [-1, 4]])
def test_a_bad_window_is_refused(window):
    with pytest.raises(InputError, match="windows are"):
        PaperFeatures(window, None, 0, 0)


@pytest.mark.parametrize(
    "build",
    [
        lambda: PaperNetwork([2, 2], [1, 1], 1, 1, width=4, hidden_width=5, min_count=1),
        lambda: AntecedentAttention(4, False, width=4, hidden_width=5, pair_width=3, min_count=1),
    ],
)
def test_gradients_match_finite_differences(doc, build):
    fix_random_seed(0)
    model = build()
    features = model.attrs["extract"](doc, get_slots(doc, PAIR), PAIR)
    model.initialize(X=features, Y=agreement_table(PAIR, PAIR.labels))
    labels = np.array([PAIR.labels.index("il"), PAIR.labels.index("elle")])

    def loss():
        return marginal_cross_entropy(model.ops, model.predict(features), labels)[0]

    weights = [node.get_param(name) for node in model.walk() for name in node.param_names]
    weights += [shim.vectors for node in model.walk() for shim in node.shims]
    for array in weights:  # Off the kinks of the rectifiers.
        array += np.random.normal(0, 0.3, array.shape)
    before = [array.copy() for array in weights]
    logits, backprop = model.begin_update(features)
    backprop(marginal_cross_entropy(model.ops, logits, labels)[1])
    model.finish_update(SGD(1.0, L2=0, grad_clip=0, use_averages=False))
    gradients = [old - new for old, new in zip(before, weights, strict=True)]
    for array, old in zip(weights, before, strict=True):
        array[...] = old
    for array, gradient in zip(weights, gradients, strict=True):
        i = np.unravel_index(np.abs(gradient).argmax(), array.shape)
        array[i] += 1e-3
        above = loss()
        array[i] -= 2e-3
        assert (above - loss()) / 2e-3 == pytest.approx(gradient[i], rel=0.05, abs=2e-3)
        array[i] += 1e-3


@given(st.lists(st.integers(1, 2**32 - 1), min_size=2, max_size=20, unique=True), st.booleans())
def test_an_update_changes_only_the_rows_that_were_used(keys, adam):
    keys = np.array(keys, np.uint32)[:, None]
    model = SparseEmbed(3, min_count=1, scale=1.0).initialize(X=keys)
    (table,) = model.shims
    before = table.vectors.copy()
    model.begin_update(keys[:1])[1](np.ones((1, 3), np.float32))
    model.finish_update(Adam() if adam else SGD(0.1))
    assert np.flatnonzero((table.vectors != before).any(axis=1)) == table.rows(keys[0])


@pytest.mark.parametrize(
    "forms",
    "cassé/cassée prêts/prêtes bon/bonne gros/grosse pris/prises heureux/heureuses neuf/neuve "
    "cher/chère complet/complète blanc/blanche public/publique long/longue égaux/égales "
    "vieux/vieille lui-même/elle-même si/s' -il/-elle créateur/créatrice aigu/aiguë bas/basse "
    "meilleur/meilleure créé/créée nul/nulle".split(),
)
def test_both_genders_share_a_stem(forms):
    assert len(set(map(neutralize, forms.split("/")))) == 1
