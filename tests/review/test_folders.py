"""Checking and repairing whole trees of files."""

import json
from pathlib import Path

import pytest

from spacy_pronoun.review import checking, job
from spacy_pronoun.review.layouts import find_source

LAYOUTS = [
    ("en.json", "fr.json"),
    ("i18n/en-US.json", "i18n/fr-CA.json"),
    ("i18n/en.json", "i18n/fr_FR.json"),
    ("_locales/en/messages.json", "_locales/fr/messages.json"),
    ("locales/en-GB/app/menu.json", "locales/fr/app/menu.json"),
    ("messages.en.json", "messages.fr.json"),
    ("package.nls.json", "package.nls.fr.json"),
    ("en/app.en.json", "fr/app.fr.json"),
    ("fr/site/en.json", "fr/site/fr.json"),
    ("a [1]/en.json", "a [1]/fr.json"),
    ("l10n/app_en.arb", "l10n/app_fr.arb"),
    ("res/values/strings.xml", "res/values-fr/strings.xml"),
    ("res/values/strings.xml", "res/values-fr-rCA/strings.xml"),
    ("res/values/strings.xml", "res/values-b+fr+CA/strings.xml"),
    ("film.en.srt", "film.fr.srt"),
    ("corpus.en.txt", "corpus.fr.txt"),
    ("corpus.en", "corpus.fr"),
]


def content(name, text, texts):
    escaped = text.replace("'", "\\'")
    return {
        ".json": texts.json(text),
        ".arb": json.dumps({"key": text}, ensure_ascii=False),
        ".xml": f'<resources>\n<string name="key">{escaped}</string>\n</resources>\n',
        ".srt": f"1\n00:00:01,000 --> 00:00:03,000\n{text}\n",
    }.get(Path(name).suffix, f"{text}\n")


@pytest.mark.parametrize(("source", "target"), LAYOUTS)
def test_layouts(cli, found, project, texts, source, target):
    project(
        {source: content(source, texts.source, texts), target: content(target, texts.wrong, texts)}
    )
    for paths in ["."], [target], ["--changed", source, target]:
        assert [(f["source_file"], f["file"]) for f in found(*paths)] == [(source, target)]
    result = cli("fix", "--in-place")
    assert "passed over" not in result.out + result.err
    assert Path(target).read_text() == content(target, texts.right, texts)


def test_the_whole_source_is_preferred_to_an_override(project):
    project(dict.fromkeys(["values/a.xml", "values-en/a.xml", "en-AU.json", "en-US.json"], ""))
    assert find_source(Path("values-fr/a.xml"), "fr", "en") == Path("values/a.xml")
    assert find_source(Path("fr.json"), "fr", "en") == Path("en-US.json")


def test_what_is_passed_over_is_named(cli, project, texts):
    project(
        {
            "locale/fr/LC_MESSAGES/app.po": texts.po(language=None),
            "locale/es/LC_MESSAGES/app.po": texts.po("Encontré la llave.", language=None),
            "locale/fr/LC_MESSAGES/new.po": texts.po(""),
            "locale/app.pot": texts.po("", language=None),
            "node_modules/lib/fr.po": texts.po(),
            ".cache/fr.po": texts.po(),
            "old/fr.po": texts.po(),
            "package.json": '{"name": "app"}',
            "lonely/fr.json": texts.json(texts.wrong),
            "prices.csv": "1,2\n3,4\n",
            "fr.yml": "a: b",
            "main.py": "",
        }
    )
    result = cli("check", "--exclude", "old/")
    assert result.code == 1
    assert result.out.splitlines()[-1].startswith("1 file checked, 8 passed over: 1 of 1 pronoun")
    reasons = {
        "locale/es/LC_MESSAGES/app.po": "without a model (models: ",
        "locale/fr/LC_MESSAGES/new.po": "no translated text",
        "node_modules": "vendored",
        "old": "excluded",
        "package.json": "no language in the path",
        "lonely/fr.json": "no source file",
        "prices.csv": "not seen to be a translation",
        "fr.yml": "format that is not read",
    }
    notes = {line.rpartition(": ")[2]: line for line in result.err.splitlines()}
    assert {name: reason for name, reason in reasons.items() if reason not in notes[name]} == {}


def test_other_languages_are_no_errors(cli, project, texts):
    english = texts.po(texts.source, None)
    indonesian = texts.po("Saya menemukan kuncinya. Itu sudah rusak dan tidak bisa dipakai.", None)
    project({"fr.po": texts.po(), "british.po": texts.po(texts.source, "en_GB"), "en.po": english})
    project({"en/LC_MESSAGES/a.po": english, "id/LC_MESSAGES/a.po": indonesian})
    project({"zh_TW.Big5/LC_MESSAGES/a.po": texts.po("我找到了鑰匙。", None)})
    project({"a.tsv": f"{texts.source}\tHe encontrado la llave, pero ya está rota y no sirve.\n"})
    for options in [], ["--target-lang", "fr"]:
        result = cli("check", *options)
        assert result.code == 1, result.err
        assert "1 file checked, 6 passed over" in result.out


def test_tables_are_checked_but_findings_files_are_not(cli, found, project, texts):
    project({"memory.tsv": f"{texts.source}\t{texts.wrong}\n"})
    for _ in range(2):
        assert cli("check", "--format", "jsonl", "-o", "findings.jsonl").code == 1
    assert [finding["file"] for finding in found()] == ["memory.tsv"]


@pytest.mark.parametrize(
    "bad",
    [
        {"b.po": 'msgid "a\nmsgstr'},
        {"b/en.json": '{"a": "It is."}', "b/fr.json": '{"a": "Il est.",,'},
        {"b.xlf": "<xliff><file>"},
        {"b.en-fr.tsv": "a\tb\tc\n"},
        {
            "b.tsv": "The door is closed for the night.\tLa porte est fermée pour la nuit.\n" * 3
            + "a"
        },
    ],
    ids=lambda files: next(iter(files)),
)
def test_a_bad_file_stops_no_other(cli, project, texts, bad):
    project({"a.po": texts.po(), "c.po": texts.po(), **bad})
    result = cli("check", ".")
    assert result.code == 2
    assert result.err.startswith(f"error: {list(bad)[-1]}")
    assert [line[:4] for line in result.out.splitlines()[:-1]] == ["a.po", "c.po"]
    assert "2 files checked, 1 failed" in result.out
    assert cli("fix", ".", "--in-place").code == 2
    assert Path("c.po").read_text() == texts.po(texts.right)


def test_a_file_that_fails_late_gives_no_findings(cli, project, texts, monkeypatch):
    monkeypatch.setattr(checking, "_BATCH", 10)
    project({"a.po": texts.po() + texts.po(language=None) * 3 + "msgid", "b.po": texts.po()})
    result = cli("check", "--trust-pairing")
    assert result.code == 2
    assert [line[:4] for line in result.out.splitlines()[:-1]] == ["b.po"]


@pytest.mark.parametrize("style", ["text", "jsonl", "html", "sarif", "github"])
def test_checking_nothing_is_an_error(cli, project, texts, style):
    project({"es.po": texts.po("Encontré la llave.", "es")})
    result = cli("check", "--format", style)
    assert (result.code, result.out) == (2, "")
    assert "nothing was checked" in result.err


def test_a_named_file_must_be_checked(cli, project, texts):
    project({"es.po": texts.po("La llave.", "es"), "fr.po": texts.po(), "fr.json": '{"a": "b"}'})
    result = cli("check", "es.po", "fr.json", "missing.json", "fr.po")
    assert result.code == 2
    assert "es.po: there is no model for en-es, only for " in result.err
    assert "fr.json: holds one language, with no source file" in result.err
    assert "missing.json: No such file" in result.err
    assert result.out.startswith("fr.po:")


def test_a_pair_in_the_wrong_order(cli, project, texts):
    project({"en.json": texts.json(texts.source), "fr.json": texts.json(texts.wrong)})
    result = cli("check", "fr.json", "en.json")
    assert result.code == 2
    assert "give the source first" in result.err


def test_a_hook_may_pass_files_that_are_no_translations(cli, found, project, texts):
    files = {"package.json": "{}", "es.po": texts.po("La llave.", "es"), "vendor/fr.po": texts.po()}
    project(files)
    assert cli("check", "--changed", *files).code == 0
    for folder in "ab":
        project({f"{folder}/en.json": texts.json(texts.source)})
        project({f"{folder}/fr.json": texts.json(texts.wrong)})
    assert len(found("--changed", "a/fr.json", "b/fr.json")) == 2
    assert len(found("a/fr.json", "b/fr.json")) == 2


def test_a_file_is_checked_once(found, project, texts):
    project({"po/fr.po": texts.po()})
    Path("po/fr_CA.po").symlink_to("fr.po")
    Path("po/loop").symlink_to("..")
    assert len(found(".", "po", "po/fr.po")) == 1


def test_a_target_language_picks_from_a_folder(cli, project, texts):
    project({"fr.po": texts.po(), "de.po": texts.po("Er ist kaputt.", "de")})
    result = cli("check", "--target-lang", "fr")
    assert result.code == 1
    assert "not in the languages asked for: de.po" in result.err


def test_a_report_never_replaces_a_file_that_was_found(cli, project, texts):
    project({"fr.po": texts.po()})
    assert cli("check", ".", "-o", "fr.po").code == 2
    assert Path("fr.po").read_text() == texts.po()


def test_small_files_share_a_job_and_few_are_held(cli, project, texts, monkeypatch):
    monkeypatch.setattr(checking, "_BATCH", 200)
    project(
        {f"{n}/fr.po": texts.po("Ouvrir le fichier", source="Open the file") for n in range(50)}
    )
    sizes = []

    def check_batch(settings, batch):
        sizes.append(len(batch))
        return job.check_batch(settings, batch)

    monkeypatch.setattr(checking, "check_batch", check_batch)
    monkeypatch.setattr(job, "load_checker", lambda *_: pytest.fail("no segment needs the model"))
    result = cli("check")
    assert (result.code, result.out) == (
        0,
        "50 files checked: 0 of 0 pronouns checked, 0 findings\n",
    )
    assert sizes == [12, 12, 12, 12, 2]


def test_a_diff_of_many_files_writes_nothing(cli, project, texts):
    project({"a.po": texts.po(), "b.po": texts.po(texts.right), "c.po": texts.po()})
    result = cli("fix", "--diff")
    assert [line for line in result.out.splitlines() if line[:3] == "+++"] == [
        "+++ a.po",
        "+++ c.po",
    ]
    assert "2 would be repaired" in result.err
    assert Path("a.po").read_text() == texts.po()
    assert "--output takes one translation" in cli("fix", ".", "-o", "out.po").err


def test_apply_over_many_files(cli, found, project, texts):
    project({f"{name}/fr.po": texts.po() for name in "abcd"})
    project({"e/en.json": texts.json(texts.source), "e/fr.json": texts.json(texts.wrong)})
    accepted = [finding for finding in found() if finding["file"] != "b/fr.po"]
    project({"accepted.jsonl": "\n".join(map(json.dumps, accepted))})
    assert cli("fix", "a", "--apply", "accepted.jsonl", "--in-place").code == 0
    assert len(found()) == 4
    project({"c/fr.po": texts.po(texts.wrong + " Zut !")})
    result = cli("fix", "--apply", "accepted.jsonl", "--in-place")
    assert result.code == 2
    assert "of c/fr.po has changed" in result.err
    assert [finding["file"] for finding in found()] == ["b/fr.po", "c/fr.po"]


def test_running_text_in_units_gets_a_pointer(cli, project, texts):
    units = [("I found the lamps.", "J'ai trouvé les lampes.")]
    units += [(f"They are {en}.", f"Ils sont {fr}.") for en, fr in [("old", "vieux")] * 4]
    project({"fr.po": "\n".join(texts.po(fr, None, en) for en, fr in units)})
    assert "pass --in-order" in cli("check").err
    assert "pass --in-order" not in cli("check", "--in-order").err
