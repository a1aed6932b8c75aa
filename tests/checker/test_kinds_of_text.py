"""Each kind of text on which a checker goes wrong, as the one entry of a file."""

import pytest

from spacy_pronoun import findings
from spacy_pronoun.formats.writing import edited

CORRECT_FRENCH = """
The book and the lamps are here. They are new.
Le livre et les lampes sont là. Ils sont neufs.

The header is added only if it is missing.
L'en-tête n'est ajouté que s'il est absent.

Where are the elves? They should help us.
Où sont les elfes ? Ils devraient nous aider.

Firefox blocked a page. It will ask you next time.
Firefox a bloqué une page. Il vous demandera la prochaine fois.

Git created a branch. It did not switch to it.
Git a créé une branche. Il n'a pas basculé dessus.

``split()`` takes a separator. It returns a list.
``split()`` prend un séparateur. Elle renvoie une liste.

Once Krita is ready, start it from the menu.
Une fois Krita prêt, lancez-le depuis le menu.

``parse()`` reads the text. It returns a tree.
``parse()`` lit le texte. Elle renvoie un arbre.

The server checks if the resource has changed. If the resource has changed, it returns 412.
Le serveur vérifie si la ressource a changé. Si la ressource a changé, il renvoie 412.

Apologies, my lord. They will die.
Toutes mes excuses, seigneur. Ils mourront.

*Generic views* are useful. They save time.
Les *vues génériques* sont utiles. Elles font gagner du temps.

Show the tab in the window if it is closed
Afficher l'onglet dans la fe_nêtre si elle est fermée

The victim called twice. They left no number.
La victime a appelé deux fois. Il n'a pas laissé de numéro.

The brutes are at the gate. They have axes.
Les brutes sont à la porte. Ils ont des haches.

I lost the key. I know it.
J'ai perdu la clé. Je le sais.

You wash the %s. It is clean now.
Vous lavez le/la %s. Il/elle est propre maintenant.
"""
WRONG_FRENCH = r"""
The file could not be saved because it is read-only.
Le fichier n'a pas pu être enregistré car elle est en lecture seule.
Le fichier n'a pas pu être enregistré car il est en lecture seule.

Here is the key. It is broken, throw it away.
Voici la clé. Il est cassé, jette-le.
Voici la clé. Elle est cassée, jette-la.

The invoice is here. It is paid & filed.
La facture est ici. Il est payé & classé.
La facture est ici. Elle est payée & classée.

The invoice is here. It is paid/filed.
La facture est ici. Il est payé/classé.
La facture est ici. Elle est payée/classée.

The list is ready. It is _sorted_.
La liste est prête. Il est _trié_.
La liste est prête. Elle est _triée_.

Check the door. It is {v, select, a {locked} other {open}}.
Vérifiez la porte. Il est {v, select, a {verrouillé} other {ouvert}}.
Vérifiez la porte. Elle est {v, select, a {verrouillée} other {ouverte}}.

Look at the lamps. Are they broken?
Regarde les lampes. Sont-ils cassés ?
Regarde les lampes. Sont-elles cassées ?

%d pages were found. They are locked.
%d pages ont été trouvées. Ils sont verrouillés.
%d pages ont été trouvées. Elles sont verrouillées.

{count} pages were found. They are locked.
{count} pages ont été trouvées. Ils sont verrouillés.
{count} pages ont été trouvées. Elles sont verrouillées.

Invoice %s was not sent because it is incomplete.
La facture %s n'a pas été envoyée car il est incomplet.
La facture %s n'a pas été envoyée car elle est incomplète.

The [list](a.md) is copied. It is sorted.
La [liste](a.md) est copiée. Il est trié.
La [liste](a.md) est copiée. Elle est triée.

The :term:`list` is copied. It is sorted.
La :term:`liste` est copiée. Il est trié.
La :term:`liste` est copiée. Elle est triée.

Check the door.\nIt is locked.
Vérifiez la porte.\nIl est verrouillé.
Vérifiez la porte.\nElle est verrouillée.

Take this sword. It belonged to my father.
Prends cette épée. Il appartenait à mon père.
Prends cette épée. Elle appartenait à mon père.

Your data is encrypted. It is never shared.
Vos données sont chiffrées. Il n'est jamais partagé.
Vos données sont chiffrées. Elles ne sont jamais partagées.

I found the key. <b>It</b> is broken.
J'ai trouvé la clé. <b>Il</b> est cassé.
J'ai trouvé la clé. <b>Elle</b> est cassée.

This rule is not used. Do you want to delete it?
Cette règle n'est pas utilisée. Voulez-vous le supprimer ?
Cette règle n'est pas utilisée. Voulez-vous la supprimer ?

I bought a lamp. It was new. It is broken now.
J'ai acheté une lampe. Il était neuf. Il est cassé maintenant.
J'ai acheté une lampe. Elle était neuve. Elle est cassée maintenant.
"""
CORRECT_GERMAN = """
I found the key. It is broken.
Ich habe den Schlüssel gefunden. Er ist kaputt.

Close the door. It is raining.
Mach die Tür zu. Es regnet.

Look at this file. It is a backup.
Sieh dir diese Datei an. Es ist eine Sicherung.

The server is down. You can restart it.
Der Server ist ausgefallen. Sie können ihn neu starten.

The list is long. It is hard to find an entry.
Die Liste ist lang. Es ist schwer, einen Eintrag zu finden.

The name was not found. It may be misspelled.
Der Name wurde nicht gefunden. Vielleicht handelt es sich um einen Tippfehler.

The Harbinger is a fast scout. It needs a small crew.
Der Vordinger ist ein schneller Aufklärer. Er braucht eine kleine Besatzung.

Open the file. It is assumed that you have a backup.
Öffnen Sie die Datei. Es wird angenommen, dass Sie eine Sicherung haben.
"""
WRONG_GERMAN = """
I found the key. It is broken.
Ich habe den Schlüssel gefunden. Es ist kaputt.
Ich habe den Schlüssel gefunden. Er ist kaputt.

The printer is not used. Do you want to remove it?
Der Drucker wird nicht benutzt. Möchten Sie es entfernen?
Der Drucker wird nicht benutzt. Möchten Sie ihn entfernen?

The configuration file is damaged. It has lost its header.
Die Konfigurationsdatei ist beschädigt. Es hat seinen Kopf verloren.
Die Konfigurationsdatei ist beschädigt. Sie hat ihren Kopf verloren.

The function counts the words. It returns 0 if the text is empty.
Die Funktion zählt die Wörter. Es gibt 0 zurück, wenn der Text leer ist.
Die Funktion zählt die Wörter. Sie gibt 0 zurück, wenn der Text leer ist.

The table has no header. It will be treated as plain text.
Die Tabelle hat keine Kopfzeile. Es wird als reiner Text behandelt.
Die Tabelle hat keine Kopfzeile. Sie wird als reiner Text behandelt.

I have lost my hard hat. It was yellow.
Ich habe meinen Schutzhelm verloren. Es war gelb.
Ich habe meinen Schutzhelm verloren. Er war gelb.

The toolbar is shown by default. If you do not want to see it, press F8.
Die Werkzeugleiste wird standardmäßig angezeigt. Wenn Sie es nicht sehen wollen, drücken Sie F8.
Die Werkzeugleiste wird standardmäßig angezeigt. Wenn Sie sie nicht sehen wollen, drücken Sie F8.
"""


def cases(model, table):
    blocks = [block.splitlines() for block in table.strip().split("\n\n")]
    return [pytest.param(model, *block, id=block[1]) for block in blocks]


@pytest.mark.parametrize(
    ("model", "source", "target"),
    cases("french", CORRECT_FRENCH) + cases("german", CORRECT_GERMAN),
)
def test_correct_text_has_no_finding(request, checked, model, source, target):
    assert findings(checked(request.getfixturevalue(model), source, target)) == []


@pytest.mark.parametrize(
    ("model", "source", "wrong", "right"),
    cases("french", WRONG_FRENCH) + cases("german", WRONG_GERMAN),
)
def test_wrong_text_is_repaired_whole(request, checked, model, source, wrong, right):
    found = findings(checked(request.getfixturevalue(model), source, wrong))
    assert edited(wrong, {edit for finding in found for _, edit in finding.edits}) == right
    assert all(finding.antecedent.text[-1].isalpha() or "%s" in wrong for finding in found)
