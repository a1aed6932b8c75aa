import json
import multiprocessing
import pickle
import shutil
from copy import deepcopy

import numpy as np
import pytest
import spacy
from spacy.cli.train import train
from spacy.training import Example
from thinc.api import Adam

import spacy_pronoun
from spacy_pronoun import InputError, make_doc
from spacy_pronoun.bundled import BUNDLED
from spacy_pronoun.checker.verdicts import verdicts
from spacy_pronoun.conversion import Converter, Parallel, write_docs
from spacy_pronoun.ml.layers.loss import marginal_cross_entropy
from spacy_pronoun.pronouns.gold_docs import question, read_docs

SOURCE = ["I found the key.", "It is broken, and it shows."]
TARGET = ["J'ai trouvé la clé.", "Il est cassé, et ça se voit."]
COMPONENTS = "pronoun_classifier", "pronoun_checker"


@pytest.fixture(scope="module")
def corpus(sample, tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "sample.spacy"
    write_docs([Converter().to_docs([Parallel(document.segments) for document in sample])], path)
    return path


@pytest.fixture(scope="module")
def learn(root, corpus, encoder, tmp_path_factory):
    def run(steps, **more):
        folder = tmp_path_factory.mktemp("training")
        overrides = {
            "paths.train": str(corpus),
            "paths.dev": str(corpus),
            "training.max_steps": steps + 1,
            "training.eval_frequency": steps,
            "training.dropout": 0.0,
            "components.pronoun_classifier.model.encoder": str(encoder),
            "components.pronoun_classifier.model.precision": "float32",
            **more,
        }
        train(root / "configs/accuracy.cfg", folder, overrides=overrides)
        return folder / "model-last"

    return run


@pytest.fixture(scope="module")
def classifier(learn):
    return learn(60)


@pytest.fixture(scope="module")
def nlp(classifier, corpus):
    """The classifier, and a checker with the blind network that saved pipelines may hold."""
    nlp = spacy.load(classifier)
    model = deepcopy(nlp.get_pipe_config("pronoun_classifier")["model"])
    model["base"] |= {"blind": True, "min_count": 1}
    checker = nlp.add_pipe("pronoun_checker", config={"model": model})
    examples = [Example(question(doc), doc) for doc in read_docs(nlp, corpus)]
    checker.initialize(lambda: examples)
    for _ in range(2):
        checker.update(examples, sgd=Adam(0.01))
    return nlp


def answers(doc):
    scores = [list(row.values()) for row in doc.spans["pronouns"].attrs["scores"]]
    return np.round([*np.ravel(scores), *(v.confidence for v in verdicts(doc))], 3).tolist()


def outputs(nlp, **options):
    docs = [nlp.make_doc(""), nlp.make_doc(" ".join(TARGET)), make_doc(nlp, SOURCE, TARGET)]
    return list(map(answers, nlp.pipe(docs, **options)))


def test_training_fits_the_head_and_leaves_the_base_alone(cli, nlp, classifier, corpus):
    assert json.loads(cli("evaluate", classifier, corpus, "--json").out)["coarse"]["accuracy"] > 90
    shipped = spacy_pronoun.load("en-fr")
    base = nlp.get_pipe("pronoun_classifier").model.get_ref("base").get_ref("classify")
    original = shipped.get_pipe("pronoun_classifier").model.get_ref("classify")
    assert (base.get_param("W") == original.get_param("W")).all()


def test_without_a_base_the_gradient_reaches_every_weight(nlp, corpus):
    fresh = spacy.blank("xx")
    config = {"model": nlp.get_pipe_config("pronoun_classifier")["model"]}
    pipe = fresh.add_pipe("pronoun_classifier", config=config)
    examples = [Example(question(doc), doc) for doc in read_docs(fresh, corpus)]
    fresh.initialize(lambda: examples)
    batch, model = pipe._gather(examples), pipe.model

    def loss():
        return marginal_cross_entropy(model.ops, model.predict(batch.features), batch.labels)[0]

    pipe.update(examples)
    head = model.get_ref("head")
    layers = head.get_ref("classify"), head.get_ref("attend"), model.layers[0].get_ref("classify")
    for layer, name in [(head, "agreement"), *((layer, "W") for layer in layers)]:
        weights, gradient = layer.get_param(name), layer.get_grad(name)
        step = 0.01 * gradient / np.linalg.norm(gradient)
        ends = []
        for sign in (1, -1, 0):
            layer.set_param(name, weights + sign * step)
            ends.append(loss())
        assert (ends[0] - ends[1]) / 2 == pytest.approx((gradient * step).sum(), rel=0.05)


def test_the_classifier_reads_no_slot(nlp):
    def scores(text):
        return nlp(f"Voici la clé. {text}").spans["pronouns"].attrs["scores"]

    assert scores("Il est là, et c'est bien.") == scores("Elle est là, et il est bien.")
    assert scores("Il est là, et c'est bien.") != scores("Il est là, et c'est mal.")


def test_the_documents_habit_chooses_between_ca_and_cela(nlp):
    def odds(word):
        source, target = ["It works.", *["See that."] * 5], ["Ça marche.", *[f"Vois {word}."] * 5]
        scores = nlp(make_doc(nlp, source, target)).spans["pronouns"].attrs["scores"][0]
        return scores["ça"] / scores["cela"]

    assert odds("ça") / odds("cela") == pytest.approx(36, rel=0.01)


def test_the_checker_gives_twins_the_same_probabilities(nlp):
    twins = "Dis-moi s'il est ouvert.", "Dis-moi si elle est ouverte."
    docs = [
        nlp(make_doc(nlp, ["Here is the door.", "Tell me if it is open."], ["Voici la porte.", t]))
        for t in twins
    ]
    first, second = nlp.get_pipe("pronoun_checker").predict(docs)
    assert len(first.joint) == 1
    np.testing.assert_allclose(first.joint, second.joint, atol=1e-6)


def test_a_long_segment_is_windowed_not_cut_off(nlp):
    def last(count):
        text = "Elle dort. " + "Nous avons marché longtemps. " * count + "Voici la clé. Il brille."
        return list(nlp(text).spans["pronouns"].attrs["scores"][-1].values())

    assert last(1000) == pytest.approx(last(200), abs=1e-4)


def test_documents_read_together_get_their_own_features(nlp):
    pipe = nlp.get_pipe("pronoun_classifier")
    texts = "Voici la clé. Il est là.", "Voici les lampes. Ils sont là.", "Ça va, il dort. " * 90
    docs = [(doc, pipe.slots(doc)) for doc in nlp.pipe(texts)]
    extract = pipe.model.attrs["extract"]
    for (doc, slots), together in zip(docs, extract.many(docs, pipe.pair), strict=True):
        for name, alone in extract(doc, slots[::-1], pipe.pair).items():
            np.testing.assert_allclose(together[name], alone[::-1], atol=0.01)


def test_saving_keeps_the_answers_and_not_the_encoder(nlp, encoder, tmp_path):
    copy = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert outputs(copy) == outputs(nlp)
    assert (encoder / "model.safetensors").read_bytes()[-256:] not in nlp.to_bytes()
    nlp.to_disk(tmp_path)
    copy = spacy.load(tmp_path)
    copy.initialize()
    assert outputs(copy) == outputs(nlp)


def test_pickling_as_for_spawned_processes(nlp):
    copy = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for name in COMPONENTS:
        copy.get_pipe(name).model = pickle.loads(pickle.dumps(nlp.get_pipe(name).model))
    assert outputs(copy) == outputs(nlp)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")
def test_forking_after_the_encoder_has_run(nlp, monkeypatch):
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context("fork"))
    assert outputs(nlp) == outputs(nlp, n_process=2, batch_size=3)


def test_the_cache_spares_the_encoder_and_mends_itself(nlp, monkeypatch, tmp_path):
    expected = outputs(nlp)
    monkeypatch.setenv("SPACY_PRONOUN_CACHE", str(tmp_path))
    assert outputs(nlp) == expected
    min(tmp_path.iterdir()).write_bytes(b"torn")
    assert outputs(nlp) == expected
    monkeypatch.delattr("spacy_pronoun.ml.encoder.network.Encoder._read_batch")
    assert outputs(nlp) == expected


@pytest.mark.parametrize(
    ("setting", "value", "message"),
    [
        ("window", 227, "reads 226 pieces at most"),
        ("context", 224, "below the window"),
        ("precision", "int4", "precision must be"),
    ],
)
def test_bad_settings(classifier, setting, value, message):
    config = {f"components.pronoun_classifier.model.{setting}": value}
    with pytest.raises(InputError, match=message):
        spacy.load(classifier, config=config)("Il dort.")


def test_the_longest_window_can_be_read(encoder):
    from spacy_pronoun.ml.encoder.network import get_encoder

    loaded = get_encoder(str(encoder), "float32", "cpu")
    loaded.check_window(226)
    (reading,) = loaded.read([([7] * 226, [225])], [7])
    assert reading.attention.shape[:2] == (1, 226)


def test_pickled_or_partial_weights_are_refused(encoder, tmp_path):
    import torch
    from safetensors.torch import load_file, save_file

    from spacy_pronoun.ml.encoder.network import get_encoder

    shutil.copytree(encoder, tmp_path, dirs_exist_ok=True)
    weights = load_file(encoder / "model.safetensors")
    save_file(
        {k: v for k, v in weights.items() if "lm_head" not in k}, tmp_path / "model.safetensors"
    )
    with pytest.raises(InputError, match="lacks lm_head"):
        get_encoder(str(tmp_path), "auto", "cpu")
    (tmp_path / "model.safetensors").unlink()
    torch.save(weights, tmp_path / "pytorch_model.bin")
    with pytest.raises(InputError, match="safetensors"):
        get_encoder(str(tmp_path), "auto", "cpu")


def test_weights_without_tokenizer_files_are_refused(encoder, tmp_path):
    from spacy_pronoun.ml.encoder.network import get_encoder

    for name in "config.json", "model.safetensors":
        shutil.copy(encoder / name, tmp_path)
    with pytest.raises(InputError, match="has no tokenizer files"):
        get_encoder(str(tmp_path), "auto", "cpu")


def test_a_base_that_is_no_pipeline_is_refused(learn):
    with pytest.raises(InputError, match="must be en-fr or a pipeline folder"):
        learn(1, **{"paths.base": str(BUNDLED)})
