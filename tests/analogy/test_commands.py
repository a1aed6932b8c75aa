import json
import sys
import unicodedata

import pytest

WORDS = "été\nétés\nlac\nlacs\nmer\nmers\nciel\n"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def write(text, encoding="utf-8"):
        (tmp_path / "input.txt").write_bytes(text.encode(encoding))
        return tmp_path / "input.txt"

    return write


def counted(cli, *args):
    figures = json.loads(cli("analogy", "count", "--json", *args).out)
    assert figures.pop("seconds") >= 0
    return figures["strings"], figures["analogies"]


@pytest.mark.parametrize(
    "text",
    [
        WORDS,
        WORDS * 2,
        "".join(f'"{word}"\n' for word in WORDS.splitlines()),
        "\ufeff" + WORDS.replace("\n", "\r\n").rstrip(),
        WORDS.replace("\n", "\t\n \n"),
        WORDS.replace("étés", unicodedata.normalize("NFD", "étés")),
    ],
)
def test_count(cli, file, text):
    assert counted(cli, file(text)) == (7, 3)


def test_count_options(cli, file, cluster):
    assert counted(cli, file(WORDS, "utf-16"), "--encoding", "utf-16", "--threads", 2) == (7, 3)
    assert counted(cli, file(WORDS), "--scheduler", cluster.scheduler_address) == (7, 3)
    assert counted(cli, file(WORDS.replace("\n", "\t", 3)), "--split-tabs") == (7, 3)
    assert counted(cli, file(WORDS.replace("étés", "e\u0301tés")), "--raw") == (7, 1)
    assert counted(cli, file("a x\na  x\na y\nbb x\nbb y\n"), "--unit", "word") == (4, 1)


@pytest.mark.parametrize(
    ("typed", "message"),
    [("lac ", "such as 'lac '"), ('"lac"', "input.txt:3: quotes")],
)
def test_stray_characters_are_pointed_out(cli, file, typed, message):
    with pytest.warns(UserWarning, match=message):
        assert counted(cli, file(WORDS.replace("lac\n", f"{typed}\n"))) == (7, 1)


def test_apostrophes_may_be_mixed(cli, file):
    assert counted(cli, file("l’eau\nl'eau\nl'or\nd'eau\nd’or\n")) == (4, 1)
    assert cli("analogy", "solve", "l’eau", "l'or", "d'eau").out == "d'or\n"
    assert cli("analogy", "solve", "l’eau", "l’or", "d’eau").out == "d’or\n"


def test_list_and_clusters(cli, file, tmp_path):
    lines = sorted(cli("analogy", "list", file(WORDS)).out.splitlines())
    assert lines == ["lac\tlacs\tmer\tmers", "été\tétés\tlac\tlacs", "été\tétés\tmer\tmers"]
    cli("analogy", "clusters", file(WORDS), "--min-size", 3, "-o", tmp_path / "out.tsv")
    assert (tmp_path / "out.tsv").read_text("utf-8") == "été\tétés\tlac\tlacs\tmer\tmers\n"


def test_solve(cli, file):
    assert cli("analogy", "solve", "walk", "walked", "talk").out == "talked\n"
    unsolved = cli("analogy", "solve", "go", "went", "talk")
    assert (unsolved.code, unsolved.out) == (0, "\n")
    assert sorted(cli("analogy", "solve", "", "a", "b", "-n", 5).out.split()) == ["ab", "ba"]
    table = file("lac\tlacs\tmer\n\ngo\twent\tsee\na\tab\tc\tcb\n")
    assert cli("analogy", "solve", "--file", table).out == "mers\n\n\ncb\n"


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("count", "\n", "input.txt: no strings"),
        ("count", "a\n" + "b" * 2001, "input.txt:2: a string has 2,001 characters"),
        ("list", "a\nword\t12\n", "input.txt:2: tabs"),
        ("solve --file", "a\tb\tc\na,b,c\n", "input.txt:2: expected A, B and C, separated by tabs"),
        ("solve a b", "", None),
        ("count --gpu-id 0 --scheduler unused", "a", "not both"),
    ],
)
def test_bad_input(cli, file, command, text, message):
    result = cli("analogy", *command.split(), *([file(text)] if message else []))
    assert result.code == 2
    assert (message or "three strings") in result.err


def test_the_input_is_not_overwritten(cli, file):
    path = file(WORDS)
    assert cli("analogy", "list", path, "-o", path).code == 2
    assert path.read_text("utf-8") == WORDS


def test_a_gpu_without_cupy(cli, file, monkeypatch):
    monkeypatch.setitem(sys.modules, "cupy", None)
    result = cli("analogy", "count", file(WORDS), "--gpu-id", 0)
    assert result.code == 2
    assert "a GPU needs CuPy" in result.err
