"""Training, prediction and checking through Thinc's real CupyOps, over the stand-in for CuPy.

This shows that arrays are where they should be and that the results are the CPU's. It proves no
speed. The second GPU is used, since code that forgets which one it is on would pass on the first.
"""

import json
from concurrent.futures import ThreadPoolExecutor

import cupy
import gpu as benchmark
import made_up
import numpy as np
import pytest
import spacy
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.training import Example
from thinc.api import get_current_ops, require_cpu

import spacy_pronoun
from spacy_pronoun import InputError
from spacy_pronoun.pronouns.gold_docs import question
from spacy_pronoun.util.devices import device_of, use_gpu

GPU = 1


@pytest.fixture(autouse=True)
def start_on_the_cpu():
    require_cpu()
    cupy.cuda.Device(0).use()


@pytest.fixture(scope="module")
def docs():
    return benchmark.annotate("en-fr", benchmark.CPU, 8)


@pytest.fixture(scope="module")
def examples(docs):
    return [Example(question(doc), doc) for doc in docs]


@pytest.fixture(scope="module")
def on_encoder(docs, tmp_path_factory):
    pytest.importorskip("torch")
    pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("encoder")
    made_up.write_encoder(folder, [doc.text for doc in docs])
    return benchmark.encoder_network(folder)


@pytest.fixture
def encoder_devices(monkeypatch):
    """Keep encoders on the CPU, and record the devices that they are loaded for."""
    network = pytest.importorskip("spacy_pronoun.ml.encoder.network")
    encoder_class, devices = network.Encoder, []

    def load(name, dtype, device):
        devices.append(device)
        return encoder_class(name, dtype, "cpu")

    monkeypatch.setattr(network, "Encoder", load)
    yield devices
    network._get_encoder.cache_clear()


def in_another_thread(function, *arguments):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


def started(network, examples):
    nlp = benchmark.build(network, GPU)
    nlp.initialize(lambda: examples)
    return nlp


def test_the_stand_in_is_strict():
    host, device = np.ones(2), cupy.ones(2)
    mixtures = (
        lambda: host + device,
        lambda: device * host,
        lambda: device[host.astype(int)],
        lambda: np.concatenate([device]),
        lambda: cupy.exp(host),
    )
    for mixture in mixtures:
        with pytest.raises(TypeError):
            mixture()
    with cupy.cuda.Device(1), pytest.raises(ValueError, match="on GPU 0 was used on GPU 1"):
        device.sum()


def test_the_benchmark_finds_the_cpus_results(capsys, monkeypatch):
    monkeypatch.setattr(benchmark, "torch_obstacle", lambda *_: "the GPU is a stand-in")
    assert benchmark.device_name(GPU).startswith("GPU 1 (a stand-in")
    assert benchmark.compare_models("en-fr", benchmark.QUICK, GPU), capsys.readouterr().out
    benchmark.time_training(benchmark.QUICK, GPU)
    assert "slots a second" in capsys.readouterr().out


def test_an_encoders_head_learns_as_on_the_cpu(docs, on_encoder, encoder_devices):
    on_cpu, on_gpu = benchmark.training_losses(on_encoder, docs, 4, GPU)
    assert on_gpu == pytest.approx(on_cpu, abs=1e-4)
    assert encoder_devices == ["cpu", "cuda:1"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("the paper's network", {"float()": 1}),
        # For each of its two tables, Thinc checks the indices and the update lists the rows used.
        ("the attention network", {"float()": 1, "bool()": 2, "flatnonzero": 2}),
        ("the checker", {"float()": 1}),
    ],
)
def test_a_step_waits_a_fixed_number_of_times(examples, name, expected):
    network = benchmark.NETWORKS[name]
    nlp = started(network, examples)
    for batch in examples[:2], examples:
        cupy.syncs.clear()
        nlp.update(batch, drop=0.2, sgd=network.optimizer(0.01))
        assert cupy.syncs == expected


def test_an_encoders_head_adds_no_wait(examples, on_encoder, encoder_devices):
    nlp = started(on_encoder, examples)
    nlp.get_pipe("pronoun_classifier").model.attrs["train_base"] = False
    cupy.syncs.clear()
    nlp.update(examples, drop=0.2)
    assert cupy.syncs == {"float()": 1, "bool()": 2}


@pytest.mark.parametrize("name", benchmark.NETWORKS)
def test_another_thread_trains_and_predicts_on_the_models_gpu(examples, name):
    network = benchmark.NETWORKS[name]
    nlp = started(network, examples)

    def work():
        nlp.update(examples, sgd=network.optimizer(0.01))
        docs = list(nlp.pipe(question(example.reference) for example in examples))
        return device_of(nlp.get_pipe(network.factory).model), len(docs)

    assert in_another_thread(work) == ("cuda:1", len(examples))


def test_another_thread_loads_no_second_encoder(examples, on_encoder, encoder_devices):
    nlp = started(on_encoder, examples)
    doc = in_another_thread(nlp, question(examples[0].reference))
    assert len(doc.spans["pronouns"]) == 2
    assert encoder_devices == ["cuda:1"]


def test_a_torch_without_cuda_gets_a_message(examples, on_encoder, monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    with pytest.raises(InputError, match="Install a build of torch"):
        started(on_encoder, examples)


def test_a_missing_gpu_gets_a_message_and_changes_nothing():
    with pytest.raises(InputError, match=r"cannot use GPU 2: .*invalid device"):
        use_gpu(2)
    assert get_current_ops().name != "cupy"


def test_a_model_moves_between_devices(docs):
    nlp = spacy_pronoun.load("en-fr", exclude=["pronoun_checker"])
    classifier = nlp.get_pipe("pronoun_classifier")
    expected = benchmark.predictions(docs[:1])
    for move, device in (lambda m: m.to_gpu(GPU), "cuda:1"), (lambda m: m.to_cpu(), "cpu"):
        move(classifier.model)
        assert device_of(classifier.model) == device
        assert benchmark.predictions([classifier(question(docs[0]))]) == pytest.approx(
            expected, abs=1e-5
        )


def test_spacy_train_saves_weights_that_the_cpu_loads(cli, root, docs, tmp_path):
    corpus = tmp_path / "made-up.spacy"
    DocBin(docs=docs).to_disk(corpus)
    overrides = {"paths.train": str(corpus), "paths.dev": str(corpus)}
    overrides |= {"training.max_steps": 41, "training.eval_frequency": 40}
    overrides["components.pronoun_classifier.model.min_count"] = 1
    train(root / "configs/efficiency.cfg", tmp_path, use_gpu=GPU, overrides=overrides)
    require_cpu()
    model = tmp_path / "model-last"
    assert device_of(spacy.load(model).get_pipe("pronoun_classifier").model) == "cpu"
    on_cpu, on_gpu = (cli("evaluate", model, corpus, "--json", "-g", i).out for i in (-1, GPU))
    assert json.loads(on_cpu)["fine"]["accuracy"] > 80
    assert on_gpu == on_cpu


def test_check_reports_the_same_findings(cli, root):
    files = root / "assets/sample.en.txt", root / "assets/sample.fr.txt"
    on_cpu = cli("check", *files)
    cupy.syncs.clear()
    on_gpu = cli("check", *files, "--gpu-id", GPU)
    assert cupy.syncs
    assert (on_gpu.code, on_gpu.out) == (1, on_cpu.out)
