"""Code 1 means findings, and nothing else."""

import os
import signal
import subprocess
import sys

import pytest

from spacy_pronoun.review import checking

COMMAND = [sys.executable, "-m", "spacy_pronoun", "check", "--trust-pairing"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and named pipes")


@pytest.mark.parametrize("error", [ZeroDivisionError(), EOFError(), SystemExit(1), SystemExit("x")])
def test_a_crash(cli, key, monkeypatch, error):
    def crash(*_):
        raise error

    monkeypatch.setattr(checking, "check_batch", crash)
    result = cli("check", *key)
    assert result.code == 70
    assert "Traceback" in result.err


@posix
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe(pair, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [*COMMAND, *pair("Open", "Ouvrir")],
        stdout=writer,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@posix
def test_a_hangup_leaves_nothing_behind(tmp_path):
    table = tmp_path / "table.tsv"
    os.mkfifo(table)
    with (
        subprocess.Popen(
            [*COMMAND, table, "-o", tmp_path / "report"],
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
        ) as process,
        table.open("w"),
    ):
        process.send_signal(signal.SIGHUP)
        assert process.wait() == 128 + signal.SIGHUP
    assert list(tmp_path.iterdir()) == [table]
