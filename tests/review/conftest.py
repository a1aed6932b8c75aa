import json
from types import SimpleNamespace

import pytest

from spacy_pronoun.checker.finding import Finding, Mention
from spacy_pronoun.formats import Edit, read_documents
from spacy_pronoun.review import checking
from spacy_pronoun.review.whole_file import judge_file


@pytest.fixture
def pair(tmp_path):
    """Save a source and a target, and return their paths."""

    def save(source, target, suffix="txt"):
        paths = tmp_path / f"en.{suffix}", tmp_path / f"fr.{suffix}"
        for path, text in zip(paths, (source, target), strict=True):
            path.write_bytes(text.encode())
        return paths

    return save


@pytest.fixture
def key(pair):
    """Two lines, the second with a wrong pronoun."""
    return pair("I found the key.\nIt is broken.\n", "J'ai trouvé la clé.\nIl est cassé.\n")


@pytest.fixture
def found(cli):
    """Run `check`, and return its findings."""

    def run(*args):
        result = cli("check", *args, "--format", "jsonl")
        findings = [json.loads(line) for line in result.out.splitlines()]
        assert result.code == bool(findings), result.err
        return findings

    return run


@pytest.fixture
def fixed(cli, tmp_path):
    """Run `fix`, and return the bytes that it writes."""

    def run(*args):
        output = tmp_path / "fixed"
        result = cli("fix", *args, "-o", output)
        assert result.code == 0, result.err
        return output.read_bytes()

    return run


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Save files by their paths in a folder, which becomes the working one."""
    folder = tmp_path / "project"
    (folder / ".git").mkdir(parents=True)
    monkeypatch.chdir(folder)

    def save(files):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())
        return folder

    return save


@pytest.fixture
def texts():
    """An entry with a plain error, and the text of catalogues that hold it."""
    source = "I found the key. It is broken."
    wrong = "J'ai trouvé la clé. Il est cassé."

    def po(target=wrong, language="fr", source=source):
        header = f'msgid ""\nmsgstr "Language: {language}\\n"\n\n' if language else ""
        return f'{header}msgid "{source}"\nmsgstr "{target}"\n'

    return SimpleNamespace(
        source=source,
        wrong=wrong,
        right="J'ai trouvé la clé. Elle est cassée.",
        po=po,
        json=lambda text: json.dumps({"menu": {"key": text}}, ensure_ascii=False, indent=2),
    )


@pytest.fixture
def rejudge(monkeypatch):
    """Pass each file's findings through a function, to get kinds that need no particular model."""

    def install(change):
        def judge(file, parts, settings):
            judge_file(file, parts, settings)
            file.findings = change(file)

        monkeypatch.setattr(checking, "judge_file", judge)

    return install


@pytest.fixture
def chain(pair, rejudge):
    """Make a text whose two wrong pronouns, on two lines, share one repair."""

    def make(certain=(True, True)):
        edits = (
            (1, Edit(0, 2, "Il", "Elle")),
            (1, Edit(12, 12, "", "e")),
            (2, Edit(0, 2, "Il", "Elle")),
        )

        def findings(file):
            [document] = read_documents(file.item.paths)
            file.segments = dict(enumerate(document.segments))
            key = Mention("la clé", 0, 12, 18)
            return [
                Finding(
                    Mention("Il", line, 0, 2),
                    "Elle",
                    0.95,
                    key,
                    "feminine",
                    Mention("It", line, 0, 2),
                    None,
                    edits,
                    certain=certain[line - 1],
                )
                for line in (1, 2)
            ]

        rejudge(findings)
        return pair(
            "I found the key.\nIt is broken.\nIt is here.\n",
            "J'ai trouvé la clé.\nIl est cassé.\nIl est ici.\n",
        )

    return make
