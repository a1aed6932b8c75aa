import pytest


@pytest.mark.parametrize("suffix", [".spacy", ".csv"])
def test_convert_writes_the_same_file_on_a_cluster(cli, cluster, root, tmp_path, suffix):
    text = (root / "assets/parallel/en-fr/sample.jsonl").read_text("utf-8")
    (tmp_path / "a.jsonl").write_text(text * 60, "utf-8")  # several jobs
    here, there = tmp_path / f"here{suffix}", tmp_path / f"there{suffix}"
    assert cli("convert", tmp_path / "a.jsonl", "-o", here).code == 0
    scheduler = "--scheduler", cluster.scheduler_address
    assert cli("convert", tmp_path / "a.jsonl", "-o", there, *scheduler).code == 0
    assert there.read_bytes() == here.read_bytes() != b""


def test_bad_input_that_a_worker_finds_is_one_line(cli, cluster, tmp_path):
    paths = [tmp_path / name for name in ("a.en", "a.fr", "links")]
    for path, text in zip(paths, ["it fits\n", "elle va\n", "0-2\n"], strict=True):
        path.write_text(text, "utf-8")
    options = "--links", paths[2], "--scheduler", cluster.scheduler_address
    result = cli("convert", *paths[:2], "-o", tmp_path / "a.spacy", *options)
    assert result.code == 2
    assert "links:1: link 0-2 is out of range" in result.err
    assert not (tmp_path / "a.spacy").exists()
