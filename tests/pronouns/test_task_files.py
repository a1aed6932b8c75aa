import csv
import gzip
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun import InputError
from spacy_pronoun.formats.task import TaskLine, is_task_file, read_task

GOLD = (
    "1\til ce\til c'\tit is , it is\tREPLACE_0 est , REPLACE_3 est\t0-0 1-1 3-3\n"
    "0\t\t\tyes\toui\t0-0\n"
    "1\tça\tça\tit works\tREPLACE_0 marche\t0-0 1-1\n"
)


def write(path, text):
    path.write_text(text, "utf-8")
    return path


def five_fields(text):
    return "".join(line.partition("\t")[2] for line in text.splitlines(keepends=True))


def test_documents_come_from_the_sixth_field_or_from_ids(tmp_path):
    six = list(read_task(write(tmp_path / "six.csv", GOLD)))
    (tmp_path / "five.csv.gz").write_bytes(gzip.compress(five_fields(GOLD).encode()))
    assert six == list(read_task(tmp_path / "five.csv.gz", write(tmp_path / "ids", "7\n7\n9\n")))
    assert [len(document) for document in six] == [2, 1]
    assert six[0][0].placeholders == [(0, 0), (3, 3)]


def test_decomposed_classes_and_empty_rows_change_nothing(tmp_path):
    saved = GOLD.replace("1\tça", "1\tc\u0327a") + "\t" * 5 + "\n\n"
    clean = list(read_task(write(tmp_path / "a.csv", GOLD)))
    assert list(read_task(write(tmp_path / "b.csv", saved))) == clean


@pytest.mark.parametrize("text", [GOLD, five_fields(GOLD)])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_file_that_a_spreadsheet_saved(tmp_path, text, quoting):
    text = text.replace("yes", '" yes "')
    rows = [[*line.split("\t"), ""] for line in text.splitlines()]
    csv.writer(saved := io.StringIO(), "excel-tab", quoting=quoting).writerows(rows)
    path = write(tmp_path / "saved.csv", saved.getvalue())
    assert is_task_file(path)
    assert list(read_task(path)) == list(read_task(write(tmp_path / "clean.csv", text)))


def test_a_task_file_is_known_after_blank_lines(tmp_path):
    assert is_task_file(write(tmp_path / "a.csv", " \n\n" + GOLD))


words = st.lists(st.text("abç'|\u00a0", min_size=1), min_size=1, max_size=5)


@given(words, words, st.data())
def test_a_line_is_read_as_it_was_written(tmp_path_factory, source, target, data):
    link = st.tuples(st.integers(0, len(source) - 1), st.integers(0, len(target)))
    line = TaskLine(["il"], ["Il"], source, [*target, "REPLACE_0"], data.draw(st.lists(link)), 1)
    path = write(tmp_path_factory.mktemp("task") / "a.csv", f"{line}\r\n")
    assert list(read_task(path)) == [[line]]


@given(st.text("01-\t \nREPLACE_il²", max_size=40))
def test_any_text_is_read_or_refused(tmp_path_factory, text):
    path = write(tmp_path_factory.mktemp("task") / "a.csv", text)
    try:
        assert all(read_task(path))
    except InputError as error:
        assert str(path) in str(error)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tyes", "", ":2: expected 6 tab-separated fields, found 5"),
        ("3-3", "3-9", ":1: link 3-9 is out of range"),
        ("3-3", "3:3", ":1: '3:3' is not a link"),
        ("il ce", "il", ":1: 1 classes for 2 placeholders"),
        ("REPLACE_3", "REPLACE_8", ":1: REPLACE_8 is out of range"),
        ("1\tça", "1\tlui", ":3: 'lui' is none of"),
    ],
)
def test_a_bad_file_gets_one_line_and_no_output(cli, tmp_path, old, new, message):
    path = write(tmp_path / "bad.csv", GOLD.replace(old, new))
    result = cli("convert", path, "-o", tmp_path / "out.csv")
    assert (result.code, result.err.count("\n")) == (2, 1)
    assert f"{path}{message}" in result.err
    assert list(tmp_path.iterdir()) == [path]


def test_scores_of_a_known_case(cli, tmp_path):
    gold = write(tmp_path / "gold.csv", GOLD)
    predicted = write(tmp_path / "predicted.csv", five_fields(GOLD).replace("ça\tça", "cela\tça"))
    scores = json.loads(cli("score", gold, predicted, "--json", "--against", gold).out)
    assert (scores["fine"]["macro_f"], scores["fine"]["accuracy"]) == (22.22, 66.67)
    assert (scores["coarse"]["macro_f"], scores["coarse"]["accuracy"]) == (42.86, 100)
    assert scores["bootstrap"]["gain"] == -11.11
    assert scores["bootstrap"]["p"] == 1
    assert "slots:3|documents:2" in cli("score", gold, predicted).out


@pytest.mark.parametrize(
    ("line", "recall"),
    [
        ("cela\tça|PRON\tit works\tREPLACE_0 marcher|VER\t0-0\n", 12.5),
        ("es\tes|PRON\tit works\tREPLACE_0 gehen|VERB\t0-0\n", 20),
        ("it\tit|PRON\til marche\tREPLACE_0 work|VERB\t0-0\n", 12.5),
        ("it\tit|PRON\tes geht\tREPLACE_0 work|VERB\t0-0\n", 11.11),
    ],
)
def test_the_later_tasks_have_their_own_classes(cli, tmp_path, line, recall):
    gold = write(tmp_path / "gold.csv", line)
    assert json.loads(cli("score", gold, gold, "--json").out)["fine"]["macro_r"] == recall


def test_predictions_of_another_length_are_refused(cli, tmp_path):
    short = write(tmp_path / "short.csv", GOLD.splitlines()[0])
    result = cli("score", write(tmp_path / "gold.csv", GOLD), short)
    assert result.code == 2
    assert "1 lines, but the gold file has 3" in result.err


@pytest.mark.parametrize("run", ["whatelles.test", "whatelles.dev", "baseline.dev"])
def test_scores_equal_the_official_ones(cli, data, run):
    folder = data / "discomt2015"
    official = json.loads((folder / "predictions/official-scores.json").read_text("utf-8"))[run]
    gold = folder / run.partition(".")[2] / "data.csv"
    ours = json.loads(cli("score", gold, folder / f"predictions/{run}.csv", "--json").out)
    for scale, expected in official.items():
        assert {name: ours[scale][name] for name in expected} == expected


TWO_CLAUSES = "il elle\t\tit fell as it shook\tREPLACE_0 tomba car REPLACE_3 trembla\t0-0 3-3\n"


@pytest.mark.parametrize(
    "line",
    [
        "elle il\t\tit fell as it shook\tcomme REPLACE_3 trembla REPLACE_0 tomba\t\n",
        "elle il\t\tit fell as it shook\tcomme REPLACE trembla REPLACE tomba\t0-3 3-1\n",
        "il elle\t\tit fell as it shook\tREPLACE tomba car REPLACE trembla\t\n",
    ],
)
def test_classes_are_paired_by_their_source_pronoun(cli, tmp_path, line):
    files = write(tmp_path / "gold.csv", TWO_CLAUSES), write(tmp_path / "other.csv", line)
    for gold, predicted in files, files[::-1]:
        assert json.loads(cli("score", gold, predicted, "--json").out)["fine"]["accuracy"] == 100


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("REPLACE_0 tomba car REPLACE_4 trembla", "at 0, 4, but the gold line's are at 0, 3"),
        ("comme REPLACE trembla REPLACE tomba", "which source pronoun each class is for"),
    ],
)
def test_classes_that_cannot_be_paired_are_refused(cli, tmp_path, target, message):
    other = write(tmp_path / "other.csv", f"il elle\t\tit fell as it shook\t{target}\t\n")
    result = cli("score", write(tmp_path / "gold.csv", TWO_CLAUSES), other)
    assert result.code == 2
    assert "other.csv:1: " in result.err
    assert message in result.err
