"""Check that a GPU gives the CPU's results, and then time it. Nothing is downloaded.

    python benchmarks/gpu.py [--gpu-id N] [--model NAME] [--strings FILE] [--quick]

The exit code is 1 if any result differs. With `--gpu-id -1` both halves run on the CPU.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import made_up
import numpy as np
import spacy
import train_step
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import SGD, Adam, Optimizer, fix_random_seed, use_ops

import spacy_pronoun
from spacy_pronoun import InputError, analogy
from spacy_pronoun.analogy.reading import read_strings
from spacy_pronoun.checker.verdicts import verdicts
from spacy_pronoun.pronouns.gold_docs import question
from spacy_pronoun.util.devices import require_torch_device, use_gpu

CPU = -1
TOLERANCE = 0.01
"""A GPU adds numbers in another order, and a few steps of training magnify the difference."""
BATCH_SIZE = 1024
LONGEST_COUNT = 150
"""After so many seconds a count is stopped, and its time is projected from the part done."""


class Sizes(NamedTuple):
    documents: int
    compared_steps: int
    timed_steps: int
    compared_strings: int
    timed_strings: tuple[int, ...]


FULL = Sizes(200, 20, 200, 15_000, (100_000, 2_000_000))
QUICK = Sizes(8, 4, 2, 500, (2_000,))


class Network(NamedTuple):
    """A component to train: its factory, its config, and what makes its optimizer."""

    factory: str
    config: dict[str, Any]
    optimizer: Callable[[float], Optimizer] = Adam


def classifier(architecture: str, **settings: Any) -> dict[str, Any]:
    return {"model": {"@architectures": f"spacy_pronoun.{architecture}.v1", **settings}}


PAPER = classifier(
    "PaperNetwork", target_window=[4, 4], source_window=[4, 4], nouns=3, determiners=3,
    width=50, hidden_width=50, min_count=1,
)  # fmt: skip
ATTENTION = classifier(
    "AntecedentAttention", candidates=18, blind=False, width=32, hidden_width=128, pair_width=48,
    min_count=1,
)  # fmt: skip
NETWORKS = {
    "the paper's network": Network("pronoun_classifier", PAPER, SGD),
    "the attention network": Network("pronoun_classifier", ATTENTION),
    "the checker": Network("pronoun_checker", {}),
}


def encoder_network(folder: Path) -> Network:
    settings = {"precision": "float32", "context": 80, "window": 224, "base_weight": 0.25}
    config = classifier("EncoderEvidence", base=ATTENTION["model"], encoder=str(folder), **settings)
    return Network("pronoun_classifier", config)


@contextmanager
def building_on(gpu_id: int) -> Iterator[None]:
    """Build models on a device. They stay there after the block, whatever is built next."""
    with use_ops("cpu"):
        use_gpu(gpu_id)
        yield


def annotate(model: str, gpu_id: int, number: int) -> list[Doc]:
    with building_on(gpu_id):
        nlp = spacy_pronoun.load(model)
    docs = (spacy_pronoun.make_doc(nlp, *sides) for sides in made_up.documents(number))
    return list(nlp.pipe(docs))


def predictions(docs: list[Doc]) -> list[float]:
    rows = (row for doc in docs for row in doc.spans["pronouns"].attrs["scores"])
    return [score for row in rows for score in row.values()]


def judgements(docs: list[Doc]) -> list[float]:
    found = (verdict for doc in docs for verdict in verdicts(doc))
    return [number for verdict in found for number in (verdict.confidence, verdict.wrong)]


def build(network: Network, gpu_id: int) -> Language:
    with building_on(gpu_id):
        nlp = spacy.blank("xx")
        nlp.add_pipe(network.factory, config=network.config)
    return nlp


def training_losses(network: Network, docs: list[Doc], steps: int, gpu_id: int) -> np.ndarray:
    """Train on the CPU and on a device, from the same weights and without dropout.

    docs: Annotated Docs, whose predictions serve as the gold classes.
    RETURNS: A row for each of the two, with each step's loss for a document.
    """
    examples = [Example(question(doc), doc) for doc in docs]
    on_cpu, on_device = build(network, CPU), build(network, gpu_id)
    fix_random_seed(0)
    on_cpu.initialize(lambda: examples)
    # A GPU has random numbers of its own, so it is only checked that it can start and drop out.
    on_device.initialize(lambda: examples)
    on_device.update(examples, drop=0.2, sgd=network.optimizer(0.002))
    weights = on_cpu.get_pipe(network.factory).to_bytes(exclude=["vocab"])
    on_device.get_pipe(network.factory).from_bytes(weights, exclude=["vocab"])
    losses = []
    for nlp in on_cpu, on_device:
        optimizer = network.optimizer(0.002)
        losses.append([nlp.update(examples, sgd=optimizer)[network.factory] for _ in range(steps)])
    return np.array(losses) / len(docs)


def report(work: str, expected: Any, found: Any, tolerance: float = TOLERANCE) -> bool:
    """Print whether the device's numbers are the CPU's, and return it."""
    if not np.size(expected) or np.shape(expected) != np.shape(found):
        print(f"DIFFERENT  {work}: {len(found)} results for the CPU's {len(expected)}")
        return False
    difference = np.abs(np.subtract(found, expected)).max()
    same = bool(difference <= tolerance)
    print(
        f"{'same' if same else 'DIFFERENT':10} {work}: the largest difference is {difference:.2g}"
    )
    return same


def compare_models(model: str, sizes: Sizes, gpu_id: int) -> bool:
    expected, found = (annotate(model, each, sizes.documents) for each in (CPU, gpu_id))
    same = report(f"predicting with {model}", predictions(expected), predictions(found))
    same &= report(f"checking with {model}", judgements(expected), judgements(found))
    networks = dict(NETWORKS)
    with tempfile.TemporaryDirectory() as folder:
        if obstacle := torch_obstacle(gpu_id, "transformers"):
            print(f"skipped    training on an encoder: {obstacle}")
        else:
            made_up.write_encoder(Path(folder), [doc.text for doc in expected])
            networks["on an encoder"] = encoder_network(Path(folder))
        for name, network in networks.items():
            losses = training_losses(network, expected, sizes.compared_steps, gpu_id)
            same &= report(f"training {name}", *losses)
    return same


def compare_counts(sizes: Sizes, gpu_id: int) -> bool:
    strings = made_up.chunks(sizes.compared_strings)
    places = {string: place for place, string in enumerate(strings)}
    counts, lists = [], []
    for each in CPU, gpu_id:
        counts.append([analogy.count(strings, gpu_id=each)])
        found = analogy.list_analogies(strings, gpu_id=each)
        lists.append(sorted([places[term] for term in terms] for terms in found))
    same = report(f"counting {counts[0][0]:,} analogies", *counts, tolerance=0)
    return report("listing them", *lists, tolerance=0) and same


def torch_obstacle(gpu_id: int, *more: str) -> str | None:
    """Say why torch and some more libraries cannot be used on a device, if they cannot."""
    if missing := [name for name in ("torch", *more) if not find_spec(name)]:
        return f"{missing[0]} is not installed"
    try:
        require_torch_device(train_step.torch_device(gpu_id))
    except InputError:
        return "this torch cannot use the GPU"
    return None


def time_training(sizes: Sizes, gpu_id: int) -> None:
    obstacle = torch_obstacle(gpu_id)
    with building_on(gpu_id):
        speeds = train_step.speeds(BATCH_SIZE, sizes.timed_steps, 3, gpu_id, not obstacle)
    print(
        f"Training the paper's network, batch {BATCH_SIZE:,}: {speeds['ours']:,.0f} slots a second"
    )
    if obstacle:
        print(f"  not compared with eager PyTorch: {obstacle}")
    else:
        print(f"  {speeds['ours'] / speeds['PyTorch']:.2f} times eager PyTorch; the target is 2")


def time_count(name: str, strings: list[str], gpu_id: int) -> None:
    """Time a count, from the list of strings to the number. The kernels are compiled already."""

    def stop_in_time(results: Iterable, jobs: int) -> Iterator:
        searching = time.perf_counter()
        for done, result in enumerate(results, 1):
            spent = time.perf_counter() - searching
            if spent > LONGEST_COUNT:
                seconds = searching - start + spent * jobs / done
                raise TimeoutError(
                    f"about {seconds:,.0f} s, projected from {done / jobs:.1%} of it"
                )
            yield result

    start = time.perf_counter()
    try:
        found = analogy.count(strings, gpu_id=gpu_id, progress=stop_in_time)
        outcome = f"{time.perf_counter() - start:.2f} s for {found:,} analogies"
    except TimeoutError as projection:
        outcome = str(projection)
    print(f"Counting among {len(strings):,} {name}: {outcome}")


def device_name(gpu_id: int) -> str:
    if gpu_id < 0:
        return "the CPU"
    with building_on(gpu_id):
        import cupy

        name = cupy.cuda.runtime.getDeviceProperties(gpu_id)["name"].decode()
    return f"GPU {gpu_id} ({name}, CuPy {cupy.__version__})"


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--gpu-id", type=int, default=0, help="-1 for the CPU")
    parser.add_argument("--model", default="en-fr", help="en-fr-trf downloads its encoders")
    parser.add_argument("--strings", type=Path, help="time the count of this list instead")
    parser.add_argument("--quick", action="store_true", help="tiny inputs: the times mean nothing")
    args = parser.parse_args(arguments)
    sizes = QUICK if args.quick else FULL
    try:
        own_strings = args.strings and read_strings(args.strings, "char")
        print(f"Comparing {device_name(args.gpu_id)} with the CPU")
        same = compare_models(args.model, sizes, args.gpu_id)
        same &= compare_counts(sizes, args.gpu_id)
        print()
        time_training(sizes, args.gpu_id)
        if args.strings:
            time_count(f"strings of {args.strings.name}", own_strings, args.gpu_id)
        else:
            for number in sizes.timed_strings:
                time_count("made-up chunks", made_up.chunks(number), args.gpu_id)
    except (InputError, OSError) as error:
        parser.exit(2, f"error: {error}\n")
    return 0 if same else 1


if __name__ == "__main__":
    sys.exit(main())
