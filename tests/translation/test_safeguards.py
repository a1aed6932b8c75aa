"""A draft is right or withheld, and its markup is the source's."""

from itertools import product

import numpy as np
import pytest

from spacy_pronoun.analogy.translation import Translator, build_memory
from spacy_pronoun.analogy.translation.query import Query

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
    ("Missing 'make' command.", "Commande « make » manquante."),
    ("Exclude res/layout from the list", "Exclure res/layout de la liste"),
    ("Tools", "Outils"),
    ("Children", "Enfants"),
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


@pytest.mark.parametrize(
    ("text", "translation"),
    [
        *(
            (f"Choose the {name} file.", f"Choisissez le fichier {name}.")
            for name in ("adb", "apt-get", "python", "Gradle", "build.xml")
        ),
        ("Missing 'ninja' command.", "Commande « ninja » manquante."),
        ("Exclude data/maps from the list", "Exclure data/maps de la liste"),
    ],
)
def test_another_identifier_is_copied(careful, text, translation):
    assert careful.translate(text)[0].text == translation


@pytest.mark.parametrize("word", ["archive", "hidden", "thumbnails"])
def test_an_unknown_word_in_an_identifiers_place_is_not(careful, word):
    assert careful.translate(f"Choose the {word} file.", 1, 0.001) == []


def test_a_placeholder_that_the_memory_lacks_is_as_good_as_one_that_it_has():
    things = ["file", "page", "list", "key", "map", "disk"]
    entries = [(f"{thing} of %s", f"{thing}o de %s") for thing in things]
    translator = Translator(build_memory([*entries, ("tree", "arbo")]))
    known, unknown = (translator.translate(f"tree of {p}", 1, 0)[0] for p in ("%s", "{owner}"))
    assert (known.text, unknown.text) == ("arbo de %s", "arbo de {owner}")
    assert unknown.confidence == pytest.approx(known.confidence, abs=0.05)


@pytest.fixture(scope="module")
def large():
    """A memory in made-up languages that is large enough for every safeguard."""
    nouns = [(f"{a}{b}ing", f"{b}u{a}ette") for a, b in product("bcdfghj", "lmnrst")]
    verbs = [(f"{a}opy", f"va{a}er") for a in "bcdfg"]
    entries = [(f"{v} {n}", f"{w} {m}") for (v, w), (n, m) in product(verbs, nouns)]
    entries += [(f"could not {s}", f"impossible {t}") for s, t in entries[::7]]
    entries += [(f"do not {s}", f"jamais {t}") for s, t in entries[:200:9]]
    entries += [
        ("bopy desert bling", "vaber sable lubette"),
        ("cling or bling", "lucette ou lubette"),
    ]
    return Translator(build_memory(entries, calibrate=False))


def test_a_word_that_is_only_known_with_a_negation(large):
    assert large.translate("could not dopy cming")[0].text == "impossible vader mucette"
    assert 'known only before "not": could' in large.translate("could dopy cming", 1, 0)[0].doubts


def test_a_label_does_not_rest_on_one_longer_entry(large):
    (draft,) = large.translate("desert", 1, 0)
    assert draft.text == "sable"
    assert "seen only once: desert" in draft.doubts


@pytest.mark.parametrize(
    ("text", "draft", "is_anothers"),
    [
        ("bling or cling", "lucette ou lubette", True),
        ("bopy cling bling", "vaber lubette", True),
        ("bling or cling", "lubette ou lucette", False),
        ("bopy bling", "vaber lubette", False),
    ],
)
def test_the_translation_of_a_part_or_of_another_order(large, text, draft, is_anothers):
    query = Query(large.lookup, text)
    words = np.array(query.number(draft.split()), np.int32)
    assert large.lookup.translations.is_anothers(query.words, words) == is_anothers


@pytest.mark.parametrize(
    ("text", "translation"),
    [
        ("Delete the folder scenes/*.", "Supprimez le dossier scenes/*."),
        ("Read :func:`close` again.", "Relisez :func:`close`."),
        *((f"The name is {p}.", f"Le nom est {p}.") for p in ("%.*s", "%0*x", "%'d", "{:>8}")),
        ("&Open the file.", "&Ouvrez le fichier."),
        ("_Save the file.", "Enregi_strez le fichier."),
        ("/Tools/_Open the file.", "/_Outils/Ouvrez le fichier."),
        ("Chil_dren", "_Enfants"),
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
