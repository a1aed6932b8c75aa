import pytest

from spacy_pronoun.bundled import BUNDLED


@pytest.fixture
def texts(tmp_path):
    (tmp_path / "a.txt").write_text("I have a hat.\nIt is old, but I like it.\n", "utf-8")
    (tmp_path / "b.txt").write_text("Ich habe einen Hut.\nEr ist alt, aber ich mag ihn.\n", "utf-8")
    return tmp_path / "a.txt", tmp_path / "b.txt"


def test_convert_needs_only_the_pair(cli, texts, tmp_path):
    assert cli("convert", *texts, "--pair", "en-de", "-o", tmp_path / "a.csv").code == 0
    assert (tmp_path / "a.csv").read_text("utf-8").splitlines()[1].split("\t")[1].startswith("er")
    assert cli("convert", *texts, "--pair", "en-de", "-o", tmp_path / "a.spacy").code == 0


def test_align_takes_the_aligner_of_the_target_language(cli, texts):
    links = cli("align", *texts, "--target-lang", "de").out.splitlines()[1].split()
    assert {"0-0", "7-7"} <= set(links)


def test_the_pipeline_is_small():
    files = [path for path in (BUNDLED / "en-de").rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files if "checker" not in path.parent.name) < 7e6
