import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_pronoun.lang import Agreement
from spacy_pronoun.lang.grammar import HIDDEN


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Er ist leer.", [("Er", "subject", "m")]),
        ("Sie ist leer.", [("Sie", "subject", "f")]),
        ("Dann sind sie leer.", [("sie", "subject", "p")]),
        ("Wir löschen sie.", [("sie", "object", "fp")]),
        ("Sie können es löschen.", [("es", "object", "n")]),
        ("Wir vertrauen ihm.", [("ihm", "object", "mn")]),
        ("Ich rechne mit ihnen.", [("ihnen", "stressed", "p")]),
        ("Das ist für sie.", [("sie", "stressed", "fp")]),
        ("Klicken Sie, um ihn zu öffnen.", [("ihn", "object", "m")]),
        ("Ich habe ihr geholfen.", [("ihr", "object", "f")]),
        ("Ich hab's gefunden.", [("'s", "object", "n")]),
        ("Blende sie ein.", [("sie", "object", "fp")]),
        ("Wir warten, bis sie geprüft und gelöscht werden.", [("sie", "subject", "fp")]),
        ("Wenn Sie wollen, helfe ich Ihnen.", []),
        ("Wo ist ihr Koffer?", []),
        ("Wann kommt ihr?", []),
        ("Wählen Sie ES oder FR.", []),
        ("Das ist Anna's Laden.", []),
        ("", []),
    ],
)
def test_forms_and_roles(german, read, letters, text, expected):
    found = german.pronouns(read(text))
    assert [(text[p.start : p.end], p.role, letters(p.allowed)) for p in found] == expected


@pytest.mark.parametrize(
    ("source", "target", "count"),
    [
        ("They can swim.", "Sie können schwimmen.", 1),
        ("You can swim.", "Sie können schwimmen.", 0),
        ("They can be removed.", "Sie können sie entfernen.", 1),
        ("Click here.", "Klicken sie hier.", 0),
    ],
)
def test_the_source_tells_polite_sie_from_they(german, read, source, target, count):
    assert len(german.pronouns(read(target, source))) == count


@pytest.mark.parametrize(
    "text",
    [
        "Es regnet.",
        "Hier gibt es keinen Drucker.",
        "Wie geht's dir?",
        "Es handelt sich um einen Irrtum.",
        "Es ist ein alter Drucker.",
        "Es sind zwei.",
        "Es wurde keine Datei gefunden.",
        "Es wurde nichts gespeichert.",
        "Es fehlt ein Wert.",
        "Es ist wichtig, die Tür zu schließen.",
        "Es scheint, dass niemand kommt.",
        "Der Schalter macht es möglich, die Liste zu ordnen.",
        "Versuchen Sie es später.",
    ],
)
def test_impersonal_es(german, read, text):
    assert [pronoun.impersonal for pronoun in german.pronouns(read(text))] == [True]


@pytest.mark.parametrize(
    "text",
    [
        "Es ist leer.",
        "Es wurde aus dem Ordner gelöscht.",
        "Es enthält einen Fehler.",
        "Es zeigt, dass wir recht haben.",
        "Es ist so groß, dass wir staunen.",
        "Ich gebe es dir.",
        "Wir öffnen es, um die Liste zu sehen.",
    ],
)
def test_es_that_may_stand_for_a_noun(german, read, text):
    assert [pronoun.impersonal for pronoun in german.pronouns(read(text))] == [False]


def test_no_tag_depends_on_which_pronoun_stands_elsewhere(read):
    def analysis(pronoun):
        doc = read(f"Die Leiter fehlt, weil {pronoun} die Arbeiter zum Streichen brauchen.")
        return [(token.pos_, str(token.morph)) for token in doc if token.text != pronoun]

    assert all(analysis(other) == analysis("er") for other in ("sie", "es", "ihn", "ihm"))


def test_twins_in_another_gender_are_hidden_alike(german, read):
    def hidden(text):
        doc = read(text)
        masks = german.hide_gender(doc)
        return [masks.get(token.i, token.text) for token in doc]

    masculine = hidden("Er ändert seine Farbe, wenn Sie ihn drehen.")
    assert masculine == hidden("Sie ändert ihre Farbe, wenn Sie sie drehen.")
    assert masculine.count(HIDDEN) == 3


@pytest.mark.parametrize(
    "forms", ["er sie es ihn ihm", "der die das", "ein eine einen", "unser unsere", "seine ihre"]
)
def test_genders_share_a_stem(german, forms):
    assert len(set(map(german.neutralize, forms.split()))) == 1


WORDS = """er sie es Sie Es ihn ihm ihr ihnen geht's 's sein ihre der die das den , . : ( ) " - und
oder weil um zu mit als ist sind wird öffnen gelöscht Datei Ordner neue %s Ein- ? \n""".split(" ")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=10), st.sampled_from(["Masc", "Fem", "Neut"]))
def test_any_text_gives_well_formed_answers(german, read, words, gender):
    doc = read(" ".join(words))
    pronouns = german.pronouns(doc)
    assert german.may_hold_pronoun(doc.text) or not pronouns
    for phrase in german.noun_phrases(doc, {"datei": "Neut"}):
        assert phrase.allowed
        assert phrase.start <= phrase.head < phrase.end
    for pronoun in pronouns:
        for agreement in Agreement(gender, "Sing"), Agreement(gender, "Plur"):
            assert german.spell(doc, pronoun, agreement).isalpha()
            repair = german.rewrite(doc, {pronoun: agreement}, pronouns)
            assert not (repair.edits and repair.refusal)
            assert all(doc.text[edit.start : edit.end] == edit.old for edit in repair.edits)
    assert all(HIDDEN in text for text in german.hide_gender(doc).values())
