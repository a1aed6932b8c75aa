import json
import shutil

import pytest
import spacy
from spacy.cli.debug_config import debug_config
from spacy.cli.debug_data import debug_data
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train
from spacy.training import Example
from thinc.api import fix_random_seed

import spacy_pronoun
from spacy_pronoun import InputError, make_doc
from spacy_pronoun.conversion import Converter, Parallel, write_docs, write_task
from spacy_pronoun.formats import read_documents
from spacy_pronoun.ml.corpus import BATCH_KEY, create_batches, create_corpus


@pytest.fixture(scope="module")
def corpus(root, tmp_path_factory):
    """The sample, as sample.spacy and sample.csv."""
    folder = tmp_path_factory.mktemp("corpus")
    documents = read_documents([root / "assets/parallel/en-fr/sample.jsonl"])
    job = [Parallel(document.segments) for document in documents]
    write_docs([Converter().to_docs(job)], folder / "sample.spacy")
    write_task([Converter().to_text(job)], folder / "sample.csv")
    return folder / "sample.spacy"


@pytest.fixture(scope="module", params=["paper", "efficiency"])
def trained(request, root, corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    overrides = {
        "paths.train": str(corpus),
        "paths.dev": str(corpus),
        "nlp.lang": "xx",
        "paths.target_tagger": str(root / "spacy_pronoun/bundled/en-fr/target_tagger/model"),
        "training.max_steps": 151,
        "training.eval_frequency": 150,
        "training.dropout": 0.0,
        "components.pronoun_classifier.model.min_count": 1,
    }
    train(root / f"configs/{request.param}.cfg", folder, overrides=overrides)
    return folder / "model-best"


def test_spacy_train_overfits(cli, trained, corpus):
    scores = json.loads(cli("evaluate", trained, corpus, "--json").out)
    assert scores["fine"]["accuracy"] == 100
    assert (
        scores["fine"]["macro_f"] / 100
        == spacy.load(trained).meta["performance"]["pronoun_macro_f"]
    )


def test_predict_fills_a_blind_file(cli, trained, corpus, tmp_path):
    gold = corpus.with_suffix(".csv")
    rows = [line.split("\t") for line in gold.read_text("utf-8").splitlines()]
    blind = "".join("\t".join([row[0], "", "", *row[3:]]) + "\n" for row in rows)
    (tmp_path / "blind.csv").write_text(blind, "utf-8")
    assert cli("predict", trained, tmp_path / "blind.csv", "-o", tmp_path / "out.csv").code == 0
    filled = [line.split("\t") for line in (tmp_path / "out.csv").read_text("utf-8").splitlines()]
    assert [row[2:] for row in filled] == [row[3:] for row in rows]
    scores = [
        cli("score", gold, tmp_path / "out.csv", "--json"),
        cli("evaluate", trained, gold, "--json"),
    ]
    assert json.loads(scores[0].out)["fine"] == json.loads(scores[1].out)["fine"]
    assert "is the file blind?" in cli("evaluate", trained, tmp_path / "blind.csv").err


def test_spacy_evaluate_says_why_it_cannot_score(trained, corpus):
    with pytest.raises(InputError, match="spacy-pronoun evaluate"):
        evaluate(str(trained), corpus)


def test_damaged_and_newer_weights_are_refused_by_name(trained, tmp_path):
    folder = shutil.copytree(trained, tmp_path / "model") / "pronoun_classifier"
    (folder / "model").write_bytes((folder / "model").read_bytes()[:500])
    with pytest.raises(InputError, match="pronoun_classifier: truncated"):
        spacy.load(folder.parent)
    (folder / "cfg").write_text('{"version": 99}')
    with pytest.raises(InputError, match="pronoun_classifier: weights format 99"):
        spacy.load(folder.parent)


def test_it_learns_from_ordinary_examples(corpus):
    factory = "pronoun_classifier"
    fix_random_seed(0)
    nlp = spacy.blank("xx")
    nlp.add_pipe(factory, config={"model": {"min_count": 1}})
    examples = list(create_corpus(corpus)(nlp))
    optimizer = nlp.initialize(lambda: examples)
    losses = [nlp.update(examples, sgd=optimizer)[factory] for _ in range(40)]
    assert losses[-1] < losses[0] / 5
    assert max(v for v in nlp.evaluate(examples).values() if isinstance(v, float) and v <= 1) > 0.9


def test_the_words_of_a_batch_are_the_classes_of_its_slots(corpus):
    nlp = spacy.blank("xx")
    nlp.add_pipe("pronoun_classifier")
    documents = create_corpus(corpus)(nlp)
    classes = [span.label_ for example in documents for span in example.y.spans["pronouns"]]
    batches = list(create_batches(corpus, "pronoun_classifier", 8, {}, 0.0)(nlp))
    assert sorted(token.text for example in batches for token in example.y) == sorted(classes)
    assert len(batches[0]) == len(batches[0].y.user_data[BATCH_KEY].labels) == 8


def test_a_pipeline_that_predicts_nothing_gets_no_score(corpus):
    nlp = spacy.blank("xx")
    (example, *_) = create_corpus(corpus)(nlp)
    with pytest.raises(InputError, match="was not given"):
        nlp.add_pipe("pronoun_classifier").score([Example(example.predicted, example.reference)])


@pytest.mark.parametrize("factory", ["pronoun_classifier", "pronoun_checker"])
def test_an_untrained_pipe_gives_lines_that_work(factory):
    nlp = spacy.blank("fr")
    nlp.add_pipe(factory)
    with pytest.raises(InputError) as error:
        nlp("Il pleut.")
    nlp.remove_pipe(factory)
    lines = [line[4:] for line in str(error.value).splitlines()[1:]]
    exec("\n".join(lines), {"nlp": nlp, "spacy_pronoun": spacy_pronoun})
    doc = nlp("Il pleut.")
    assert [span.label_ for span in doc.spans["pronouns"]] == ["il"]


def test_the_word_in_a_slot_and_the_tokenisation_do_not_matter():
    # The resolver reads the source as it is written, so its answers move a little with the spaces.
    nlp = spacy_pronoun.load("en-fr", config={"components.pronoun_classifier.resolver": None})

    def scores(source, target):
        doc = make_doc(nlp, [source.split()], [target.split()], links=[[(1, 1), (5, 5)]])
        return nlp(doc).spans["pronouns"].attrs["scores"]

    expected = scores(
        "The door is open , it doesn 't shut", "La porte est ouverte , il ferme-t-elle"
    )
    assert (
        scores("The door is open , it does n't shut", "La porte est ouverte , ça ferme -t -elle")
        == expected
    )
    assert sum(expected[0].values()) == pytest.approx(1)


def test_unknown_models_and_missing_gpus_get_one_line(cli, corpus):
    assert "en-fr" in cli("evaluate", "en-xx", corpus).err
    result = cli("evaluate", "en-fr", corpus, "--gpu-id", 99)
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert "cuda12" in result.err


def test_the_shipped_classifier_keeps_its_dev_score(cli, data):
    scores = json.loads(
        cli("evaluate", "en-fr", data / "discomt2015/dev/data-with-doc.csv", "--json").out
    )
    assert scores["fine"]["macro_f"] > 60


@pytest.mark.parametrize("name", ["paper", "efficiency", "checker"])
def test_spacy_can_debug_the_configs_and_data(root, corpus, capsys, name):
    overrides = {"paths.train": str(corpus), "paths.dev": str(corpus), "nlp.lang": "xx"}
    overrides |= {"corpora.train.size": 1, "corpora.train.weights": {"sample": 8}}
    debug_config(root / f"configs/{name}.cfg", overrides=overrides)
    assert "Config is valid" in capsys.readouterr().out
    debug_data(root / f"configs/{name}.cfg", config_overrides=overrides, silent=False)
    assert "Corpus is loadable" in capsys.readouterr().out
