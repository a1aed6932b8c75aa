import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun.review import fixing
from spacy_pronoun.review.chains import find_chains

REPAIRED = "J'ai trouvé la clé.\nElle est cassée.\n"


def test_the_input_stays_unless_it_is_the_output(cli, fixed, key):
    before = key[1].read_text()
    assert fixed(*key).decode() == REPAIRED
    assert key[1].read_text() == before
    assert "1 finding; 1 repaired" in cli("fix", *key, "-o", key[1]).out
    assert key[1].read_text() == REPAIRED
    assert fixed(*key).decode() == REPAIRED


def test_needs_an_output_that_is_not_the_source(cli, key):
    assert "--output" in cli("fix", *key).err
    assert "would be lost" in cli("fix", *key, "-o", key[0]).err


def test_diff_writes_nothing(cli, key, tmp_path):
    assert cli("fix", *key, "--diff").out == (
        f"--- {key[1]}\n+++ {key[1]}\n@@ -1,2 +1,2 @@\n"
        " J'ai trouvé la clé.\n-Il est cassé.\n+Elle est cassée.\n"
    )
    assert sorted(tmp_path.iterdir()) == list(key)


def test_formatting_and_entities_in_plain_text_stay(fixed, pair):
    target = "J'ai trouvé la <b>cl&eacute;</b>. <i>{}</i> est {}&nbsp;!"
    paths = pair("I found the <b>key</b>. <i>It</i> is broken!", target.format("Il", "cassé"))
    assert fixed(*paths).decode() == target.format("Elle", "cassée")


@pytest.fixture
def vetted(found, pair, tmp_path):
    """A text with two findings, and a file that keeps the second."""
    paths = pair(
        "I found the key.\nIt is broken.\n\n" * 2, "J'ai trouvé la clé.\nIl est cassé.\n\n" * 2
    )
    findings = tmp_path / "findings.jsonl"
    findings.write_text(json.dumps(found(*paths)[1]))
    return *paths, findings


def test_apply_repairs_only_the_vetted_findings_and_only_once(cli, vetted):
    source, target, findings = vetted
    for _ in range(2):
        assert cli("fix", source, target, "--apply", findings, "-o", target).code == 0
        assert target.read_text() == f"J'ai trouvé la clé.\nIl est cassé.\n\n{REPAIRED}\n"


def test_a_chain_is_repaired_over_several_lines(fixed, chain):
    assert fixed(*chain()).decode() == REPAIRED + "Elle est ici.\n"


def test_what_is_not_certain_waits_for_a_person(cli, found, chain, tmp_path):
    paths = chain(certain=(True, False))
    before = paths[1].read_text()
    first, _, summary = cli("fix", *paths, "--in-place").out.splitlines()
    assert first.endswith("left for review: another pronoun of its chain is not certain")
    assert "2 findings; 0 repaired, 2 left for review" in summary
    assert paths[1].read_text() == before
    (tmp_path / "accepted").write_text("\n".join(map(json.dumps, found(*paths))))
    for _ in range(2):
        assert cli("fix", *paths, "--in-place", "--apply", tmp_path / "accepted").code == 0
        assert paths[1].read_text() == REPAIRED + "Elle est ici.\n"


@pytest.mark.parametrize("option", ["--baseline", "--apply"])
def test_half_a_chain_is_never_repaired(cli, found, chain, tmp_path, option):
    paths = chain()
    before = paths[1].read_text()
    (tmp_path / "first").write_text(json.dumps(found(*paths)[0]))
    result = cli("fix", *paths, "--in-place", option, tmp_path / "first")
    assert "0 repaired, 1 left alone" in result.out
    assert paths[1].read_text() == before


def test_a_chain_that_was_half_repaired_by_hand_is_refused(cli, found, chain, tmp_path):
    paths = chain()
    (tmp_path / "accepted").write_text("\n".join(map(json.dumps, found(*paths))))
    paths[1].write_text(REPAIRED + "Il est ici.\n")
    result = cli("fix", *paths, "--in-place", "--apply", tmp_path / "accepted")
    assert result.code == 2
    assert "has changed since this finding" in result.err


def test_a_locked_unit_is_reported_and_left_alone(cli, found, project, texts):
    def xliff(locked):
        return (
            '<xliff version="1.2" xmlns:m="http://www.memsource.com/mxlf/2.0">'
            '<file source-language="en" target-language="fr"><body>'
            f'<trans-unit id="1" m:locked="{locked}"><source>{texts.source}</source>'
            f"<target>{texts.wrong}</target></trans-unit></body></file></xliff>"
        )

    project({"a.mxliff": xliff("false")})
    project({"accepted.jsonl": json.dumps(found()[0]), "a.mxliff": xliff("true")})
    for options in [], ["--apply", "accepted.jsonl"]:
        result = cli("fix", "--in-place", *options)
        assert result.code == 0
        assert "left alone: its unit is locked" in result.out
    assert Path("a.mxliff").read_text() == xliff("true")


def test_a_file_that_cannot_be_written_is_not_called_repaired(cli, key, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied", str(key[1]))

    monkeypatch.setattr(fixing, "write_edits", refuse)
    result = cli("fix", *key, "--in-place")
    assert result.code == 2
    assert "0 repaired, 1 left alone" in result.out


@given(st.lists(st.sets(st.integers(0, 9), max_size=3), max_size=8))
def test_chains_hold_each_finding_once_and_share_no_edit(repairs):
    chains = find_chains(repairs)
    assert sorted(i for chain in chains for i in chain) == list(range(len(repairs)))
    edits = [set().union(*(repairs[i] for i in chain)) for chain in chains]
    assert sum(map(len, edits)) == len(set().union(*repairs))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"target": "Il est cassé !"}, "has changed since this finding"),
        ({"suggestion": "Ça"}, "do not give the suggestion 'Ça'"),
        ({"edits": [{"old": "Il"}]}, "damaged fields"),
    ],
)
def test_apply_refuses_findings_that_do_not_fit(cli, vetted, tmp_path, change, message):
    source, target, findings = vetted
    findings.write_text(json.dumps(json.loads(findings.read_text()) | change))
    result = cli("fix", source, target, "--apply", findings, "-o", tmp_path / "out")
    assert result.code == 2
    assert f"{findings}:1: " in result.err
    assert message in result.err
    assert not (tmp_path / "out").exists()


def test_real_files_change_only_where_there_are_repairs(data, found, fixed, tmp_path):
    folder = data / "localisation"
    inputs = [[path] for path in folder.iterdir() if path.suffix != ".srt"]
    inputs += [
        [folder / f"{name}.{side}.srt" for side in ("en", "fr")] for name in ("course", "maths")
    ]
    for paths in inputs:
        certain = [finding for finding in found(*paths) if finding["certain"]]
        edits = [edit for finding in certain for edit in finding["edits"]]
        before, after = paths[-1].read_bytes(), fixed(*paths)
        lines = zip(before.split(b"\n"), after.split(b"\n"), strict=True)
        assert bool(edits) <= sum(old != new for old, new in lines) <= len(edits)
        again = tmp_path / paths[-1].name
        again.write_bytes(after)
        assert fixed(*paths[:-1], again) == after


def test_findings_saved_in_utf_16_with_one_for_an_impossible_file(found, fixed, key, tmp_path):
    (finding,) = found(*key)
    lines = [json.dumps(record) for record in (finding, finding | {"file": "a\0"})]
    (tmp_path / "findings").write_text("\n".join(lines), "utf-16")
    assert "Elle est cassée" in fixed(*key, "--apply", tmp_path / "findings").decode()
