"""A draft is right or withheld, and its markup is the source's."""

import pytest

from spacy_pronoun.analogy.translation import Translator, build_memory

NEGATIVE = [
    ("The file does not exist.", "Le fichier n'existe pas."),
    ("The folder does not exist.", "Le dossier n'existe pas."),
    ("Never delete the folder.", "Ne supprimez jamais le dossier."),
    ("Enable the printer.", "Activez l'imprimante."),
    ("Disable the window.", "Désactivez la fenêtre."),
    ("Could not print the file.", "Impossible d'imprimer le fichier."),
    ("Could not print the page.", "Impossible d'imprimer la page."),
]
WITH_CODE = [
    ("Choose the apksigner file.", "Choisissez le fichier apksigner."),
    ("Open the scenes folder.", "Ouvrez le dossier des scènes."),
    ("Delete the folder assets/*.", "Supprimez le dossier assets/*."),
    ("Read :func:`open` again.", "Relisez :func:`open`."),
    ("The name is %s.", "Le nom est %s."),
]


@pytest.fixture(scope="module")
def careful(memory):
    entries = zip(memory.sources, memory.targets, strict=True)
    return Translator(build_memory([*entries, *NEGATIVE, *WITH_CODE], languages=("en", "fr")))


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("The file does exist.", "Le fichier existe."),
        ("The file is not empty.", "Le fichier n'est pas vide."),
        ("Do not delete the file.", "Ne supprimez pas le fichier."),
        ("Never close the file.", "Ne fermez jamais le fichier."),
        ("Could print the file.", "A pu imprimer le fichier."),
        ("We could open the file.", "Nous avons pu ouvrir le fichier."),
        ("Disable the printer.", "Désactivez l'imprimante."),
        ("Enable the window.", "Activez la fenêtre."),
        ("Open the archive.", "Ouvrez l'archive."),
        ("Wait 5 seconds.", "Attendez 5 secondes."),
    ],
)
def test_a_draft_is_right_or_withheld_at_any_confidence_but_zero(careful, text, right):
    assert [draft.text for draft in careful.translate(text, 1, 0.001)] in ([], [right])
    assert careful.translate(text, min_confidence=0)


@pytest.mark.parametrize("size", [1, 2])
def test_a_memory_of_nothing_but_negations(size):
    assert (
        Translator(build_memory(NEGATIVE[:size])).translate("The file does exist.", 3, 0.001) == []
    )


def test_doubts_name_the_word(careful):
    assert "not translated: archive" in careful.translate("Open the archive.", 1, 0)[0].doubts
    entries = [("walk", "marcher"), ("walked", "marché"), ("talk", "parler")]
    (made_up,) = Translator(build_memory(entries)).translate("talked", 1, 0)
    assert made_up.doubts == ("unknown word: parlé",)


def test_another_entrys_name_is_not_kept(careful):
    assert careful.translate("Choose the adb file.", 1, 0)[0].text == "Choisissez le fichier adb."


@pytest.mark.parametrize(
    ("text", "translation"),
    [
        ("Delete the folder scenes/*.", "Supprimez le dossier scenes/*."),
        ("Read :func:`close` again.", "Relisez :func:`close`."),
        *((f"The name is {p}.", f"Le nom est {p}.") for p in ("%.*s", "%0*x", "%'d", "{:>8}")),
        ("&Open the file.", "&Ouvrez le fichier."),
        ("_Save the file.", "Enregi_strez le fichier."),
        ("OPEN THE FILE.", "OUVREZ LE FICHIER."),
        ("Open the file.\nSave the page.", "Ouvrez le fichier.\nEnregistrez la page."),
        ("Open the\nfile.", "Ouvrez le\nfichier."),
    ],
)
def test_markup_and_layout_stay(careful, text, translation):
    assert careful.translate(text)[0].text == translation


def test_an_icu_message_is_not_half_translated(careful):
    text = "{n, plural, one {Open the file.} other {Open the folder.}}"
    assert careful.translate(text, 1, 0.001) == []
