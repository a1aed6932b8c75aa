import json
import re

import polib
import pytest
import spacy
from spacy.tokens import DocBin

from spacy_pronoun import InputError
from spacy_pronoun.analogy.translation import build_memory

PO = """\
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\nLanguage: fr\\n"

msgid "Open the file."
msgstr "Ouvre-le."

#, c-format
msgid "%d messages were copied."
msgstr ""

msgid "Whales sing 7 songs."
msgstr ""
"""
XLIFF = """\
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en" target-language="fr" datatype="plaintext" original="a"><body>
<trans-unit id="1"><source>Wait <x id="n"/> minutes.</source></trans-unit>
</body></file></xliff>
"""


def pipeline(lang="en", **config):
    nlp = spacy.blank(lang)
    nlp.add_pipe("marker_chunker")
    return nlp, nlp.add_pipe("analogy_translator", config=config)


def firsts(doc, key="translations"):
    group = doc.spans[key]
    pairs = zip(group, group.attrs["translations"], strict=True)
    return {span.text.strip(): found[0]["translation"] for span, found in pairs if found}


def test_the_pipe_translates_sentences_and_chunks(table, tmp_path, cli):
    nlp, pipe = pipeline()
    with pytest.raises(InputError, match="build-memory"):
        nlp("Open the file.")
    pipe.initialize(memory=table)
    nlp.initialize()
    assert not nlp("").spans["translations"]
    nlp.to_disk(tmp_path / "model")
    for copy in nlp, spacy.load(tmp_path / "model"), pipeline()[0].from_bytes(nlp.to_bytes()):
        doc = copy("Close the folder.\n\nWait 9 minutes.")
        (doc,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(copy.vocab)
        assert firsts(doc) == {
            "Close the folder.": "Fermez le dossier.",
            "Wait 9 minutes.": "Attendez 9 minutes.",
        }
        assert firsts(doc, "translations_chunks")["the folder."] == "le dossier."
    (tmp_path / "in.txt").write_text("Close the folder.")
    assert cli("translate", tmp_path / "model", tmp_path / "in.txt").out.startswith("Fermez le d")


def test_the_pipe_lists_analogies(memory):
    nlp, pipe = pipeline(min_confidence=1)
    pipe.memory = memory
    doc = nlp("Close the folder.")
    assert firsts(doc) == {}
    chunk, triples = pipe.analogies(nlp("Open the report is empty."))[1]
    assert triples
    for a, b, c in triples:
        assert sorted((a.source + chunk.text).lower()) == sorted((b.source + c.source).lower())


def test_the_pipe_refuses_another_language(memory):
    with pytest.raises(InputError, match="en into fr, not de"):
        pipeline("de")[1].memory = memory


def test_translate_lines(cli, table, tmp_path):
    text, saved = tmp_path / "in.txt", tmp_path / "memory"
    text.write_text("Close the folder.\n\nOpen the archive.\n")
    assert cli("build-memory", table, "-o", saved).code == 0
    lines = cli("translate", saved, text, "--min-confidence", 0).out.split("\n")
    assert lines[0].startswith("Fermez le dossier.\tanalogy\t0.")
    assert lines[1] == ""
    assert lines[2].endswith("\tarchive")
    result = cli("translate", table, text, "--format", "jsonl")
    first, _, last = map(json.loads, result.out.splitlines())
    assert (first["source"], len(first["evidence"])) == ("Close the folder.", 3)
    assert (last["segment"], last["translation"], last["method"]) == (3, "", None)
    assert "Withheld 1 of 2" in result.err
    assert cli("translate", table, text, "--n-process", 2, "--min-confidence", 0).out == "\n".join(
        lines
    )
    assert "not en into de" in cli("translate", saved, text, "--target-lang", "de").err
    assert cli("translate", saved, text, "-o", text).code == 2


def test_fill_po(cli, table, tmp_path):
    (po := tmp_path / "fr.po").write_text(PO)
    printed = cli("translate", table, po).out
    assert "Filled 1 of 2" in cli("translate", table, po, "-o", po).err
    assert po.read_text("utf-8") == printed
    assert [(entry.msgstr, entry.fuzzy) for entry in polib.pofile(po)] == [
        ("Ouvre-le.", False),
        ("%d messages ont été copiés.", True),
        ("", False),
    ]
    note = r'spacy-pronoun: analogy, confidence 0\.\d\d, nearest source "%d \w+ were \w+\."'
    assert re.fullmatch(note, polib.pofile(po)[1].tcomment)


def test_fill_xliff(cli, table, tmp_path):
    (xliff := tmp_path / "fr.xlf").write_text(XLIFF)
    out = cli("translate", table, xliff).out
    assert 'needs-review-translation">Attendez <x id="n"/> minutes.</target>' in out


def test_memories_that_cannot_serve(cli, tmp_path):
    (text := tmp_path / "in.txt").write_text("Hello\n")
    (tmp_path / "empty.tsv").write_text("")
    (tmp_path / "drafts.po").write_text(PO.replace('msgid "Open', '#, fuzzy\nmsgid "Open'))
    (tmp_path / "fr.po").write_text(PO)
    for name, *options in ["empty.tsv"], ["drafts.po"], ["fr.po", "--target-lang", "de"], ["no"]:
        result = cli("translate", tmp_path / name, text, *options)
        assert (result.code, result.out) == (2, "")
        assert name in result.err


def test_evaluate_memory(cli, table):
    scores = json.loads(cli("evaluate-memory", table, "--json").out)["all"]
    assert scores["segments"] == 8
    assert scores["exact"] > scores["fuzzy_exact"]
    assert "Fuzzy" in cli("evaluate-memory", table).out


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_blank_row_in_a_memory_is_no_cause_for_a_warning(cli, tmp_path):
    (tmp_path / "a.tsv").write_text("Open\tOuvrir\n\nClose\tFermer\n")
    assert cli("build-memory", tmp_path / "a.tsv", "-o", tmp_path / "memory").code == 0


@pytest.mark.parametrize("command", ["build-memory", "evaluate-memory", "translate"])
def test_the_output_does_not_replace_the_document_ids(cli, table, tmp_path, command):
    ids = tmp_path / "ids"
    ids.write_text("a\n")
    inputs = [table, table] if command == "translate" else [table]
    assert "would be lost" in cli(command, *inputs, "--doc-ids", ids, "-o", ids).err
    assert ids.read_text() == "a\n"


def test_a_memory_with_its_sides_swapped_is_refused(cli, table, memory, tmp_path):
    (po := tmp_path / "fr.po").write_text(PO)
    swapped = zip(memory.targets, memory.sources, strict=True)
    build_memory(swapped, languages=("en", "fr")).save(tmp_path / "memory")
    for arguments in [table, po, "--columns", "2,1"], [tmp_path / "memory", po]:
        result = cli("translate", *arguments)
        assert (result.code, result.out) == (2, "")
        assert "the sides are swapped" in result.err


def test_an_entry_of_the_same_context_wins(cli, tmp_path):
    entry = 'msgctxt "{}"\nmsgid "Open"\nmsgstr "{}"\n\n'.format
    (old := tmp_path / "old.po").write_text(entry("verb", "Ouvrir") + entry("state", "Ouvert"))
    (new := tmp_path / "new.po").write_text(entry("state", "") + entry("menu", ""))
    same, other = map(json.loads, cli("translate", old, new, "--format", "jsonl").out.splitlines())
    assert (same["translation"], same["confidence"]) == ("Ouvert", 1)
    assert other["confidence"] < 0.8


def test_our_own_drafts_do_not_enter_a_memory(cli, table, tmp_path):
    segment = "<segment><source>Close the folder.</source></segment>"
    path = tmp_path / "a.xlf"
    path.write_text(
        f'<xliff version="2.0" srcLang="en"><file><unit>{segment}</unit></file></xliff>'
    )
    assert "Filled 1 of 1" in cli("translate", table, path, "-o", path).err
    assert "no finished translation" in cli("build-memory", path, "-o", tmp_path / "memory").err


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", "Open the file.\n\nSave the page.\n"),
        ("a.csv", "id,source\n7,Open the file.\n,\n8,Save the page.\n"),
        ("a.jsonl", '{"source": "Open the file."}\n{"source": ["", "Save the page."]}\n'),
        (
            "a.tmx",
            '<tmx><header srclang="en"/><body><tu><tuv xml:lang="en"><seg>Open the file.</seg>'
            '</tuv></tu><tu/><tu><tuv xml:lang="en"><seg>Save the page.</seg></tuv></tu>'
            "</body></tmx>",
        ),
    ],
)
def test_each_input_has_an_output_line(cli, table, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    out = cli("translate", table, tmp_path / name, "--format", "plain").out
    assert out == "Ouvrez le fichier.\n\nEnregistrez la page.\n"


@pytest.mark.parametrize(("name", "separator"), [("out.tsv", "\t"), ("out.csv", ",")])
def test_a_report_for_a_spreadsheet_has_no_formula(cli, tmp_path, name, separator):
    (tmp_path / "memory.tsv").write_text("Total\t=SOMME(A1)\n")
    (tmp_path / "in.txt").write_text("Total\n")
    cli("translate", tmp_path / "memory.tsv", tmp_path / "in.txt", "-o", tmp_path / name)
    assert (tmp_path / name).read_text().startswith(f"'=SOMME(A1){separator}exact")
