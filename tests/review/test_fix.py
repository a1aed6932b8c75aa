import json

import pytest

REPAIRED = "J'ai trouvé la clé.\nElle est cassée.\n"


def test_the_input_stays_unless_it_is_the_output(cli, fixed, key):
    before = key[1].read_text()
    assert fixed(*key).decode() == REPAIRED
    assert key[1].read_text() == before
    assert cli("fix", *key, "-o", key[1]).out.endswith("1 finding; 1 repaired\n")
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


def test_a_sentence_with_a_rejected_finding_is_left_alone(found, fixed, pair, tmp_path):
    paths = pair(
        "I found the key. It is old, and it is broken.",
        "J'ai trouvé la clé. Il est vieux, et il est cassé.",
    )
    options = "--min-confidence", 0.5
    assert fixed(*paths, *options).decode().endswith("Elle est vieille, et elle est cassée.")
    first, _ = found(*paths, *options)
    chosen = tmp_path / "chosen.jsonl"
    chosen.write_text(json.dumps(first))
    assert fixed(*paths, *options, "--baseline", chosen) == paths[1].read_bytes()
    with pytest.warns(UserWarning, match="a pronoun that was rejected"):
        assert fixed(*paths, "--apply", chosen) == paths[1].read_bytes()


def test_a_dismissed_finding_is_not_repaired(fixed, key, root):
    baseline = root / "tests/fixtures/findings-1.jsonl"
    assert fixed(*key, "--baseline", baseline) == key[1].read_bytes()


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
        edits = [edit for finding in found(*paths) for edit in finding["edits"]]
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
