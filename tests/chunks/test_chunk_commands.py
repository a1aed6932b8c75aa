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


def test_learn_and_use_a_table(cli, corpus, tmp_path):
    table, output = tmp_path / "cs.tsv", tmp_path / "chunks.txt"
    assert cli("markers", corpus, "-o", table, "--lang", "cs", "-n", 2).code == 0
    assert [marker.word for marker in read_table(table).markers] == [".", "the"]
    assert read_table(table).lang == "cs"
    assert cli("chunk", corpus, "--markers", table, "-o", output).code == 0
    assert output.read_text().startswith("The keys of the\thouse fell.\n\n")
    assert cli("chunk", corpus, "--markers", table, "--strategy", "phrases").out.count("\n") == 3


def test_a_language_that_spacy_lacks(cli, corpus, tmp_path):
    with pytest.warns(UserWarning, match="no tokeniser for 'qqq'"):
        assert cli("markers", corpus, "-o", tmp_path / "t.tsv", "--lang", "qqq").code == 0


def test_refusals(cli, corpus, tmp_path):
    empty, table = tmp_path / "empty.txt", tmp_path / "t.tsv"
    empty.write_text("\n \n")
    for args, message in [
        (["markers", empty, "-o", table], "empty.txt: the corpus is empty"),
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
