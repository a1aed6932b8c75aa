"""The command in a process of its own: past its limits, on a full disk, and interrupted."""

import gzip
import signal
import subprocess
import sys
import time

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")

COMMAND = sys.executable, "-B", "-m", "spacy_pronoun"
SMALL = {"AS": 1 << 30, "CPU": 20}


def run(*args, **caps):
    import resource

    def set_caps():
        for name, cap in caps.items():
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (cap, cap))

    command = [*COMMAND, *map(str, args)]
    return subprocess.run(command, preexec_fn=set_caps, capture_output=True, text=True)


@pytest.fixture(autouse=True)
def one_thread(monkeypatch):
    """Each of OpenBLAS's threads reserves memory, which would count against the cap."""
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")


@pytest.mark.parametrize(
    ("command", "name", "head", "body", "message"),
    [
        ("check", "a.tsv", "a\t", "b", "a line of more than 2,000,000"),
        ("check", "a.jsonl", '{"source": "', "a", "a line of more than 50,000,000"),
        ("check", "a.po", 'msgid ""\n', '"a line of text"\n', "an entry of more than"),
        ("check", "a.tmx", "<tmx><tu>", "a", "a unit of more than"),
        ("check", "a.tmx", "<tmx>", "<a>", "nested more than 200 deep"),
        ("check", "a.tsv", "", "a" * 100_001 + "\tb\n", "a segment of more than 100,000"),
        ("analogy count", "a.txt", "", "a" * 2001 + "\n", "the limit is 2,000"),
    ],
    ids=lambda value: value[:12],
)
def test_two_gigabytes_are_refused_in_one(tmp_path, command, name, head, body, message):
    megabyte = gzip.compress((body * (1_000_000 // len(body) + 1)).encode())
    path = tmp_path / f"{name}.gz"
    path.write_bytes(gzip.compress(head.encode()) + megabyte * 2000)
    result = run(*command.split(), path, **SMALL)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert message in result.stderr


def test_a_long_run_of_marks_is_tokenised_in_linear_time(tmp_path):
    (tmp_path / "a.txt").write_text("(" * 50_000 + " of the house")
    result = run("chunk", tmp_path / "a.txt", AS=1 << 34, CPU=60)
    assert "".join(result.stdout.split()) == "(" * 50_000 + "ofthehouse"


def test_a_full_disk_leaves_the_old_output(tmp_path):
    text, output = tmp_path / "in.txt", tmp_path / "out.txt"
    text.write_text("the keys of the house\n" * 5000)
    output.write_text("old")
    result = run("chunk", text, "--tokenized", "-o", output, FSIZE=10_000)
    assert (result.returncode, result.stderr) == (2, f"error: {output}: File too large\n")
    assert output.read_text() == "old"
    assert sorted(tmp_path.iterdir()) == [text, output]


def test_a_full_disk_leaves_a_file_that_is_fixed_in_place(cli, root, tmp_path):
    text = (root / "assets/sample.po").read_bytes() + b"# A comment.\n" * 2000
    (path := tmp_path / "a.po").write_bytes(text)
    cli("check", path, "--format", "jsonl", "-o", findings := tmp_path / "findings")
    assert run("fix", path, "--apply", findings, "-o", path, FSIZE=10_000).returncode == 2
    assert path.read_bytes() == text
    assert sorted(tmp_path.iterdir()) == [path, findings]


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interrupt_leaves_nothing(tmp_path, name):
    command = [*COMMAND, "chunk", "/dev/stdin", "--tokenized", "-o", tmp_path / "out.txt"]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(b"the keys of the house\n" * 5000)
        process.stdin.flush()
        while process.poll() is None and not any(p.stat().st_size for p in tmp_path.glob("*/*")):
            time.sleep(0.01)
        process.send_signal(number := signal.Signals[name])
        assert process.wait(30) == 128 + number
        assert b"Traceback" not in process.stderr.read()
    assert list(tmp_path.iterdir()) == []
