import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun.pipeline.tagger_pipe import BUNDLED
from spacy_pronoun.tagging.sampling import choose_sentences
from spacy_pronoun.tagging.tagger import MAGIC, Tagger
from spacy_pronoun.tagging.training import train_tagger
from spacy_pronoun.util.errors import InputError

ENGLISH = Tagger.load(BUNDLED / "en-fr/source_tagger/model")
FRENCH = Tagger.load(BUNDLED / "en-fr/target_tagger/model")
BLIND = "il elle ils elles ce c' ça ca cela on Il ELLES C’ -il -elle -t-on REPLACE REPLACE_12"


def labelled(text):
    return tuple(zip(*(pair.split("/") for pair in text.split()), strict=True))


def toy_sentences():
    lines = ["the/DT saw/NN broke/VBD ./.", "we/PRP saw/VBD the/DT dog/NN ./."]
    return [labelled(line) for line in lines * 30]


def tag(tagger, text):
    return dict(zip(text.split(), tagger(text.split()), strict=True))


def test_learns_from_context_and_is_repeatable():
    first, second = (train_tagger(toy_sentences(), lang="en", size=4096) for _ in range(2))
    assert first(["the", "saw", "broke"]) == ["DT", "NN", "VBD"]
    assert first(["we", "saw", "the", "saw"]) == ["PRP", "VBD", "DT", "NN"]
    assert first.to_bytes() == second.to_bytes()


def test_determiners_in_raw_text_overrule_the_teacher():
    lines = ["une/DET|Gender=Fem table/NOUN|Gender=Fem", "un/DET|Gender=Masc mur/NOUN|Gender=Masc"]
    sentences = [labelled(line) for line in [*lines * 9, "leur/DET clé/NOUN|Gender=Masc"]]
    tagger = train_tagger(sentences, ["Voici une clé."] * 3, lang="fr", size=4096)
    assert tagger(["leur", "clé"])[1] == "NOUN|Gender=Fem|Number=Sing"


def test_no_text_is_refused():
    with pytest.raises(InputError, match="no text"):
        train_tagger([], lang="en")


def test_sampling_prefers_new_words_and_shares_the_budget():
    common = [f"the cat {'sat ' * n}" for n in range(1, 20)]
    chosen = choose_sentences([[*common, "a yak", "the yak"], ["un chat"]], 40)
    assert {"a yak", "the yak", "un chat"} <= set(chosen)
    assert len(chosen) < 10


@pytest.mark.parametrize(
    ("noun", "features"),
    [
        ("clé", "Fem|Number=Sing"),
        ("ascenseur", "Masc|Number=Sing"),
        ("eau", "Fem|Number=Sing"),
        ("problème", "Masc|Number=Sing"),
        ("fourmis", "Fem|Number=Plur"),
        ("musées", "Masc|Number=Plur"),
        ("zorglubisation", "Fem|Number=Sing"),
        ("zorglubages", "Masc|Number=Plur"),
    ],
)
def test_noun_gender_needs_no_determiner(noun, features):
    determiner = "nos" if "Plur" in features else "notre"
    assert tag(FRENCH, f"Voici {determiner} {noun} .")[noun] == f"NOUN|Gender={features}"


def test_a_noun_with_two_genders_follows_its_determiner():
    assert "Gender=Fem" in tag(FRENCH, "Voici la tour .")["tour"]
    assert "Gender=Masc" in tag(FRENCH, "Voici le tour .")["tour"]


def test_ce_is_told_by_what_follows():
    assert tag(FRENCH, "Prends ce livre .")["ce"].startswith("DET")
    assert tag(FRENCH, "Mais ce sera long .")["ce"].startswith("PRON")


AROUND = "ferme porte la le est sont cassé grande livre , . ? - -t que se bien Marie tour xyzé"


@given(st.lists(st.sampled_from([*AROUND.split(), *["_"] * 5, "Est-_"]), max_size=12), st.data())
def test_blind_words_change_no_other_tag(template, data):
    def others():
        choices = [BLIND.split(), [word for word in BLIND.split() if "-" not in word]]
        words = [w.replace("_", data.draw(st.sampled_from(choices[w != "_"]))) for w in template]
        labels = FRENCH(words, [0, len(words) // 2])
        return [label for label, word in zip(labels, template, strict=True) if word != "_"]

    assert others() == others()


@pytest.mark.parametrize("cut", ["Va-t-il", "Va -t -il", "Va -t-elle", "Va -t - on", "Va - il"])
def test_inversions_are_read_alike(cut):
    labels = FRENCH([*cut.split(), "rester", "ferme", "?"])
    assert labels[0].startswith("VERB")
    assert labels[-3:] == FRENCH(["Va", "il", "rester", "ferme", "?"])[-3:]


def test_tokenisers_and_spellings_agree():
    plain = FRENCH(["Aujourd'hui", ",", "l'", "été", "est", "fini"])
    assert FRENCH(["Aujourd’", "hui", ",", "l’", "e\u0301te\u0301", "est", "fini"])[1:] == plain
    assert ENGLISH(["It", "doesn", "’t", "work"]) == ["PRP", "VBZ", "RB", "VB"]
    assert ENGLISH(["We", "cannot", "work"]) == ["PRP", "MD", "VB"]
    assert FRENCH(["Pouvons-nous", "partir", "?"])[0].startswith("VERB")


@given(st.lists(st.text(max_size=6) | st.text("-'tilREPLACE_ "), max_size=8))
def test_any_word_gets_a_label_and_whitespace_changes_nothing(words):
    labels = FRENCH(words)
    assert len(labels) == len(words)
    assert FRENCH([piece for word in words for piece in (word, "\xa0")])[::2] == labels


def test_pickling_keeps_the_tags():
    words = ["The", "lamps", "broke"]
    assert pickle.loads(pickle.dumps(ENGLISH))(words) == ENGLISH(words) == ["DT", "NNS", "VBD"]


def test_format_1_opens(root):
    tagger = Tagger.load(root / "tests/fixtures/v1.tagger")
    assert tagger(["we", "saw", "the", "saw"]) == ["PRP", "VBD", "DT", "NN"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-9], "truncated"),
        (lambda data: b"", "not a tagger"),
        (lambda data: MAGIC + b"\x63" + data, "format 99"),
    ],
)
def test_a_bad_file_is_refused_by_name(root, tmp_path, damage, message):
    path = tmp_path / "bad.tagger"
    path.write_bytes(damage((root / "tests/fixtures/v1.tagger").read_bytes()))
    with pytest.raises(InputError, match=f"bad.tagger: .*{message}"):
        Tagger.load(path)
