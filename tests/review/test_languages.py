import pytest

from spacy_pronoun.formats.languages import count_words

ENGLISH = "I found the key.\nIt is broken.\n"
FRENCH = "J'ai trouvé la clé.\nElle est cassée.\n"
GERMAN = "Ich habe den Schlüssel gefunden.\nEr ist kaputt.\n"


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        (ENGLISH, GERMAN, "fr.txt: the translation is in German, not French"),
        (GERMAN, FRENCH, "en.txt: the source is in German, not English"),
        (FRENCH, ENGLISH, "the sides are swapped"),
        (ENGLISH, ENGLISH, "untranslated copy"),
        (FRENCH, FRENCH, "untranslated copy"),
        (ENGLISH, "Ho trovato la chiave.\nNon è una chiave che funziona.\n", "Italian"),
        (ENGLISH, "Я нашёл ключ.\nОн сломан.\n", "another script"),
        (ENGLISH, "Löysin avaimen.\nSehän on rikki.\n", "another language"),
        (ENGLISH, "\n\n", "the translation has no text"),
        (ENGLISH * 900, FRENCH * 400 + GERMAN * 500, "German"),
    ],
    ids=lambda value: value[:12],
)
@pytest.mark.filterwarnings("ignore:.*only one side")
def test_wrong_languages_are_named(cli, pair, source, target, message):
    result = cli("check", *pair(source, target))
    assert (result.code, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("OK", "OK"),
        ("Hello!", "Bonjour !"),
        ("It is in the box.", "Voilà."),
        ("Open\nSave as\nPrint\nPDF", "Ouvrir\nEnregistrer sous\nImprimer\nPDF"),
        ("She sang Les Feuilles mortes.", "Elle a chanté The Sound of Silence."),
        ("42", "42"),
    ],
)
def test_short_correct_files_pass(found, pair, source, target):
    assert found(*pair(source, target)) == []


def test_a_sentence_left_in_english_is_pointed_out(found, pair):
    line = "It is on the table.\n"
    with pytest.warns(UserWarning, match="segment 3 is left in English"):
        found(*pair(ENGLISH + line, FRENCH + line))


def test_words_are_counted_alike_with_any_apostrophe():
    assert count_words("L’été, l\u02bcété et l'e\u0301te\u0301") == {"l'": 3, "été": 3, "et": 1}
