import itertools
import json
import os
import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun import analogy
from spacy_pronoun.analogy import cpu, index
from spacy_pronoun.analogy.reading import read_strings
from spacy_pronoun.util.errors import InputError


def brute_force(strings, unit="char"):
    """Try every two pairs that have the same symbols, the earliest string first."""
    pairs = itertools.combinations_with_replacement(dict.fromkeys(strings), 2)
    groups = {}
    for a, d in pairs:
        symbols = a + d if unit == "char" else a.split() + d.split()
        groups.setdefault(tuple(sorted(symbols)), []).append((a, d))
    return sorted(
        (a, b, c, d)
        for group in groups.values()
        for (a, d), (b, c) in itertools.combinations(group, 2)
        if analogy.holds(a, b, c, d, unit)
    )


def check(strings, unit="char"):
    expected = brute_force(strings, unit)
    assert sorted(analogy.list(strings, unit, threads=1)) == expected
    assert analogy.count(strings, unit, threads=1) == len(expected)
    return expected


def sample(size, alphabet="abcdef", longest=5):
    rng = random.Random(size)
    return ["".join(rng.choices(alphabet, k=rng.randint(1, longest))) for _ in range(size)]


@given(st.lists(st.text("abc", max_size=4), max_size=18))
def test_anagrams_and_duplicates(strings):
    check(strings)


@given(st.lists(st.lists(st.sampled_from(["a", "b", "ab"]), max_size=4), max_size=14))
def test_words(sentences):
    check([" ".join(words) for words in sentences], "word")


@given(st.lists(st.text(st.characters(), max_size=3), min_size=4, max_size=4), st.randoms())
def test_any_unicode(pieces, rng):
    check(["".join(rng.choices(pieces, k=3)) for _ in range(16)])


@pytest.mark.parametrize("alphabet", ["ab", "abcdefgh", [*map(chr, range(0x4E00, 0x9000))]])
@pytest.mark.parametrize("length", [21, 32, 43, 340])
def test_long_strings_and_large_alphabets(alphabet, length):
    rng = random.Random(length)
    pieces = ["".join(rng.choices(alphabet, k=length + k % 2)) for k in range(3)]
    assert check(["".join(three) for three in itertools.product(pieces, pieces[:2], pieces)])


def test_many_residues_and_full_buffers(monkeypatch):
    monkeypatch.setattr(cpu, "PAIRS", 4)
    assert len(check(sample(70))) > 100
    assert len(check(["a" * n for n in range(50)])) > 10_000


def test_a_hash_is_never_trusted(monkeypatch):
    monkeypatch.setattr(index, "hashes", lambda terms: np.diff(terms.starts).astype(np.uint64))
    assert check(sample(40))


def test_threads_and_a_cluster_give_the_same_list(cluster, monkeypatch):
    monkeypatch.setattr(cpu, "PAIRS", 64)
    strings = sample(500, "abcdefghij")
    expected = list(analogy.list(strings, threads=1))
    for where in {"threads": 3}, {"scheduler": cluster.scheduler_address}:
        assert list(analogy.list(strings, **where)) == expected
        assert analogy.count(strings, **where) == len(expected)


def test_a_count_survives_a_killed_worker(cluster, monkeypatch):
    monkeypatch.setattr(cpu, "PAIRS", 64)
    strings = sample(500, "abcdefghij")

    def kill_a_worker(results, total):
        yield next(results)
        assert total > 10
        os.kill(next(iter(cluster.workers.values())).pid, 9)
        yield from results

    cluster.wait_for_workers(2)
    found = analogy.count(strings, scheduler=cluster.scheduler_address, progress=kill_a_worker)
    assert found == analogy.count(strings)


@pytest.fixture
def interrupted(tmp_path, monkeypatch):
    """Strings whose count was stopped after five jobs."""

    def stop(results, total):
        yield from itertools.islice(results, 5)
        raise KeyboardInterrupt

    monkeypatch.setattr(cpu, "PAIRS", 64)
    strings = sample(500, "abcdefghij")
    with pytest.raises(KeyboardInterrupt):
        analogy.count(strings, checkpoints=tmp_path, progress=stop)
    return strings


def test_an_interrupted_count_resumes(interrupted, tmp_path):
    def note(results, total):
        jobs.append(total)
        return results

    jobs = []
    assert analogy.count(interrupted[:99], checkpoints=tmp_path) == analogy.count(interrupted[:99])
    with pytest.warns(UserWarning, match="resuming at 31%"):
        resumed = analogy.count(interrupted, checkpoints=tmp_path, progress=note)
    assert resumed == analogy.count(interrupted, progress=note)
    assert jobs == [11, 16]
    assert not list(tmp_path.iterdir())


def test_a_checkpoint_of_version_1_opens(interrupted, tmp_path, root):
    [path] = tmp_path.iterdir()
    path.write_bytes((root / "tests/fixtures/count-checkpoint.json").read_bytes())
    with pytest.warns(UserWarning, match="resuming"):
        assert analogy.count(interrupted, checkpoints=tmp_path) == analogy.count(interrupted)


@pytest.mark.parametrize(
    ("text", "message"),
    [('{"version": 1, "resi', "damaged"), ("[]", "damaged"), ('{"version": 2}', "version 2")],
)
def test_a_bad_checkpoint_is_refused_by_name(interrupted, tmp_path, text, message):
    [path] = tmp_path.iterdir()
    path.write_text(text)
    with pytest.raises(InputError, match=f"{path.name}: .*{message}"):
        analogy.count(interrupted, checkpoints=tmp_path)


@given(st.lists(st.text("abc", max_size=4), max_size=14))
def test_clusters_hold_and_leave_out_no_pair_that_would_fit(strings):
    found = list(analogy.clusters(strings, threads=1))
    assert [len(cluster) for cluster in found] == sorted(map(len, found), reverse=True)
    taken = [frozenset(pair) for cluster in found for pair in cluster]
    assert len(set(taken)) == len(taken)
    pairs = itertools.permutations(set(strings), 2)
    # A pair of anagrams is tried in one direction only.
    left_out = [(a, b) for a, b in pairs if {a, b} not in taken and sorted(a) != sorted(b)]
    for cluster in found:
        assert all(analogy.holds(*a, *b) for a, b in itertools.permutations(cluster, 2))
        assert not any(all(analogy.holds(*a, *b) for b in cluster) for a in left_out)
    assert not any(analogy.holds(*a, *b) for a, b in itertools.combinations(left_out, 2))


def test_an_alternation_has_one_cluster_despite_pairs_that_fit_a_part_of_it():
    stems = ["bad", "cod", "fig", "hum", "jet", "nap", "son", "tin"]
    words = [*stems, *(stem + "n" for stem in stems), "wet", "went", "bak", "bank"]
    with_n = [c for c in analogy.clusters(words) if len(c[0][1]) - len(c[0][0]) == 1]
    assert {(stem, stem + "n") for stem in stems} <= set(with_n[0])
    assert not any(b == a + "n" for cluster in with_n[1:] for a, b in cluster)


def test_clusters_do_not_depend_on_how_the_graph_is_cut(monkeypatch):
    whole = sorted(analogy.clusters(sample(80), min_size=3))
    monkeypatch.setattr("spacy_pronoun.analogy.clustering._PART", 20)
    assert sorted(analogy.clusters(sample(80), min_size=3)) == whole
    assert min(map(len, whole)) == 3


def test_the_gpu_kernels_agree_with_the_cpu_under_the_simulator(root):
    cases = [[], sample(26, "abc", 4), [p + "x" * 66 + s for p in ("a", "bc") for s in "def"]]
    result = subprocess.run(
        [sys.executable, root / "tests/analogy/simulate_gpu.py", json.dumps(cases)],
        env=os.environ | {"NUMBA_ENABLE_CUDASIM": "1"},
        stdout=subprocess.PIPE,
        check=True,
    )
    for strings, (number, listed) in zip(cases, json.loads(result.stdout), strict=True):
        assert sorted(map(tuple, listed)) == brute_force(strings)
        assert number == analogy.count(strings)


@pytest.mark.parametrize(("name", "expected"), [("fi", 6_201), ("en", 199_351), ("es", 361_190)])
def test_real_chunks(data, name, expected):
    strings = read_strings(data / f"analogy/chunks/{name}.2500.txt.gz", "char")
    assert analogy.count(strings) == expected
