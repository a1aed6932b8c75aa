import pytest

from spacy_pronoun.lang import Agreement

MASC, FEM, NEUT = (Agreement(gender, "Sing") for gender in ("Masc", "Fem", "Neut"))
PLUR = Agreement("Masc", "Plur")


def repaired(doc, repair):
    assert repair.refusal is None
    text = doc.text
    for edit in reversed(repair.edits):
        text = text[: edit.start] + edit.new + text[edit.end :]
    return text


@pytest.mark.parametrize(
    ("text", "agreement", "expected"),
    [
        ("Es ist leer.", MASC, "Er ist leer."),
        ("Löschen Sie es.", MASC, "Löschen Sie ihn."),
        ("Wenn es fehlt, legen wir es an.", MASC, "Wenn er fehlt, legen wir ihn an."),
        ("Tom nimmt den Hut und wirft es weg.", MASC, "Tom nimmt den Hut und wirft ihn weg."),
        ("Der Hund sieht es.", MASC, "Der Hund sieht ihn."),
        ("Klicken Sie, um sie zu öffnen.", MASC, "Klicken Sie, um ihn zu öffnen."),
        ("Wir arbeiten mit ihm.", FEM, "Wir arbeiten mit ihr."),
        ("Ich hab's gefunden.", MASC, "Ich hab ihn gefunden."),
        ("Es ändert seine Farbe.", FEM, "Sie ändert ihre Farbe."),
        ("Es ändert seine Farbe.", MASC, "Er ändert seine Farbe."),
        ("Wegen seiner Größe ist es langsam.", FEM, "Wegen ihrer Größe ist sie langsam."),
        ("Legen Sie es an seinen Platz.", FEM, "Legen Sie sie an ihren Platz."),
        ("Sie kennt Ihren Namen.", MASC, "Er kennt Ihren Namen."),
        ("Es kann leer sein.", FEM, "Sie kann leer sein."),
        ("Er, der alles weiß, schweigt.", FEM, "Sie, die alles weiß, schweigt."),
        ("Dann wird es gelöscht.", PLUR, "Dann werden sie gelöscht."),
        ("Dann werden sie gelöscht.", FEM, "Dann wird sie gelöscht."),
    ],
)
def test_a_chain_is_rewritten_whole(german, read, text, agreement, expected):
    doc = read(text)
    changes = dict.fromkeys(german.pronouns(doc), agreement)
    assert repaired(doc, german.rewrite(doc, changes, [])) == expected


@pytest.mark.parametrize(
    ("text", "agreement", "reason"),
    [
        ("Das ist die Datei, die es enthält.", MASC, "subject or the object"),
        ("Der Mann legt es in seine Tasche.", FEM, "whose 'seine'"),
        ("Es ist kaputt. Sein Deckel fehlt.", FEM, "whose 'Sein'"),
        ("Wir warten auf ihn.", NEUT, "preposition"),
        ("Ihn habe ich gesehen.", NEUT, "open a clause"),
        ("Er ist der beste.", FEM, "change too"),
        ("Sie ist Lehrerin.", MASC, "change too"),
        ("Er ist gut, der Wein.", FEM, "'Wein'"),
        ("Dann läuft es.", PLUR, "number"),
        ("Dann ist es leer und wird gelöscht.", PLUR, "number"),
        ("Ich kenne die meisten von ihnen.", FEM, "plural"),
        ("Es regnet.", MASC, "no noun"),
    ],
)
def test_a_doubt_is_a_refusal(german, read, text, agreement, reason):
    doc = read(text)
    repair = german.rewrite(doc, dict.fromkeys(german.pronouns(doc), agreement), [])
    assert repair.edits == ()
    assert reason in repair.refusal


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("The program opens it.", "Das Programm öffnet es.", "ihn"),
        ("We wait because it opens the program.", "Wir warten, weil es das Programm öffnet.", "er"),
        ("It can be deleted.", "Man kann es löschen.", "ihn"),
    ],
)
def test_the_clause_and_the_source_settle_the_case(german, read, source, target, expected):
    doc = read(target, source)
    [pronoun] = german.pronouns(doc)
    assert german.spell(doc, pronoun, MASC) == expected
    assert [edit.new for edit in german.rewrite(doc, {pronoun: MASC}, []).edits] == [expected]


def test_the_source_shows_that_a_possessive_has_another_owner(german, read):
    doc = read("Tom legt es in seine Tasche.", "Tom puts it in his bag.")
    [pronoun] = german.pronouns(doc)
    assert repaired(doc, german.rewrite(doc, {pronoun: FEM}, [])) == "Tom legt sie in seine Tasche."


def test_another_pronoun_must_be_known_to_stand_for_something_else(german, read):
    doc = read("Wenn es fehlt, legen wir es an.")
    first, second = german.pronouns(doc)
    assert "same thing" in german.rewrite(doc, {first: FEM}, []).refusal
    repair = german.rewrite(doc, {first: FEM}, [second])
    assert repaired(doc, repair) == "Wenn sie fehlt, legen wir es an."


def test_a_chain_may_run_over_segments(german, read):
    doc = read(
        ["Gut.", "Es ist alt.", "Wir brauchen es nicht.", "Seine Frau lacht."],
        ["Good.", "It is old.", "We do not need it.", "His wife laughs."],
    )
    repair = german.rewrite(doc, dict.fromkeys(german.pronouns(doc), FEM), [])
    assert [edit.new for edit in repair.edits] == ["Sie", "sie"]
