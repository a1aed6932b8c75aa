import json

import pytest

from spacy_pronoun.review import checking

FORMAL = "Your file number {} is saved.", "Votre fichier numéro {} est enregistré."
SLIP = "Your list is empty.", "Ta liste est vide."


def pairs(count=30):
    return [SLIP] + [tuple(side.format(n) for side in FORMAL) for n in range(count)]


def write_catalogue(path, entries):
    header = 'msgid ""\nmsgstr "Language: fr\\nContent-Type: text/plain; charset=UTF-8\\n"\n'
    body = (f'\nmsgid "{source}"\nmsgstr "{target}"\n' for source, target in entries)
    path.write_text(header + "".join(body), "utf-8")
    return path


@pytest.fixture
def catalogue(tmp_path):
    return write_catalogue(tmp_path / "fr.po", pairs())


def test_auto_reports_a_slip_and_says_what_it_assumed(cli, catalogue):
    result = cli("check", catalogue)
    finding, summary = result.out.splitlines()
    assert result.code == 1
    assert "Ta -> Votre" in finding
    assert finding.endswith("the file usually has the formal form of address")
    assert summary.endswith("formal address")


@pytest.mark.parametrize(
    ("options", "count"),
    [(["--address", "informal"], 30), (["--address", "off"], 0), (["--min-confidence", 0.99], 0)],
)
def test_options(cli, catalogue, options, count):
    assert len(cli("check", catalogue, "--format", "jsonl", *options).out.splitlines()) == count


def test_parts_and_processes_do_not_change_the_findings(cli, catalogue, monkeypatch):
    whole = cli("check", catalogue, "--format", "jsonl").out
    assert json.loads(whole)["kind"] == "address"
    monkeypatch.setattr(checking, "_BATCH", 100)
    assert cli("check", catalogue, "--format", "jsonl").out == whole
    assert cli("check", catalogue, "--format", "jsonl", "--n-process", 2).out == whole


def test_a_slip_is_never_repaired_and_can_be_dismissed(cli, catalogue, tmp_path):
    cli("fix", catalogue, "-o", tmp_path / "fixed.po")
    assert (tmp_path / "fixed.po").read_bytes() == catalogue.read_bytes()
    baseline = tmp_path / "baseline.jsonl"
    cli("check", catalogue, "--format", "jsonl", "-o", baseline)
    assert cli("check", catalogue, "--baseline", baseline).code == 0


def test_subtitles_need_a_stated_rule(cli, tmp_path):
    paths = tmp_path / "film.en.srt", tmp_path / "film.fr.srt"
    for side, path in enumerate(paths):
        cues = (
            f"{n}\n00:{n:02}:00,000 --> 00:{n:02}:02,000\n{pair[side]}\n"
            for n, pair in enumerate(pairs(), 1)
        )
        path.write_text("\n".join(cues), "utf-8")
    assert cli("check", *paths).code == 0
    result = cli("check", *paths, "--address", "formal")
    assert "not the form of address that the text should keep" in result.out
