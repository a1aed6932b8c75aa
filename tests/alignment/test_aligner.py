import io
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun import InputError
from spacy_pronoun.alignment import Aligner, text, train

CROSSED = [[0, 0], [1, 2], [2, 1]]
RED_DOOR = ["a", "red", "door"], ["une", "porte", "rouge"]


def links(aligner, source, target):
    source, target = source.split(), target.split()
    return {(source[i], target[j]) for i, j in aligner.align([(source, target)])[0]}


def test_training_learns_reordering_and_generalises(phrases):
    aligner = train(pair for pair in phrases if pair != RED_DOOR)
    assert aligner.align([RED_DOOR])[0].tolist() == CROSSED


def test_threads_do_not_change_the_model_or_the_links(phrases, monkeypatch):
    monkeypatch.setattr(text, "JOB_CELLS", 50)
    one, three = train(phrases, threads=1), train(phrases, threads=3)
    assert one.to_bytes() == three.to_bytes()
    assert np.array_equal(one.align_joined(phrases)[0], one.align_joined(phrases, threads=3)[0])


def test_unseen_words_link_by_spelling_and_by_position(shipped):
    found = links(shipped, "Qwixl and zephyroids and 7,351", "7351 et zéphyroïdes et Qwixl")
    assert {("Qwixl", "Qwixl"), ("zephyroids", "zéphyroïdes"), ("7,351", "7351")} <= found
    assert ("xqzt", "wvkp") in links(shipped, "the xqzt is here", "le wvkp est ici")


@pytest.mark.parametrize(
    ("source", "target", "link"),
    [
        ("I know that it is broken .", "Je sais qu' elle est cassée .", ("it", "elle")),
        ("It 's late .", "C’ est tard .", ("It", "C’")),
        ("They don 't work .", "Ça ne marche pas .", ("They", "Ça")),
        ("Is it ready ?", "Est -il prêt ?", ("it", "-il")),
    ],
)
def test_pronouns_are_linked(shipped, source, target, link):
    assert link in links(shipped, source, target)


@pytest.mark.parametrize("repeats", [140, 4000])
def test_long_segments(shipped, repeats):
    source = [w for n in range(repeats) for w in ("door", f"k{n}", "is", "open", ".")]
    target = [w for n in range(repeats) for w in ("porte", f"k{n}", "est", "ouverte", ".")]
    (found,) = shipped.align([([*source, "it"], [*target, "elle"])])
    assert found.tolist() == [[i, i] for i in range(len(source) + 1)]


sides = st.lists(st.sampled_from(["it", "il", "the", "", " ", "-"]) | st.text(), max_size=20)


@given(st.lists(st.tuples(sides, sides), max_size=4))
def test_links_are_in_range_and_do_not_depend_on_the_batch(shipped, pairs):
    for pair, found in zip(pairs, shipped.align(pairs), strict=True):
        assert found.tolist() == sorted(shipped.align([pair])[0].tolist())
        assert ((found >= 0) & (found < [len(pair[0]), len(pair[1])])).all()


@given(st.lists(st.tuples(st.integers(0, 9000), st.integers(0, 9000)), max_size=4))
def test_windows_are_small_and_own_each_source_word_once(lengths):
    windows = text.cut_windows(np.cumsum([(0, 0), *lengths], axis=0))
    assert (windows[:, [1, 3]] - windows[:, [0, 2]] <= text.WINDOW + 1).all()
    assert (windows[1:, 4] >= windows[:-1, 5]).all()
    if all(min(pair) > 20 for pair in lengths):
        assert (windows[:, 5] - windows[:, 4]).sum() == sum(source for source, _ in lengths)


def test_round_trips_and_pruning(phrases, tmp_path):
    aligner = train([*phrases, (["odd"], ["bizarre"])], languages=("en", "fr"))
    aligner.pruned(2).save(tmp_path / "model")
    pruned = Aligner.load(tmp_path / "model")
    assert "odd" in aligner.counts.words
    assert "odd" not in pruned.counts.words
    for copy in pruned, Aligner.from_bytes(aligner.to_bytes()), pickle.loads(pickle.dumps(aligner)):
        assert copy.languages == ("en", "fr")
        assert copy.align([RED_DOOR])[0].tolist() == CROSSED


def test_version_1_opens(root):
    assert Aligner.load(root / "tests/fixtures/aligner-v1").align([RED_DOOR])[0].tolist() == CROSSED


def test_bad_files_are_refused_by_name(phrases, tmp_path):
    counts = train(phrases).counts
    newer = io.BytesIO()
    np.savez(newer, aligner_version=99)
    for data, message in [
        (b"", "not a saved aligner"),
        (counts.to_bytes()[:-40], "truncated"),
        (replace(counts, stem_of=counts.stem_of + 99).to_bytes(), "not a saved aligner"),
        (newer.getvalue(), "format 99"),
    ]:
        (tmp_path / "bad").write_bytes(data)
        with pytest.raises(InputError, match=f"bad: .*{message}"):
            Aligner.load(tmp_path / "bad")


def test_bad_arguments(shipped):
    with pytest.raises(InputError, match="both sides"):
        train([(["alone"], [])])
    with pytest.raises(TypeError, match="list of words"):
        shipped.align([("a door", "une porte")])
    with pytest.raises(InputError, match="threshold"):
        shipped.align([RED_DOOR], threshold=0)
