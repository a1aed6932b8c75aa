import re

import pytest

from spacy_pronoun.lang import Agreement

CODES = {("Masc", "Sing"): "m", ("Fem", "Sing"): "f", ("Masc", "Plur"): "M", ("Fem", "Plur"): "F"}

# Brackets mark every pronoun, with its role and what it allows: m, f, and in the plural M, F.
PRONOUNS = """
[Il subject m] est là, mais où sont-[elles subject F] ?
Va-t-[il subject m] tenir ? Est-[elle subject f] prête ?
Jette-[le object m], ou donne-[la object f]-moi.
Je [la object f] vois et je [les object MF] entends.
Je [l' object f]ai cassée, tu [l' object m]as vendu et on [l' object mf]a fait réparer.
Nous [les object F] avons vues, mais vous [les object MF] avez vu.
Cliquez ici pour [le object m] supprimer.
La porte de la ferme est dans le pouvoir de l'interpréteur.
A-t-[elle subject f] le droit ? Avez-vous la copie ?
Si l'on veut, on part avec [eux stressed M] ou sans [elle stressed f].
Je viens pour lui dire que je pense à [lui stressed m].
Prends [celle-ci demonstrative fF] ou [ceux demonstrative mM] de Paul.
La ville [à laquelle relative f] je pense a des murs sur [lesquels relative M] on marche.
Les plantes elles-mêmes poussent.
"""
IMPERSONAL = """Il y a un mur.|Il n'y en aura plus.|Il peut y avoir un délai.|Faut-il partir ?
Il a fallu attendre.|Il ne s'agit pas de cela.|Il suffit pour cela de cliquer.|Il va neiger.
Il n'est donc pas possible d'instancier la classe.|Il est, par exemple, plus simple de lire.
Il est envisageable qu'on parte.|Il existe déjà un fichier.|Il vous reste trois essais.
Il semble que le disque soit plein.|Il vaut mieux attendre.|Il est trop tard.|S'il vous plaît.
Que se passe-t-il ?|Quoi qu'il en soit, non.|Il se peut que non.|Cela va-t-il durer ?
Il appartient à chacun de choisir.|Je le sais.|Comme le montre la figure, non.|Tu l'as dit."""
PERSONAL = """Il existe déjà.|Il est capable de lire.|Il est plus grand que toi.|Il est utile.
Il n'est utilisé que par nous.|Il y a été ajouté.|Il appartenait à mon père.|Il reste ouvert.
Il n'apparaîtra que lorsque tu pars.
Il semble cassé.|Il est composé de bois.|Il permet de lire.|Je le vois.|Je le fais réparer."""


@pytest.mark.parametrize("line", PRONOUNS.strip().split("\n"))
def test_pronouns_are_found_with_their_roles(tagger, french, line):
    mark = re.compile(r"\[(.+?) (\w{6,}) ([mfMF]+)\]")
    doc = tagger(mark.sub(r"\1", line))
    found = [
        (doc.text[p.start : p.end], p.role, "".join(c for a, c in CODES.items() if a in p.allowed))
        for p in french.pronouns(doc)
    ]
    assert found == mark.findall(line)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *((text, True) for text in re.split("[|\n]", IMPERSONAL)),
        *((text, False) for text in re.split("[|\n]", PERSONAL)),
    ],
)
def test_impersonal_pronouns(tagger, french, text, expected):
    assert french.pronouns(tagger(text))[0].impersonal == expected


@pytest.mark.parametrize(
    ("text", "agreement", "spelled"),
    [
        ("Est-il là ?", ("Fem", "Sing"), "elle"),
        ("ILS VONT", ("Fem", "Plur"), "ELLES"),
        ("Elle va.", ("Masc", "Plur"), "Ils"),
        ("Je les ouvre.", ("Fem", "Sing"), "l'"),
        ("Ceux-ci vont.", ("Fem", "Sing"), "Celles-ci"),
        ("Le mur auquel je pense.", ("Fem", "Sing"), "à laquelle"),
    ],
)
def test_spelling_keeps_case_and_role(tagger, french, text, agreement, spelled):
    doc = tagger(text)
    assert french.spell(doc, french.pronouns(doc)[0], Agreement(*agreement)) == spelled
