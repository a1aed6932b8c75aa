import pytest
import spacy

from spacy_pronoun import Bitext, InputError, make_doc


def pipeline(aligner, lang="fr"):
    nlp = spacy.blank(lang)
    nlp.add_pipe("word_aligner").aligner = aligner
    return nlp


def linked(nlp, source, target, **options):
    bitext = Bitext(nlp(make_doc(nlp, source, target, **options)))
    return [(bitext.source_words[i], bitext.doc[j].text) for i, j in bitext.links.tolist()]


def test_links_skip_whitespace_and_empty_segments(shipped):
    source, target = (
        ["red  door", "", "lost", "it works"],
        [" porte\trouge", "seul", "", "ça marche"],
    )
    assert linked(pipeline(shipped), source, target) == [
        ("red", "rouge"),
        ("door", "porte"),
        ("it", "ça"),
        ("works", "marche"),
    ]
    assert linked(pipeline(shipped), [], []) == []


def test_given_links_and_docs_without_a_source_need_no_model():
    nlp = pipeline(None)
    assert linked(nlp, "a door", "une porte", links=[[(0, 1)]]) == [("a", "porte")]
    assert not nlp("une porte").spans
    with pytest.raises(InputError, match="train-aligner"):
        linked(nlp, "a door", "une porte")


def test_other_languages_are_refused(shipped):
    with pytest.raises(InputError, match="for en-fr, not en-de"):
        linked(pipeline(shipped, "de"), "a door", "eine Tür")


def test_saved_with_the_pipeline(root, tmp_path):
    nlp = pipeline(None, "xx")
    nlp.config["initialize"]["components"] = {
        "word_aligner": {"path": str(root / "tests/fixtures/aligner-v1")}
    }
    nlp.initialize()
    nlp.config["initialize"]["components"] = {}
    nlp.initialize()
    nlp.to_disk(tmp_path)
    for copy in spacy.load(tmp_path), pipeline(None, "xx").from_bytes(nlp.to_bytes()):
        assert linked(copy, "my car", "ma voiture") == [("my", "ma"), ("car", "voiture")]


def test_align_keeps_lines_in_step(cli, tmp_path):
    (tmp_path / "en").write_text("A red door.\n\nThe car.\nA box\n")
    (tmp_path / "fr").write_text("Une porte rouge.\n\nLa voiture.\nUne boîte\n", "utf-8")
    result = cli("align", tmp_path / "en", tmp_path / "fr")
    assert result.out == "0-0 1-2 2-1 3-3\n\n0-0 1-1 2-2\n0-0 1-1\n"
    result = cli("align", tmp_path / "en", tmp_path / "fr", "--tokenized", "--words")
    assert result.out.splitlines()[2] == "The car.\tLa voiture.\t0-0 1-1"


def test_train_then_align(cli, tmp_path, phrases):
    table, model = tmp_path / "pairs.tsv", tmp_path / "model"
    table.write_text("".join(f"{' '.join(s)}\t{' '.join(t)}\n" for s, t in phrases), "utf-8")
    assert cli("train-aligner", table, "-o", model, "--tokenized", "--target-lang", "ca").code == 0
    assert cli("align", table, "--model", model, "--tokenized").out.startswith("0-0 1-2 2-1\n")
    assert "for en-ca" in cli("align", table, "--model", model, "--target-lang", "fr").err
    assert cli("train-aligner", table, "-o", table).code == 2
    assert cli("align", table, "--model", table).code == 2
