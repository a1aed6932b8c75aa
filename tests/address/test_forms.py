"""Each case marks the expected words of its translation: [informal] and {formal}."""

import re
import subprocess
import sys
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun.lang.de.address import forms_of_address as german
from spacy_pronoun.lang.fr.address import forms_of_address as french

FRENCH = [
    ("You can close your tabs.", "[Tu] peux fermer [tes] onglets."),
    ("We have sent you a code.", "Nous [t’]avons envoyé un code."),
    ("This one is yours.", "Celle-ci est la [tienne]."),
    ("Sign in", "Connecte-[toi]"),
    ("Do you want your key?", "Voulez-{vous} {votre} clé ?"),
    ("ARE YOU SURE?", "ES-[TU] SÛR ?"),
    ("Please wait.", "{Veuillez} patienter."),
    ("Do not forget the key.", "N'{oubliez} pas la clé."),
    ("Make a copy.", "{Faites} une copie."),
    ("Click here.", "[Clique] ici."),
    ("It failed, please try again.", "Échec, [réessaie]."),
    ("Please restart the server.", "[Redémarre] le serveur."),
    ("Don't forget the key.", "N'[oublie] pas la clé."),
    ("Open it.", "[Ouvre]-le."),
    ("Close the door!", "[Ferme] la porte !"),
    ("Your tone is rude.", "[Ton] ton est impoli."),
    ("Change your ringtone", "Changer [ton] signal"),
    ("Your appointment", "[Ton] rendez-vous"),
    # Descriptions of what the program does.
    ("Open the file", "Ouvre le fichier"),
    ("Opens the file.", "Ouvre le fichier."),
    ("Try to find a server", "Essaie de trouver un serveur"),
    ("Enter a value between 1 and 9", "Entre 1 et 9"),
    ("Please note: saves your work", "Attention : enregistre {votre} travail"),
    ("Listen", "Écoute"),
    ("Remaining: 3; please report it", "Erreur : reste 3 ; merci de le signaler"),
    # Words that only look the same.
    ("The tone filter needs your key", "Le filtre de ton exige une clé"),
    ("UT", "TU"),
    ("Choose a skin tone", "Choisir le ton chair"),
    ("Warm tone", "Ton chaud"),
    ("New appointment", "Nouveau rendez-vous"),
    ("One moment, please", "Un instant, s'il vous plaît"),
    ("He fell silent.", "Il s'est tu."),
    ("So that it fits", "Pour qu'il tienne"),
    ("Is there a file?", "Y a-t'il un fichier ?"),
    ("Tamil (ta)", "Tamoul (ta)"),
    ("Universal time", "Heure TU locale"),
    ("Enough copies were made at Lopez's.", "Assez de copies sont faites chez Lopez."),
]
GERMAN = [
    ("You can close your tabs.", "[Du] kannst [deine] Tabs schließen."),
    ("Save the changes?", "Willst [du] die Änderungen speichern?"),
    ("We sent you a code.", "Wir haben [Dir] einen Code geschickt."),
    ("You have your keys.", "[Ihr] habt [eure] Schlüssel."),
    ("You can close your tabs.", "{Sie} können {Ihre} Tabs schließen."),
    ("Your files are safe. They are copied.", "{Ihre} Dateien sind sicher. Sie werden kopiert."),
    ("You can keep them.", "{Sie} können sie behalten."),
    ("Unplug it.", "Trennen {Sie} es."),
    ("ARE YOU SURE?", "BIST [DU] SICHER?"),
    ("Click here.", "[Klicke] hier."),
    ("Please restart the server.", "Bitte [starte] den Server neu."),
    ("Enter a name", "[Gib] einen Namen ein"),
    ("Open the file.", "[Öffne] die Datei."),
    # Progress and commands to the program.
    ("Saving file...", "Speichere Datei..."),
    ("Please wait, loading data", "Bitte warten, lade Daten"),
    ("Open file", "Öffne Datei"),
    ("Press", "Drücke"),
    ("Copy messages to clipboard.", "Kopiere Meldungen in die Zwischenablage."),
    ("Print the version", "Gib die Version aus"),
    # The third person.
    ("They are missing.", "Sie fehlen."),
    ("It is the file that you chose.", "Sie ist die gewählte Datei."),
    ("They can help you.", "Sie können helfen."),
    ("Their names are kept.", "Ihre Namen bleiben."),
    ("Files open when they are ready.", "Dateien öffnen sich, wenn Sie bereit sind."),
    ("He gives her the key.", "Er gibt ihr den Schlüssel."),
    # Words that only look the same.
    ("Run du to see the size.", "Mit du wird die Größe gezeigt."),
    ("Show disk usage", "DU anzeigen"),
    ("Prince Edward Island", "Île du Prince-Édouard"),
    ("Use this directory", "Dieses Dir verwenden"),
    ("Price in euros", "Preis in EUR"),
]


def marked(find, source, target):
    for word in reversed(find(source, target)):
        left, right = "[]" if word.form == "informal" else "{}"
        inside = target[word.start : word.end]
        target = target[: word.start] + left + inside + right + target[word.end :]
    return target


@pytest.mark.parametrize(("source", "expected"), FRENCH)
def test_french(source, expected):
    assert marked(french, source, re.sub(r"[\[\]{}]", "", expected)) == expected


@pytest.mark.parametrize(("source", "expected"), GERMAN)
def test_german(source, expected):
    assert marked(german, source, re.sub(r"[\[\]{}]", "", expected)) == expected


@pytest.mark.parametrize(
    ("source", "target", "several"),
    [
        ("Are you ready?", "Vous êtes prêt ?", False),
        ("Are you ready?", "Vous êtes prêts ?", True),
        ("Both of you can play.", "Vous pouvez jouer.", True),
        ("Friends, come here.", "Venez ici.", True),
        ("You and your friend can play.", "Vous pouvez jouer.", True),
        ("You can play.", "Vous pouvez tous jouer.", True),
        ("You have all the files.", "Vous avez tous les fichiers.", False),
        ("Invite your friends.", "Invitez vos amis.", False),
    ],
)
def test_vous_may_be_plural_only_with_a_sign_of_it(source, target, several):
    assert {word.may_be_plural for word in french(source, target)} == {several}


WORDS = st.sampled_from(
    "tu t' ton vous Cliquez clique -le du Sie Ihr ihr habt bitte gib you please . , ! İ ß".split()
)
TEXTS = st.lists(WORDS | st.text(max_size=3), max_size=12).map(" ".join)


@given(TEXTS, TEXTS, st.sampled_from([french, german]))
def test_words_lie_in_the_text_in_order(source, target, find):
    offsets = [offset for word in find(source, target) for offset in (word.start, word.end)]
    assert offsets == sorted(offsets)
    assert all(0 <= offset <= len(target) for offset in offsets)


@pytest.mark.parametrize("piece", ["du ", "Sie. ", "ton a", "Clique, ", "a", " ", "\n"])
def test_a_long_segment_takes_linear_time(piece):
    start = time.process_time()
    for find in french, german:
        find("word " * 10_000, piece * (50_000 // len(piece)))
    assert time.process_time() - start < 3


def test_spacy_is_not_imported():
    modules = "checker.address", "lang.fr.address", "lang.de.address"
    imports = ", ".join(f"spacy_pronoun.{name}" for name in modules)
    program = f"import sys, {imports}; print('spacy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
