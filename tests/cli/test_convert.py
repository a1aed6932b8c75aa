import os
import zlib
from pathlib import Path

import pytest
import spacy
import srsly

from spacy_pronoun import Bitext
from spacy_pronoun.conversion import Converter, Parallel, write_docs
from spacy_pronoun.formats import Segment
from spacy_pronoun.pronouns.gold_docs import read_docs


@pytest.fixture
def texts(tmp_path):
    (tmp_path / "a.en").write_text("the key\nit fits\n\nthey sing\n", "utf-8")
    (tmp_path / "a.fr").write_text("la clé\nelle va\n\nils chantent\n", "utf-8")
    return tmp_path / "a.en", tmp_path / "a.fr"


def test_parallel_text_becomes_tagged_aligned_docs_with_gold(cli, texts, tmp_path):
    assert cli("convert", *texts, "-o", tmp_path / "a.spacy").code == 0
    first, second = read_docs(spacy.blank("xx"), tmp_path / "a.spacy")
    assert [(span.text, span.label_) for span in first.spans["pronouns"]] == [("elle", "elle")]
    assert [span.label_ for span in second.spans["pronoun_slots"]] == [""]
    assert Bitext(first).source_tags[:3] == ["DT", "NN", "PRP"]
    assert first[1].morph.get("Gender") == ["Fem"]


def test_merged_parts_hold_what_spacy_would_write(tmp_path):
    segments = [Segment("It is.", "Il est.", 1), Segment("a key", "", 2), Segment("Yes", "Oui", 3)]
    parts = [Converter().to_docs([Parallel([segment])] * 2) for segment in segments]
    write_docs(parts, tmp_path / "a.spacy")
    for part in parts[1:]:
        parts[0].merge(part)
    ours, theirs = (tmp_path / "a.spacy").read_bytes(), parts[0].to_bytes()
    assert srsly.msgpack_loads(zlib.decompress(ours)) == srsly.msgpack_loads(
        zlib.decompress(theirs)
    )


def test_a_folder_gets_the_same_docs_and_is_never_overwritten(cli, texts, tmp_path):
    assert cli("convert", *texts, "-o", tmp_path / "docs").code == 0
    docs = read_docs(spacy.blank("xx"), tmp_path / "docs")
    assert [doc.text for doc in docs] == ["la clé elle va", "ils chantent"]
    assert "is not empty" in cli("convert", *texts, "-o", tmp_path / "docs").err


def test_given_links_are_used(cli, texts, tmp_path):
    (tmp_path / "links").write_text("0-0 1-1\n0-1\n\n0-0\n")
    cli("convert", *texts, "--links", tmp_path / "links", "-o", tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text("utf-8").splitlines() == [
        "1\t\t\tthe key\tla clé\t0-0 1-1",
        "0\tOTHER\tva\tit fits\telle REPLACE_0\t0-1",
        "1\tils\tils\tthey sing\tREPLACE_0 chantent\t0-0",
    ]


@pytest.mark.parametrize(
    ("links", "message"),
    [
        ("0-0\n0-2\n\n0-0\n", "links:2: link 0-2 is out of range"),
        ("0-0\n0-0\n", "the links end before line 4"),
        ("\n\n\n\n0-0\n", "links:5: more links than text"),
    ],
)
def test_bad_links_leave_no_output(cli, texts, tmp_path, links, message):
    (tmp_path / "links").write_text(links)
    result = cli("convert", *texts, "--links", tmp_path / "links", "-o", tmp_path / "a.spacy")
    assert result.code == 2
    assert message in result.err
    assert not (tmp_path / "a.spacy").exists()


def test_lone_sentences_keep_only_those_with_a_pronoun(cli, texts, tmp_path):
    cli("convert", *texts, "--lone-sentences", "-o", tmp_path / "a.csv")
    assert [line[:5] for line in (tmp_path / "a.csv").open()] == ["1\tell", "1\tils"]


def test_lemma_and_tag_targets_give_their_lemmas(cli, tmp_path):
    (tmp_path / "a.csv").write_text("il\til|PRON\tit works\tREPLACE_0 marcher|VER\t0-0 1-1\n")
    cli("convert", tmp_path / "a.csv", "-o", tmp_path / "a.spacy", "--pair", "en-fr-2016")
    (doc,) = read_docs(spacy.blank("xx"), tmp_path / "a.spacy")
    assert doc.text == "il marcher"


def test_two_processes_write_the_same_file(cli, root, tmp_path):
    text = (root / "assets/parallel/en-fr/sample.jsonl").read_text("utf-8")
    (tmp_path / "a.jsonl").write_text(text * 30, "utf-8")
    for n in (1, 2):
        cli("convert", tmp_path / "a.jsonl", "-o", tmp_path / f"{n}.csv", "--n-process", n)
    assert (tmp_path / "1.csv").read_bytes() == (tmp_path / "2.csv").read_bytes() != b""


def test_empty_files_are_refused(cli, texts, tmp_path):
    for path in texts:
        path.write_text("\n")
    assert "no text to convert" in cli("convert", *texts, "-o", tmp_path / "a.spacy").err
    assert not (tmp_path / "a.spacy").exists()


def test_words_that_look_like_placeholders_open_no_slot(cli, texts, tmp_path):
    for path in texts:
        path.write_text("REPLACEMENT REPLACE_1 a|b\n")
    languages = "--source-lang", "EN", "--target-lang", "fr-FR"
    assert cli("convert", *texts, "--tokenized", *languages, "-o", tmp_path / "a.csv").code == 0
    assert (tmp_path / "a.csv").read_text().split("\t")[4] == "REPLACEMENT replace_1 a|b"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "a.txt"], "must end in .spacy"),
        (["-o", "a.csv", "--pair", "en-xx"], "known: en-"),
    ],
)
def test_bad_options(cli, texts, options, message, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    result = cli("convert", *texts, *options)
    assert result.code == 2
    assert message in result.err


def test_swapped_sides_are_refused(cli, root, tmp_path):
    swapped = root / "assets/sample.fr.txt", root / "assets/sample.en.txt"
    result = cli("convert", *swapped, "-o", tmp_path / "a.spacy")
    assert result.code == 2
    assert "the sides are swapped" in result.err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="needs /dev/fd")
def test_pipes_lose_no_line(cli, texts, tmp_path):
    pipes = [os.pipe() for _ in texts]
    for (_, end), path in zip(pipes, texts, strict=True):
        os.write(end, path.read_bytes())
        os.close(end)
    cli("convert", *(f"/dev/fd/{end}" for end, _ in pipes), "-o", tmp_path / "piped.csv")
    cli("convert", *texts, "-o", tmp_path / "a.csv")
    assert (tmp_path / "piped.csv").read_bytes() == (tmp_path / "a.csv").read_bytes()


def test_every_command_reads_the_variant_that_was_named(cli, tmp_path):
    texts = {"en": "Send the mail", "fr-FR": "Envoyez le mail", "fr-CA": "Envoyez le courriel"}
    unit = "".join(f'<tuv xml:lang="{lang}"><seg>{t}</seg></tuv>' for lang, t in texts.items())
    (memory := tmp_path / "a.tmx").write_text(f"<tmx><body><tu>{unit}</tu></body></tmx>")
    (tmp_path / "in.txt").write_text(texts["en"])
    canadian = "--target-lang", "fr-CA"
    cli("convert", memory, *canadian, "-o", tmp_path / "a.csv")
    assert "courriel" in (tmp_path / "a.csv").read_text()
    assert "courriel" in cli("translate", memory, tmp_path / "in.txt", *canadian).out
    cli("build-memory", memory, *canadian, "-o", tmp_path / "built")
    assert "courriel" in cli("translate", tmp_path / "built", tmp_path / "in.txt", *canadian).out


def test_the_source_tagger_may_be_a_file_from_train_tagger(cli, root, texts, tmp_path):
    tagger = root / "spacy_pronoun/bundled/en-fr/source_tagger/model"
    assert cli("convert", *texts, "--source-tagger", tagger, "-o", tmp_path / "a.spacy").code == 0
    first, _ = read_docs(spacy.blank("xx"), tmp_path / "a.spacy")
    assert Bitext(first).source_tags[:2] == ["DT", "NN"]
