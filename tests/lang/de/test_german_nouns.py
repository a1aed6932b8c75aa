import gzip

import pytest

from spacy_pronoun.lang.lexicons import LEXICONS, read_lexicon
from spacy_pronoun.util.errors import InputError


@pytest.fixture
def find(german, read):
    def find(text, head, glossary=None, source=None):
        doc = read(text, source)
        [phrase] = [p for p in german.noun_phrases(doc, glossary or {}) if doc[p.head].text == head]
        return phrase

    return find


@pytest.mark.parametrize(
    ("text", "head", "expected"),
    [
        ("Der Ordner ist leer.", "Ordner", "m"),
        ("Die Ordner sind leer.", "Ordner", "p"),
        ("Das steht in der Datei.", "Datei", "f"),
        ("Wir warten im Bereich.", "Bereich", "m"),
        ("Datei speichern", "Datei", "f"),
        ("Wir stehen vor der Zeppelingaragentür.", "Zeppelingaragentür", "f"),
        ("Wir arbeiten mit dem WLAN-Schlüssel.", "WLAN-Schlüssel", "m"),
        ("Ich mag das Teil.", "Teil", "n"),
        ("Ich mag den Teil.", "Teil", "m"),
        ("Wir schreiben in einem Blog.", "Blog", "mn"),
        ("Der Leiter kommt.", "Leiter", "m"),
        ("Wir stehen auf der Leiter.", "Leiter", "f"),
        ("Ich sehe einen Quorx.", "Quorx", "m"),
        ("Wir rechnen mit Verquorxung.", "Verquorxung", "f"),
        ("Das Mädchen lacht.", "Mädchen", "mfn"),
        ("Die Person lacht.", "Person", "mf"),
        ("Das Team gewinnt.", "Team", "np"),
        ("Wir nutzen GIMP.", "GIMP", "mfnp"),
        ("Wir kaufen eine SSD.", "SSD", "f"),
        ("Ich suche ein Programm, das Fenster öffnet.", "Fenster", "np"),
        ("Wir sehen das vom Benutzer gewählte Thema.", "Thema", "n"),
        ("Der Tisch und der Stuhl sind neu.", "und", "p"),
        ("Nimm den Tisch oder die Bank.", "oder", "mfp"),
    ],
)
def test_allowed_agreements(find, letters, text, head, expected):
    assert letters(find(text, head).allowed) == expected


def test_the_glossary_comes_first_and_keeps_the_number(find, letters):
    glossary = {"commit": "Neut", "quorx": "Fem"}
    commit = find("Der Commit fehlt.", "Commit", glossary)
    assert (letters(commit.allowed), commit.evidence) == ("n", "glossary")
    assert letters(find("Die Commits fehlen.", "Commits", glossary).allowed) == "p"
    assert letters(find("Wir reden über Test-Quorx.", "Test-Quorx", glossary).allowed) == "f"


def test_a_placeholder_belongs_to_the_noun_before_it(german, read, letters):
    doc = read("Die Datei „%s“ fehlt.", "The file '%s' is missing.")
    [phrase] = german.noun_phrases(doc, {})
    assert (doc[phrase.head].text, letters(phrase.allowed), phrase.end) == ("Datei", "f", 4)


def test_a_placeholder_alone_allows_everything(german, read, letters):
    [phrase] = german.noun_phrases(read("%s fehlt.", "%s is missing."), {})
    assert (phrase.kind, letters(phrase.allowed), phrase.evidence) == ("name", "mfnp", "none")


def test_kinds_and_roles(german, read):
    doc = read("Die Lehrerin legt den Deckel der Kiste auf den Drucker.")
    assert [(p.kind, p.role) for p in german.noun_phrases(doc, {})] == [
        ("person", "subject"),
        ("thing", "object"),
        ("thing", "other"),
        ("thing", "prepositional"),
    ]


@pytest.mark.parametrize("text", ["Speichern Sie den Text.", "Stelle den Text wieder her."])
def test_an_order_is_no_noun(german, read, text):
    doc = read(text)
    assert [doc[phrase.head].text for phrase in german.noun_phrases(doc, {})] == ["Text"]


def test_the_lexicon_is_small_and_credited():
    path = LEXICONS / "de.tsv.gz"
    assert path.stat().st_size < 1_000_000
    assert "Wiktionary" in gzip.decompress(path.read_bytes()).decode().split("\n")[1]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"plain text", "not a lexicon"),
        (gzip.compress(b"spacy-pronoun lexicon 1\n#\nf\ttuer")[:-6], "damaged"),
        (gzip.compress(b"spacy-pronoun lexicon 2\n#"), "too new"),
    ],
)
def test_other_files_are_refused_as_lexicons(tmp_path, data, message):
    (tmp_path / "de.tsv.gz").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_lexicon(tmp_path / "de.tsv.gz")
