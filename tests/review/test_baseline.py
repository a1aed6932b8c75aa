import json
from dataclasses import replace

import pytest


@pytest.fixture(params=[1, 2])
def baseline(request, root):
    """The option that dismisses the finding of `key`, in each version of the format."""
    return "--baseline", root / f"tests/fixtures/findings-{request.param}.jsonl"


def test_it_stays_dismissed_when_lines_move_and_other_words_change(cli, found, pair, baseline):
    paths = pair(
        "I found the key.\nIt is open.\n\nI found the key.\nIt is broken.\n",
        "J'ai trouvé la clé.\nIl est ouvert.\n\nJ’ai retrouvé la clé.\nIl est brisé.\n",
    )
    assert [finding["segment"] for finding in found(*paths, *baseline)] == [2]
    assert "1 finding, 1 dismissed" in cli("check", *paths, *baseline).out


@pytest.mark.parametrize(
    "change",
    [
        lambda f: replace(f, antecedent=replace(f.antecedent, text="J'", start=0, end=2)),
        lambda f: replace(f, source_pronoun=None),
        lambda f: replace(f, kind="number", suggestion="Elles"),
    ],
)
def test_it_stays_dismissed_when_a_model_explains_it_otherwise(cli, key, rejudge, baseline, change):
    rejudge(lambda file: list(map(change, file.findings)))
    assert "0 findings, 1 dismissed" in cli("check", *key, *baseline).out


def test_the_same_sentence_about_another_thing_is_not_dismissed(found, pair, baseline):
    paths = pair("I found the lamp.\nIt is broken.\n", "J'ai trouvé la lampe.\nIl est cassé.\n")
    assert len(found(*paths, *baseline)) == 1


def test_a_baseline_may_be_cut_down_to_its_ids(found, key, baseline, tmp_path):
    record = json.loads(baseline[1].read_text())
    (tmp_path / "ids").write_text(json.dumps({name: record[name] for name in ("id", "version")}))
    assert found(*key, "--baseline", tmp_path / "ids") == []


def test_it_stays_dismissed_when_its_unit_is_read_otherwise(found, pair, texts, tmp_path):
    [record] = found(*pair(texts.source, texts.wrong))
    record["target"] = texts.wrong.replace("cassé", "{b>cassé<b}")
    (tmp_path / "old").write_text(json.dumps(record))
    paths = pair(texts.source.replace(". ", ".\n"), texts.wrong.replace(". ", ".\n"))
    assert len(found(*paths)) == 1
    assert found(*paths, "--baseline", tmp_path / "old") == []


def test_a_dismissed_finding_is_not_repaired(fixed, key, baseline):
    assert fixed(*key, *baseline) == key[1].read_bytes()


def test_findings_of_each_version_can_be_applied(fixed, key, baseline):
    assert fixed(*key, "--apply", baseline[1]).decode().endswith("Elle est cassée.\n")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"version": 99, "id": "a"}', ":1: findings format 99"),
        ('{"version": 1, "id": "a', ":1: not a JSON object"),
        ('{"found": "Il"}', ":1: not a finding"),
    ],
)
def test_bad_baselines(cli, key, tmp_path, content, message):
    (tmp_path / "baseline").write_text(content)
    result = cli("check", *key, "--baseline", tmp_path / "baseline")
    assert result.code == 2
    assert message in result.err
