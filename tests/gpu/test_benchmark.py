"""The CPU half of benchmarks/gpu.py."""

import importlib
import sys

import pytest

from spacy_pronoun import InputError
from spacy_pronoun.util.devices import use_gpu


@pytest.fixture
def benchmark(root, monkeypatch):
    monkeypatch.syspath_prepend(root / "benchmarks")
    return importlib.import_module("gpu")


def test_it_compares_and_times_everything(benchmark, capsys):
    assert benchmark.main(["--gpu-id", "-1", "--quick"]) == 0
    out = capsys.readouterr().out
    same = [line.split()[1] for line in out.splitlines() if line.startswith("same")]
    assert set(same) == {"predicting", "checking", "training", "counting", "listing"}
    assert "slots a second" in out
    assert "Counting among 2,000 made-up chunks" in out


@pytest.mark.parametrize("found", [[0.5, 0.6], [0.5, float("nan")], [0.5]])
def test_other_results_are_reported(benchmark, capsys, found):
    assert not benchmark.report("work", [0.5, 0.5], found)
    assert capsys.readouterr().out.startswith("DIFFERENT")


def test_a_long_count_is_stopped(benchmark, capsys, monkeypatch):
    monkeypatch.setattr(benchmark, "LONGEST_COUNT", 0)
    benchmark.time_count("chunks", benchmark.made_up.chunks(500), -1)
    assert "projected from" in capsys.readouterr().out


def test_a_missing_gpu_gets_one_line(benchmark, capsys):
    with pytest.raises(SystemExit) as stop:
        benchmark.main(["--gpu-id", "99"])
    assert (stop.value.code, capsys.readouterr().err.count("\n")) == (2, 1)


def test_a_cupy_that_does_not_load_says_why(monkeypatch, tmp_path):
    (tmp_path / "cupy.py").write_text("raise ImportError('libcublas.so.13 is missing')")
    monkeypatch.syspath_prepend(tmp_path)
    for name in "cupy", "cupy.cublas":
        monkeypatch.delitem(sys.modules, name, raising=False)
    with pytest.raises(InputError, match=r"installed but does not load \(libcublas"):
        use_gpu(99)
