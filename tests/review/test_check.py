import re

import pytest

from spacy_pronoun.review import checking


def test_text_report(cli, key):
    result = cli("check", *key)
    finding, summary = result.out.splitlines()
    assert re.sub(r"[01]\.\d\d", "P", finding) == (
        f'{key[1]}:2  Il -> Elle  P  "it" is "la clé" (feminine, line 1); also cassé -> cassée'
    )
    assert summary.startswith("1 of 1 pronoun checked, 1 finding; assumed ")
    assert result.code == 1


def test_jsonl_report(found, key):
    [finding] = found(*key)
    expected = {"segment": 2, "found": "Il", "suggestion": "Elle", "antecedent": "la clé"}
    assert finding.items() >= expected.items()
    assert 0.5 < finding["confidence"] <= 1


def test_min_confidence(found, key):
    assert found(*key, "--min-confidence", 1) == []
    assert len(found(*key)) == 1


def test_a_report_never_replaces_an_input(cli, key):
    assert cli("check", *key, "-o", key[1]).code == 2
    assert key[1].read_text().startswith("J'ai")


def test_the_model_must_be_for_the_language(cli, pair):
    paths = pair("It is old.", "Es ist alt.")
    result = cli("check", *paths, "--target-lang", "de", "--model", "en-fr")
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
