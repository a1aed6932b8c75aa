import re

import pytest
from lxml import html

from spacy_pronoun.review import checking


def test_text_report(cli, key):
    result = cli("check", *key)
    finding, summary = result.out.splitlines()
    assert re.sub(r"[01]\.\d\d", "P", finding) == (
        f'{key[1]}:2  Il -> Elle  P  "it" is "la clé" (feminine, line 1); also cassé -> cassée'
    )
    assert summary == "1 of 1 pronoun checked, 1 finding"
    assert result.code == 1


def test_jsonl_report(found, key):
    [finding] = found(*key)
    expected = {"segment": 2, "found": "Il", "suggestion": "Elle", "antecedent": "la clé"}
    assert finding.items() >= expected.items()
    assert 0.5 < finding["confidence"] <= 1


def test_min_confidence(found, key):
    assert found(*key, "--min-confidence", 1) == []
    assert len(found(*key)) == 1


def test_the_page_marks_both_languages_and_keeps_markup_as_text(cli, pair):
    attack = "<script>alert(1)</script><img src=x>"
    paths = pair(
        f"I found the key.\nIt is broken. {attack}\n",
        f"J'ai trouvé la clé.\nIl est cassé. {attack}\n",
    )
    page = html.fromstring(cli("check", *paths, "--format", "html").out)
    marks = [(mark.get("class"), mark.text) for mark in page.xpath("//td/mark")]
    assert [text.split()[-1] for role, text in marks if role == "antecedent"] == ["key", "clé"]
    assert [text for role, text in marks if role == "pronoun"] == ["It", "Il"]
    assert not page.xpath("//script | //*[@src] | //*[@href]")
    assert f"Elle est cassée. {attack}" in page.text_content()


def test_a_dismissed_finding_stays_dismissed_after_lines_move(cli, found, pair, key, tmp_path):
    baseline = tmp_path / "baseline.jsonl"
    cli("check", *key, "--format", "jsonl", "-o", baseline)
    paths = pair(
        "I found the key.\nIt is open.\n\nI found the key.\nIt is broken.\n",
        "J'ai trouvé la clé.\nIl est ouvert.\n\nJ’ai trouvé la clé.\nIl est cassé.\n",
    )
    assert [finding["segment"] for finding in found(*paths, "--baseline", baseline)] == [2]
    assert "1 finding, 1 dismissed" in cli("check", *paths, "--baseline", baseline).out


def test_a_baseline_of_the_first_format_is_read(found, key, root):
    assert found(*key, "--baseline", root / "tests/fixtures/findings-1.jsonl") == []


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


def test_a_report_never_replaces_an_input(cli, key):
    assert cli("check", *key, "-o", key[1]).code == 2
    assert key[1].read_text().startswith("J'ai")


def test_the_model_must_be_for_the_language(cli, pair):
    result = cli("check", *pair("It is old.", "Es ist alt."), "--target-lang", "de")
    assert result.code == 2
    assert "checks en-fr, not en-de" in result.err


@pytest.fixture
def long_text(pair, monkeypatch):
    monkeypatch.setattr(checking, "_BATCH", 500)
    return pair(
        "I found the key.\nIt is broken.\n" * 60, "J'ai trouvé la clé.\nIl est cassé.\n" * 60
    )


def test_cutting_a_long_document_loses_and_repeats_nothing(cli, found, long_text):
    assert [finding["segment"] for finding in found(*long_text)] == list(range(2, 121, 2))
    assert "60 of 60 pronouns checked" in cli("check", *long_text).out


def test_processes_and_a_cluster_give_the_same(found, long_text, cluster):
    alone = found(*long_text)
    assert found(*long_text, "--n-process", 2) == alone
    assert found(*long_text, "--scheduler", cluster.scheduler_address) == alone
