import pytest

from spacy_pronoun import make_doc

CODES = {("Masc", "Sing"): "m", ("Fem", "Sing"): "f", ("Masc", "Plur"): "M", ("Fem", "Plur"): "F"}

# A text, one of its phrases, that phrase's kind, and what it allows: m, f, and in the plural M, F.
PHRASES = """
L'en-tête est ajouté. | L'en-tête | thing | m
Où sont les elfes ? | les elfes | thing | M
Les pages sont là. | Les pages | thing | F
Les sous-fenêtres sont là. | Les sous-fenêtres | thing | F
Voici les plus belles pages. | les plus belles pages | thing | F
Les gueules sont là. | Les gueules | thing | F
La tour est haute. | La tour | thing | f
Les tours sont là. | Les tours | thing | MF
Il a vu la tour. Les tours sont là. | Les tours | thing | F
Prends le porte-clés. | le porte-clés | thing | m
Voici la nouvelle ferme. | la nouvelle ferme | thing | f
Ouvrez la boîte de dialogue. | la boîte de dialogue | thing | f
L'API est stable. | L'API | name | mf
Firefox a bloqué une page. | Firefox | name | mfMF
``parse()`` lit le texte. | \ufdd1 | name | mfMF
La facture %s est prête. | La facture \ufffc | thing | f
%d pages ont été trouvées. | \ufdd0 pages | thing | F
Cliquez sur « Nouvelle page ». | « Nouvelle page » | name | mfMF
La victime est là. | La victime | person | mf
Les recrues sont là. | Les recrues | person | MF
Une élève est là. | Une élève | person | f
L'équipe est là. | L'équipe | thing | fMF
Voici une série de tests. | une série | thing | fM
La plupart des pages sont là. | La plupart | thing | F
L'un des fichiers manque. | L'un | thing | mM
Le livre et les lampes sont là. | Le livre et les lampes | coordination | M
La table, la chaise et la lampe sont là. | La table, la chaise et la lampe | coordination | F
Prends le livre ou la lampe. | le livre ou la lampe | coordination | mfM
"""


def described(tagger, french, text, glossary=None):
    doc = tagger(make_doc(tagger, "Text.", text))
    return {doc[p.start : p.end].text: p for p in french.noun_phrases(doc, glossary or {})}


def code(phrase):
    return "".join(letter for agreement, letter in CODES.items() if agreement in phrase.allowed)


@pytest.mark.parametrize("line", PHRASES.strip().split("\n"))
def test_what_a_phrase_allows(tagger, french, line):
    text, words, kind, allowed = line.split(" | ")
    phrase = described(tagger, french, text)[words]
    assert (phrase.kind, code(phrase)) == (kind, allowed)


def test_each_source_of_gender_is_named(tagger, french):
    text = "Firefox ouvre la page, les fenêtres, les zorglations, les zorgs et les tours carrées."
    found = described(tagger, french, text, {"firefox": "Masc"})
    words = ["Firefox", "la page", "les fenêtres", "les zorglations", "les zorgs"]
    assert [found[w].evidence for w in words] == ["glossary", "text", "lexicon", "ending", "none"]
    assert code(found["Firefox"]) == "mM"


def test_the_glossary_outweighs_the_determiner(tagger, french):
    assert code(described(tagger, french, "La wifi est là.", {"wifi": "Masc"})["La wifi"]) == "m"


def test_roles(tagger, french):
    found = described(tagger, french, "Le serveur envoie la page au client.")
    assert [phrase.role for phrase in found.values()] == ["subject", "object", "prepositional"]


def test_verbs_pronouns_and_set_phrases_are_not_nouns(tagger, french):
    text = "Affiche la liste. Par exemple, je la copie. Cliquez ici."
    assert list(described(tagger, french, text)) == ["la liste"]
