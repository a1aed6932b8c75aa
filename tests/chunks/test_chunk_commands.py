import re
import sys
from types import SimpleNamespace

import pytest

from spacy_pronoun.chunks import read_table


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "corpus.txt"
    path.write_text("The keys of the house fell.\n\nA door\tclosed. We left.\n", "utf-8")
    return path


@pytest.mark.parametrize(
    ("options", "out"),
    [
        ([], "The keys of\tthe house fell.\n\nA door closed.\tWe left.\n"),
        (["--lang", "EN-gb"], "The keys of\tthe house fell.\n\nA door closed.\tWe left.\n"),
        (["--tokenized"], "The keys of\tthe house fell.\n\nA door closed.\tWe left.\n"),
        (["--strategy", "phrases"], "The keys\tof\tthe house"),
    ],
)
def test_chunk(cli, corpus, options, out):
    result = cli("chunk", corpus, *options)
    assert result.code == 0
    assert result.out.startswith(out)


@pytest.mark.filterwarnings("ignore:the corpus has only")
def test_learn_and_use_a_table(cli, corpus, tmp_path):
    table, output = tmp_path / "cs.tsv", tmp_path / "chunks.txt"
    assert cli("markers", corpus, "-o", table, "--lang", "cs", "-n", 2).code == 0
    assert [marker.word for marker in read_table(table).markers] == [".", "the"]
    assert read_table(table).lang == "cs"
    assert cli("chunk", corpus, "--markers", table, "-o", output).code == 0
    assert output.read_text().startswith("The keys of the\thouse fell.\n\n")
    assert cli("chunk", corpus, "--markers", table, "--strategy", "phrases").out.count("\n") == 3


@pytest.mark.filterwarnings("ignore:the corpus has only")
def test_a_language_that_spacy_lacks(cli, corpus, tmp_path):
    with pytest.warns(UserWarning, match="no tokeniser for 'qqq'"):
        assert cli("markers", corpus, "-o", tmp_path / "t.tsv", "--lang", "qqq", "-n", 2).code == 0


def test_chinese_is_cut_at_words_or_refused(cli, tmp_path, monkeypatch):
    text, table = tmp_path / "zh.txt", tmp_path / "zh.tsv"
    text.write_text("我们在花园里找到了朋友的钥匙。\n", "utf-8")
    table.write_text("word\tside\n了\tright\n我\tright\n", "utf-8")
    command = "chunk", text, "--markers", table
    assert "not split into words" in cli(*command).err
    monkeypatch.setitem(sys.modules, "jieba", None)
    assert "pip install jieba" in cli(*command, "--lang", "zh").err
    cut = re.compile("我们|花园|找到|朋友|钥匙|.").findall
    monkeypatch.setitem(sys.modules, "jieba", SimpleNamespace(cut=lambda text, **_: cut(text)))
    assert cli(*command, "--lang", "zh").out == "我们在花园里找到了\t朋友的钥匙。\n"


def test_refusals(cli, corpus, tmp_path):
    empty, table = tmp_path / "empty.txt", tmp_path / "t.tsv"
    empty.write_text("\n \n")
    for args, message in [
        (["markers", empty, "-o", table], "empty.txt: the corpus is empty"),
        (["markers", corpus, "-o", table], "the corpus is too small: it has 14 words"),
        (["markers", corpus, "-o", corpus], "would be lost"),
        (["chunk", empty, "--tokenized"], "empty.txt: the corpus is empty"),
        (["chunk", corpus, "--lang", "cs"], "spacy-pronoun markers CORPUS --lang cs"),
        (["chunk", corpus, "--lang", "finnish"], "a code such as fi"),
        (["chunk", corpus, "--markers", corpus], "corpus.txt:1: a marker table has"),
    ]:
        result = cli(*args)
        assert result.code == 2
        assert message in result.err
    assert not table.exists()
