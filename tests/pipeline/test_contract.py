"""What every component promises."""

import multiprocessing
import random
import subprocess
import sys
from importlib.metadata import distribution

import catalogue
import pytest
import spacy
from spacy.tokens import Span

import spacy_pronoun
from spacy_pronoun import Bitext, make_doc

ENTRY_POINTS = distribution("spacy-pronoun").entry_points
FACTORIES = [entry.name for entry in ENTRY_POINTS if entry.group == "spacy_factories"]
SOURCE = ["The lamps are here.", "They are broken, and it is a pity."]
TARGET = ["Les lampes sont là.", "Ils sont cassés, et c'est dommage."]


def annotations(doc):
    bitext = Bitext.of(doc)
    return repr(
        [
            None if bitext is None else (bitext.source_tags, bitext.links),
            [(token.pos_, str(token.morph)) for token in doc],
            [
                (
                    name,
                    [(span.start, span.end, span.label_) for span in group],
                    rounded(group.attrs),
                )
                for name, group in sorted(doc.spans.items())
                if name != "bitext"
            ],
        ]
    )


def rounded(value):
    if isinstance(value, dict):
        return {name: rounded(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(rounded, value))
    return round(value, 3) if isinstance(value, float) else value


@pytest.fixture(scope="module")
def pipelines(root):
    """Between them, these two hold every factory."""
    english = spacy.blank("en")
    english.add_pipe("marker_chunker")
    english.add_pipe("analogy_translator").initialize(memory=root / "assets/memory.en-fr.tsv")
    return {"pronouns": spacy_pronoun.load("en-fr"), "analogies": english}


@pytest.fixture(params=["pronouns", "analogies"])
def nlp(request, pipelines):
    return pipelines[request.param]


def inputs(nlp):
    """An empty Doc, a blank one, one without a source, and bilingual ones."""
    if nlp.lang == "en":
        return [nlp.make_doc(text) for text in ("", " \n", *SOURCE)]
    plain = [nlp.make_doc(text) for text in ("", " \n", " ".join(TARGET))]
    sides = (SOURCE, TARGET), ([], []), (["It is."], [""]), ([""], ["Il est."])
    return plain + [make_doc(nlp, *both) for both in sides]


def outputs(nlp, **options):
    return [annotations(doc) for doc in nlp.pipe(inputs(nlp), **options)]


def test_every_factory_is_covered(pipelines):
    covered = {name for nlp in pipelines.values() for name in nlp.pipe_factories.values()}
    assert covered == set(FACTORIES)


def test_each_component_adds_something_and_calls_match_streams(nlp):
    assert [annotations(nlp(doc)) for doc in inputs(nlp)] == outputs(nlp)
    docs = inputs(nlp)
    for name, pipe in nlp.pipeline:
        before = list(map(annotations, docs))
        assert [annotations(pipe(doc)) for doc in docs] != before, name


def test_a_second_run_changes_nothing(nlp):
    assert [annotations(nlp(nlp(doc))) for doc in inputs(nlp)] == outputs(nlp)


def test_bytes(nlp):
    copy = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert outputs(copy) == outputs(nlp)


def test_disk_and_a_bare_initialize(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    copy = spacy.load(tmp_path)
    assert outputs(copy) == outputs(nlp)
    copy.initialize()
    assert outputs(copy) == outputs(nlp)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes(nlp, monkeypatch, method):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip(f"no {method} here")
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context(method))
    assert outputs(nlp, n_process=2, batch_size=2) == outputs(nlp)


def test_gold_labels_are_not_read(pipelines):
    nlp = pipelines["pronouns"]
    expected = nlp(make_doc(nlp, SOURCE, TARGET))
    labels = list(nlp.get_pipe("pronoun_classifier").labels)
    for seed in range(3):
        random.Random(seed).shuffle(labels)
        doc = make_doc(nlp, SOURCE, TARGET)
        slots = zip(expected.spans["pronouns"], labels, strict=False)
        doc.spans["pronouns"] = [Span(doc, slot.start, slot.end, label) for slot, label in slots]
        assert annotations(nlp(doc)) == annotations(expected)


def test_analyze_pipes_finds_no_problem(nlp):
    assert not any(nlp.analyze_pipes()["problems"].values())


def test_registered_functions_resolve_by_their_entry_point_names():
    for entry in ENTRY_POINTS:
        if entry.group not in ("spacy_factories", "console_scripts"):
            registry = getattr(spacy.registry, entry.group.removeprefix("spacy_"))
            assert entry.load() is catalogue.REGISTRY[(*registry.namespace, entry.name)]


def test_a_fresh_process_finds_the_factories_and_imports_nothing_heavy():
    program = f"""
import sys
import spacy
before = set(sys.modules)
nlp = spacy.blank("xx")
assert all(map(nlp.has_factory, {FACTORIES}))
print(sorted({{"numba", "cupy", "torch", "transformers"}} & (set(sys.modules) - before)))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
