import io
import json
import pickle
import random
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_pronoun import InputError
from spacy_pronoun.analogy.translation import Memory, Translator, build_memory
from spacy_pronoun.analogy.translation.evaluation import hold_out, run_trials, summarize
from spacy_pronoun.analogy.translation.memory_files import read_entries

# The worked example of Takeya and Lepage, section 1.
PAPER = [
    ("ernste programme", "programmes sérieux"),
    ("ein ernstes programm", "un programme sérieux"),
    ("große programme und", "gros programmes et"),
    ("das ernste programm", "le programme sérieux"),
]


def best(entries, text):
    return Translator(build_memory(entries)).translate(text, min_confidence=0)[0]


def test_the_papers_example():
    text = "ein großes programm und"
    found = Translator(build_memory(PAPER)).translate(text, 2, 0)
    assert ("un gros programme et", "analogy") in [(t.text, t.method) for t in found]
    (first,) = Translator(build_memory([*PAPER, ("ein dicker hund", "un gros chien")])).translate(
        text
    )
    assert (first.text, first.method) == ("un gros programme et", "analogy")
    assert sorted((e.source, e.target) for e in first.evidence) == sorted(PAPER[:3])


@pytest.mark.parametrize(
    ("text", "translation", "method"),
    [
        ("Open the file.", "Ouvrez le fichier.", "exact"),
        ("Close the folder.", "Fermez le dossier.", "analogy"),
        ("Wait 12 minutes.", "Attendez 12 minutes.", "repair"),
        ("Wait {delay} minutes.", "Attendez {delay} minutes.", "repair"),
        ("Page 3 of 1", "Page 3 sur 1", "repair"),
        ("{n} files were copied.", "{n} fichiers ont été copiés.", "repair"),
        (
            "If the page is empty, choose a printer.",
            "Si la page est vide, choisissez une imprimante.",
            "repair",
        ),
        ("12:30", "12:30", "chunks"),
    ],
)
def test_methods(translator, text, translation, method):
    first = translator.translate(text, min_confidence=0.5)[0]
    assert (first.text, first.method, first.uncovered) == (translation, method, ())
    memory = translator.memory
    for example in first.evidence:
        assert example.target.lower() in memory.targets[example.entry].lower()


def test_a_new_word_form_by_analogy():
    entries = [("walk", "marcher"), ("walked", "marché"), ("talk", "parler")]
    assert best(entries, "talked").text == "parlé"


def test_chunks_are_reordered():
    colours = [("red", "rouge"), ("green", "verte"), ("black", "noire"), ("white", "blanche")]
    things = [("door", "porte"), ("box", "boîte"), ("house", "maison"), ("car", "voiture")]
    pairs = [(f"a {a} {n}", f"une {m} {b}") for (a, b), (n, m) in product(colours, things)]
    entries = [*pairs[1:], *((f"a {n}", f"une {m}") for n, m in things), ("and", "et")]
    first = best(entries, " and ".join(["a red door"] * 5))
    assert (first.text, first.method) == (" et ".join(["une porte rouge"] * 5), "chunks")


def test_an_entry_with_the_same_case_comes_first():
    entries = [("Open", "Ouvrir"), ("Open", "Ouvrir"), ("open", "ouvrir")]
    assert [best(entries, text).text for text in ("Open", "open")] == ["Ouvrir", "ouvrir"]
    assert best(entries, "OPEN").confidence < 1


def test_the_same_context_counts_for_more_than_the_accelerator():
    entries = [("_Print", "_Imprimer", "verb"), ("Print", "Tirage", "noun")]
    (found,) = Translator(build_memory(entries)).translate("_Print", context="noun")
    assert found.text == "_Tirage"


def test_uncovered_words_are_shown(translator):
    assert translator.translate("Open the archive.", 1, 0)[0].uncovered == ("archive",)
    assert "n't" in translator.translate("We didn't open the file.", 1, 0)[0].text.split()
    last = translator.translate("Whales sing beneath the ice.", 1, 0)[0]
    assert last.method == "fuzzy"
    assert last.uncovered == ("Whales", "sing", "beneath", "ice")


def test_a_translation_that_loses_a_number_is_withheld(translator):
    assert translator.translate("Whales sing 7 songs beneath ice.", 1, 0) == []
    assert "5" in best([("5 cats", "cinq chats")], "5 cats").text


words = st.sampled_from(["Open", "the", "file", "5", "-7", "%s", "%d", "<b>", ".", "\ufffc", "'s"])
texts = st.lists(words | st.text(max_size=4), max_size=9).map(" ".join)


@settings(max_examples=40)
@given(st.lists(st.tuples(texts, texts), max_size=5), texts)
def test_any_memory_and_any_text(entries, text):
    translator = Translator(build_memory([("the file", "le fichier"), *entries]))
    for found in translator.translate(text, 5, 0), translator.translate_chunk(text, 5, 0):
        confidences = [translation.confidence for translation in found]
        assert confidences == sorted(confidences, reverse=True)
        assert all(0 <= confidence <= 1 for confidence in confidences)
        for draft in (t.text for t in found if t.method != "exact"):
            assert all(
                draft.count(part) == text.count(part) for part in ("%s", "%d", "<b>", "\ufffc")
            )


def test_long_segments(translator):
    assert (
        translator.translate("Open the file. " * 200)[0].text
        == ("Ouvrez le fichier. " * 200).strip()
    )
    assert translator.translate("file " * 5000) == []


def test_round_trips(memory, root):
    for copy in (
        Translator(Memory.from_bytes(memory.to_bytes())),
        pickle.loads(pickle.dumps(Translator(memory))),
        Translator(Memory.load(root / "tests/fixtures/memory-v1")),
        Translator(Memory.load(root / "tests/fixtures/memory-v2")),
    ):
        assert copy.translate("Close the folder.")[0].text == "Fermez le dossier."


def test_a_memory_of_version_1_opens_whole(root):
    stored = np.load(root / "tests/fixtures/memory-v1")
    memory = Memory.load(root / "tests/fixtures/memory-v1")
    for name in "languages", "sources", "targets", "markers":
        assert getattr(memory, name) == json.loads(stored[f"_{name}"].tobytes())


def test_confidence_is_calibrated_on_the_memory():
    things = [(f"{a}{b}ing", f"{b}{a}ette") for a, b in product("bcdfg", "lmnr")]
    actions = [(f"{a}opy", f"{a}uter") for a in "bcdfghj"]
    regular = [(f"{v} the {n}", f"{w} la {m}") for (v, w), (n, m) in product(actions, things)]
    articles = random.Random(0).choices(["la", "une", "cette", "sa", "votre"], k=len(regular))
    erratic = [(s, t.replace("la", a, 1)) for (s, t), a in zip(regular, articles, strict=True)]
    assert build_memory(regular).calibration[1] > build_memory(erratic).calibration[1]
    assert build_memory(PAPER).calibration == [1, 0]


def test_threads_do_not_change_the_memory():
    assert build_memory(PAPER, threads=1).to_bytes() == build_memory(PAPER, threads=3).to_bytes()


def test_bad_memories(memory):
    with pytest.raises(InputError, match="no entry"):
        build_memory([("alone", " ")])
    with pytest.raises(InputError, match="cut: not a saved memory"):
        Memory.from_bytes(memory.to_bytes()[:-99], "cut")
    np.savez(newer := io.BytesIO(), memory_version=3)
    with pytest.raises(InputError, match="format 3"):
        Memory.from_bytes(newer.getvalue())


def test_held_out_sources_leave_with_all_their_entries():
    entries = [(f"s{i % 10}", f"t{i}") for i in range(20)]
    kept, held = hold_out(entries, 99)
    assert len(kept) == 16
    assert [len(targets) for targets in held.values()] == [2, 2]
    assert held.keys().isdisjoint(source for source, _ in kept)


def test_real_sentences_beat_fuzzy_matching(data):
    entries = read_entries([data / "tatoeba/en-fr.memory.tsv.gz"], ("en", "fr"))[:20_000]
    kept, held = hold_out(entries, 200)
    scores = summarize(run_trials(Translator(build_memory(kept)), held.items()))["all"]
    assert scores["exact"] > scores["fuzzy_exact"] + 10


def test_several_sentences_keep_their_layout(translator):
    (found,) = translator.translate("Close the folder.\n\nWait 7 minutes.")
    assert found.text == "Fermez le dossier.\n\nAttendez 7 minutes."
    assert len(found.evidence) == 4


def test_a_chunk_past_the_limit_is_not_learned():
    memory = build_memory([("a-" * 600, "b-" * 600), ("a key", "une clé")])
    assert memory.chunks.sources == ["a key"]
    assert Translator(memory).translate("a-" * 600)[0].text.lower() == "b-" * 600
