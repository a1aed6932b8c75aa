import json
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import pytest
from lxml import html

ODD_NAME = "50%, a:b #1\n::error::é.po"
ODD_TEXT = "[x](https://example.org) {0} 100%0A\x1b[2J"


def sarif(cli, *args):
    [run] = json.loads(cli("check", *args, "--format", "sarif").out)["runs"]
    return run


def with_antecedent(text):
    return lambda file: [
        replace(finding, antecedent=replace(finding.antecedent, text=text))
        for finding in file.findings
    ]


def test_sarif_points_at_the_pronoun_itself(cli, project, texts):
    wrapped = texts.wrong.replace("clé. ", '"\n"clé.\\n')
    project({"po/fr.po": texts.po(wrapped), "po/bad.po": "msgid"})
    run = sarif(cli, Path("po").absolute())
    [result] = run["results"]
    place = result["locations"][0]["physicalLocation"]
    region = place["region"]
    line = Path(place["artifactLocation"]["uri"]).read_text().split("\n")[region["startLine"] - 1]
    assert place["artifactLocation"]["uri"] == "po/fr.po"
    assert line[region["startColumn"] - 1 : region["endColumn"] - 1] == "Il"
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "gender"
    [invocation] = run["invocations"]
    assert not invocation["executionSuccessful"]
    assert "bad.po" in invocation["toolExecutionNotifications"][0]["message"]["text"]


def test_fingerprints_differ_and_survive_moved_lines(cli, project, texts):
    def fingerprints(start):
        entries = texts.po(language=None) + '\nmsgctxt "again"\n' + texts.po(language=None)
        project(dict.fromkeys(["a.po", "b.po"], start + entries))
        return [result["partialFingerprints"]["finding/v1"] for result in sarif(cli)["results"]]

    before = fingerprints("")
    assert len(set(before)) == 4
    assert fingerprints('msgid "Open"\nmsgstr "Ouvrir"\n\n') == before


def test_github_annotations(cli, project, texts):
    project({"fr.po": texts.po(), "bad.po": "msgid"})
    finding, error = cli("check", "--format", "github").out.splitlines()
    assert finding.partition(" ")[2].startswith(
        "file=fr.po,line=5,col=29,endLine=5,endColumn=31,title=spacy-pronoun (gender)::Il -> Elle: "
    )
    assert error.startswith("::error file=bad.po,title=spacy-pronoun (not checked)::bad.po:1: ")


def test_text_stays_text(cli, project, texts, rejudge):
    project({ODD_NAME: texts.po()})
    rejudge(with_antecedent(ODD_TEXT))
    [annotation] = cli("check", "--format", "github").out.splitlines()
    assert " file=50%25%2C a%3Ab #1%0A%3A%3Aerror%3A%3Aé.po,line=5," in annotation
    assert "100%250A\\x1b[2J" in annotation
    [result] = sarif(cli)["results"]
    assert "\\[x\\](https://example.org) {{0}}" in result["message"]["text"]
    uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert unquote(uri) == ODD_NAME and not set(uri) & set(" #:\n")
    line, _ = cli("check").out.splitlines()
    assert line.isprintable()


def test_the_page_marks_both_languages(cli, key):
    page = html.fromstring(cli("check", *key, "--format", "html").out)
    marks = [(mark.get("class"), mark.text) for mark in page.xpath("//td/mark")]
    assert [text.split()[-1] for role, text in marks if role == "antecedent"] == ["key", "clé"]
    assert [text for role, text in marks if role == "pronoun"] == ["It", "Il"]
    assert "Elle est cassée." in page.text_content()
    assert not page.xpath("//*[@src] | //*[@href]")


@pytest.mark.parametrize("style", ["text", "jsonl", "html", "sarif", "github"])
@pytest.mark.parametrize("suggestion", ["", "Vous"])
def test_a_finding_of_address(cli, key, rejudge, tmp_path, style, suggestion):
    absent = dict.fromkeys(["antecedent", "gender", "source_pronoun", "source_antecedent"])
    fields = {"kind": "address", "suggestion": suggestion, "edits": (), "also": (), **absent}
    rejudge(lambda file: [replace(finding, **fields) for finding in file.findings])
    result = cli("check", *key, "--format", style)
    assert result.code == 1
    assert "address" in result.out
    assert "None" not in result.out
    if style == "jsonl":
        (tmp_path / "saved").write_text(result.out)
        assert cli("check", *key, "--baseline", tmp_path / "saved").code == 0
        applied = cli("fix", *key, "--apply", tmp_path / "saved", "--in-place")
        assert applied.out.endswith("1 finding; 0 repaired, 1 left alone\n")


def test_the_summary_says_what_was_assumed(cli, project, texts, rejudge):
    def assume(file):
        file.origin = "machine translation" if file.path.stem == "c" else "human translation"
        return []

    rejudge(assume)
    project({f"{name}.po": texts.po() for name in "abc"})
    assert cli("check", "c.po").out.endswith("; assumed machine translation\n")
    assert cli("check").out.endswith(
        "; assumed human translation in 2 files, machine translation in 1 file\n"
    )
    assert "c.po: checked with en-fr, assumed machine translation" in cli("check", "-v").err
