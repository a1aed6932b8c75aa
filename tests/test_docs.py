"""Runs the manual's `python` blocks, and the commands in its `console` blocks."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def squeezed(text):
    # The last digit of a finding's confidence may depend on the processor.
    text = re.sub(r"(-> \w+ +0\.\d)\d", r"\1", text)
    return " ".join(text.split())


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_examples(page, cli, tmp_path, monkeypatch):
    shutil.copytree(
        ROOT / "assets", tmp_path / "assets", ignore=shutil.ignore_patterns("downloads")
    )
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(code, namespace)
            continue
        for example in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
            command, *shown = example.splitlines()
            program, *arguments = shlex.split(command)
            assert program == "spacy-pronoun"
            result = cli(*arguments)
            assert result.code in (0, 1), result.err
            for line in shown:
                assert squeezed(line) in squeezed(result.out + result.err), command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    text = BLOCK.sub("", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []
