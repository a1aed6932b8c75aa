import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_pronoun import Bitext, InputError, make_doc
from spacy_pronoun.lang import Agreement, get_grammar

FRENCH = get_grammar("fr")

# Each line is repaired in both directions. Braces hold the masculine and the feminine text.
BOTH_WAYS = """
{Il|Elle} est {cassé|cassée}.
{IL|ELLE} EST {CASSÉ|CASSÉE}.
{Ils|Elles} ont été {cassés|cassées} hier.
{Il|Elle} n'a pas encore été {ouvert|ouverte}.
{Il|Elle} a cassé la vitre.
{Il|Elle} a ouvert la porte et fermé la fenêtre.
{Il|Elle} est rouge.
{Il|Elle} est {grand|grande}, {beau|belle} et très {vieux|vieille}.
{Il|Elle} est plus {long|longue} que {haut|haute}.
{Ils|Elles} sont {nationaux|nationales}, {gris|grises} et {heureux|heureuses}.
{Il|Elle} semble un peu trop {lourd|lourde}.
{Il|Elle} est {devenu|devenue} {fou|folle}.
{Il|Elle} a l'air {neuf|neuve}.
{Il|Elle} est {considéré|considérée} comme {dangereux|dangereuse}.
{Il|Elle} doit être {remplacé|remplacée}.
{Il|Elle} a dû être {remplacé|remplacée}.
{Il|Elle} est {censé|censée} être {livré|livrée} demain.
{Il|Elle} est, je crois, {perdu|perdue}.
{Il|Elle} est en grande partie {détruit|détruite}.
{Il|Elle} est {tombé|tombée} et s'est {brisé|brisée}.
{Il|Elle} fonctionne bien mais reste {cher|chère}.
{Il|Elle} est {fabriqué|fabriquée} au Japon et {vendu|vendue} en France.
{Il|Elle} a été {lavé|lavée} avant d'être {rangé|rangée}.
{Il|Elle} coûte cher et sent bon.
{Il|Elle} rend fou.
{Il|Elle} est sur un mur blanc.
{Il|Elle} est dans une boîte verte.
{Il|Elle} est un bon exemple.
{Il|Elle} est bleu foncé.
{Il|Elle} s'est cassé la jambe.
{Il|Elle} s'est fait remarquer.
{Il|Elle} s'est rendu compte du danger.
{Ils|Elles} se sont succédé.
{Il|Elle} s'est {produit|produite} la semaine dernière.
{Il|Elle} s'est {révélé|révélée} {faux|fausse}.
{Ils|Elles} sont {tous|toutes} {partis|parties}.
{Ils|Elles} marchent {tous|toutes} les deux.
{Ils|Elles} sonnent tous les jours.
{Il|Elle} est {tout|toute} {petit|petite}.
{Il|Elle} est tout {entier|entière} en bois.
{Il|Elle} marche {tout|toute} {seul|seule}.
{Il|Elle} s'ouvre {de lui-même|d'elle-même}.
{Ils|Elles} se réparent {eux-mêmes|elles-mêmes}.
{Ils|Elles} communiquent entre {eux|elles}.
{Ils|Elles} dépendent les {uns|unes} des autres.
{Il|Elle} est {lui|elle} aussi {cassé|cassée}.
{Il|Elle} est {le premier|la première} à être {vendu|vendue}.
{Il|Elle} est {le plus grand|la plus grande}.
{Il|Elle} est {le|la} plus {grand|grande} et {le|la} moins {cher|chère}.
{Il|Elle} est le plus grand musée du monde.
{Il|Elle} est {celui|celle} qui est {tombé|tombée}.
{Construit|Construite} en 1900, {il|elle} tient encore.
{Petit|Petite} et {léger|légère}, {il|elle} se range partout.
Une fois {ouvert|ouverte}, {il|elle} se garde trois jours.
Pour être {lu|lue}, {il|elle} doit être {court|courte}.
Bon, {il|elle} marche.
Le mur est si haut qu'{il|elle} tombe.
{Quel|Quelle} qu'{il|elle} soit.
{Est-il prêt|Est-elle prête} ?
Va-t-{il|elle} tenir ?
Sont-{ils|elles} {prêts|prêtes} ?
N'a-t-{il|elle} pas été {vendu|vendue} ?
Où s'est-{il|elle} {caché|cachée} ?
{S'il|Si elle} est {prêt|prête}, partons.
Je crois qu’{il|elle} tiendra.
C’est bien {s’il|si elle} tient.
«\xa0{Il|Elle} est {prêt|prête}\u202f?\xa0»
{Il|Elle} a été {déplacé|déplacée} vers %s.
{Il|Elle} est {cassé|cassée} et il faut un technicien.
{Il|Elle} est {cassé|cassée}, et le mur est tombé.
{Il|Elle} est {déréférencé|déréférencée} et {sous-utilisé|sous-utilisée}.
{Il|Elle} doit être {amorti|amortie}.
{Ils|Elles} sont {inclus|incluses}.
{Il|Elle} est en lecture seule.
{Il|Elle} est {ouvert|ouverte} en mode texte seul.
{Il|Elle} est {payé|payée} & {classé|classée}.
{Il|Elle} est {payé|payée}/{classé|classée}.
{Il|Elle} pourrait, cependant, être {caché|cachée}.
{Il|Elle} appartenait à mon père.
{Il|Elle} est {cassé|cassée}, jette-{le|la}.
{Il|Elle} est {cassé|cassée}, alors je {le|la} répare.
Donne-{le|la}-moi.
Laisse-{le|la} {ouvert|ouverte}.
Je {le|la} trouve trop {petit|petite}.
Il faut {le|la} marquer comme {lu|lue}.
Je l'ai {lavé|lavée} et {rangé|rangée}.
Je les ai {tous|toutes} {vendus|vendues}.
Je l'ai {trouvé|trouvée} {cassé|cassée}.
Je pars avec {lui|elle}.
J'ai besoin {de lui|d'elle}.
Prends l'{un|une} d'entre {eux|elles}.
{Celui-ci|Celle-ci} est {cassé|cassée}.
Prends {celui|celle} qui est {tombé|tombée}.
Prends {celui|celle} que j'ai {acheté|achetée}.
Prends {tous|toutes} {ceux|celles} de Paul.
Voici le site sur {lequel|laquelle} je travaille.
Voici le site {auquel|à laquelle} je pense.
Voici le site près {duquel|de laquelle} je vis.
"""

# Braces hold the masculine singular and the feminine plural.
BOTH_NUMBERS = """
{Il n'est|Elles ne sont} jamais {partagé|partagées}.
{Il s'est cassé|Elles se sont cassées} hier.
{Il contient|Elles contiennent} un mot et {peut|peuvent} être {lu|lues}.
{A-t-il|Ont-elles} été {vendu|vendues} ?
{S'il est|Si elles sont} {utile|utiles}, {garde-le|garde-les}.
Je {l'ai vendu|les ai vendues}.
Je vais {l'ouvrir|les ouvrir}.
{Il se répare lui-même|Elles se réparent elles-mêmes}.
{Il sera national|Elles seront nationales}.
"""


def personal(doc):
    return [pronoun for pronoun in FRENCH.pronouns(doc) if not pronoun.impersonal]


def other_gender(pronoun):
    gender, number = min(pronoun.allowed)
    return Agreement("Fem" if gender == "Masc" else "Masc", number)


def apply(doc, result):
    assert result.refusal is None
    text = doc.text
    for edit in reversed(result.edits):
        assert text[edit.start : edit.end] == edit.old != edit.new
        text = text[: edit.start] + edit.new + text[edit.end :]
    return text


def switch(doc, agreement=None):
    """Give every personal pronoun of a Doc the other gender, or the agreement."""
    changes = {pronoun: agreement or other_gender(pronoun) for pronoun in personal(doc)}
    return apply(doc, FRENCH.rewrite(doc, changes, ()))


def switch_first(doc):
    first = FRENCH.pronouns(doc)[0]
    return FRENCH.rewrite(doc, {first: other_gender(first)}, ())


def sides(line):
    return (re.sub(r"\{(.*?)\|(.*?)\}", side, line) for side in (r"\1", r"\2"))


@pytest.mark.parametrize("line", BOTH_WAYS.strip().split("\n"))
def test_both_genders(tagger, line):
    masculine, feminine = sides(line)
    assert switch(tagger(masculine)) == feminine
    assert switch(tagger(feminine)) == masculine


@pytest.mark.parametrize("line", BOTH_NUMBERS.strip().split("\n"))
def test_both_numbers(tagger, line):
    singular, plural = sides(line)
    assert switch(tagger(singular), Agreement("Fem", "Plur")) == plural
    assert switch(tagger(plural), Agreement("Masc", "Sing")) == singular


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Il garde son nom.", "'son' may have to change"),
        ("Il est médecin.", "'médecin' does not fit"),
        ("Il est le premier.", "does not fit"),
        ("Il lit le texte que Paul a écrit, puis affiche le résultat.", "subject of 'affiche'"),
        ("Il montra le chemin.", "number of 'montra'"),
    ],
)
def test_a_change_of_number_is_refused_in_doubt(tagger, text, reason):
    doc = tagger(text)
    result = FRENCH.rewrite(doc, {personal(doc)[0]: Agreement("Fem", "Plur")}, ())
    assert reason in result.refusal


@pytest.mark.parametrize(
    ("raw", "repaired"),
    [
        ("Il est _trié_.", "Elle est _triée_."),
        ("Il est _fermé", "Elle est _fermée"),
        ("<b>Il</b> est <i>cassé</i>", "<b>Elle</b> est <i>cassée</i>"),
        ("Il est ``None`` par défaut.", "Elle est ``None`` par défaut."),
    ],
)
def test_markup_is_read_by_make_doc(tagger, raw, repaired):
    doc = tagger(make_doc(tagger, "It is.", raw))
    edits = [pair for edit in switch_first(doc).edits for pair in Bitext(doc).raw_edits(edit)]
    for _, edit in reversed(edits):
        raw = raw[: edit.start] + edit.new + raw[edit.end :]
    assert raw == repaired


@pytest.mark.parametrize(
    ("text", "repaired"),
    [
        ("Il est cassée.", "Elle est cassée."),
        ("Elle s'est rendue compte du danger.", "Il s'est rendu compte du danger."),
        ("Il est capturés.", "Elle est capturées."),
        ("Si il tient.", "Si elle tient."),
        (unicodedata.normalize("NFD", "Il est cassé."), "Elle est casse\u0301e."),
        ("Il est mis dans {cassé}.", "Elle est mise dans {cassé}."),
    ],
)
def test_one_way(tagger, text, repaired):
    assert switch(tagger(text)) == repaired


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Il y a un mur.", "impersonal"),
        ("Il faut partir.", "impersonal"),
        ("Il pleut.", "impersonal"),
        ("Que s'est-il passé ?", "impersonal"),
        ("Le parc, comme il l'appelle, une fois achevé, plaira.", "may or may not"),
        ("Faut-il partir ?", "impersonal"),
        ("S'il est VRAI, on part.", "may be a value"),
        ("Il sourit, pensant être spécial.", "'spécial' may or may not"),
        ("Je le sais.", "impersonal"),
        ("Une fois ouvert, jette-le.", "'ouvert' may or may not"),
        ("Celui de Paul est cassé.", "'cassé' may or may not"),
        ("Il est cassé, lui.", "'lui' may stand"),
        ("Il est cassé, prends le mien.", "'le' may stand"),
        ("Ils sont là, et je les trouve beaux.", "'les' may stand"),
        ("Il est _trié_.", "placeholder"),
        ("Il est &fermé.", "placeholder"),
        ("Il est grand et %s.", "placeholder"),
        ("Il a <b>été</b> vendu.", "markup"),
        ("Il est {v, select, a {verrouillé} other {ouvert}}.", "markup"),
        ("Il est %s.", "placeholder"),
        ("Il est {state}.", "placeholder"),
        ("Il est $1.", "placeholder"),
        ("Il est %1$-5s.", "placeholder"),
        ("Il est {the state}.", "placeholder"),
        ("Il est \ufffc.", "placeholder"),
        ("Il est cassé(e).", "placeholder"),
        ("Il est tombé et il est cassé.", "'il' may stand"),
        ("Il est cassé, alors je le répare.", "'le' may stand"),
        ("Il touche un mur, décoré en bleu.", "'décoré' may or may not"),
    ],
)
def test_refusals_have_a_reason_and_no_edits(tagger, text, reason):
    result = switch_first(tagger(text))
    assert reason in result.refusal
    assert result.edits == ()


def test_several_pronouns_need_a_verdict_each(tagger):
    doc = tagger("Il est tombé et il est cassé. Il est vieux.")
    first, second, third = personal(doc)
    feminine = Agreement("Fem", "Sing")
    assert switch_first(doc).refusal == "'il' may stand for the same thing"
    both = FRENCH.rewrite(doc, {first: feminine, second: feminine}, ())
    assert apply(doc, both) == "Elle est tombée et elle est cassée. Il est vieux."
    others = FRENCH.rewrite(doc, {second: feminine, third: feminine}, [first])
    assert apply(doc, others) == "Il est tombé et elle est cassée. Elle est vieille."


def test_one_refusal_stops_the_whole_chain(tagger):
    doc = tagger("Il est tombé. Il est %s.")
    result = FRENCH.rewrite(doc, dict.fromkeys(personal(doc), Agreement("Fem", "Sing")), ())
    assert result.refusal
    assert result.edits == ()


def test_a_sentence_runs_over_segments(tagger):
    target = ["Les lampes sont arrivées, et", "ils étaient", "cassés.", "Bon"]
    doc = tagger(make_doc(tagger, ["a", "b", "c", "d"], target))
    assert switch(doc) == "Les lampes sont arrivées, et elles étaient cassées. Bon"


def test_an_elision_never_joins_segments(tagger):
    doc = tagger(make_doc(tagger, ["a", "b"], ["Je pars si", "elle tient."]))
    assert "segments" in switch_first(doc).refusal


@pytest.mark.parametrize(
    ("words", "repaired"),
    [
        ("s' il est prêt", "si elle est prête"),
        ("l' an prochain , si elle tient", "l' an prochain , s' il tient"),
        ("a-t-il été vendu ?", "a-t-elle été vendue ?"),
    ],
)
def test_moses_tokens(tagger, words, repaired):
    assert switch(tagger(Doc(tagger.vocab, words=words.split()))).strip() == repaired


def test_the_same_words_are_hidden_in_either_gender(tagger):
    for text in "Ils sont tous rouges et cassés.", "Elles sont tous rouges et cassées.":
        assert sorted(FRENCH.hide_gender(tagger(text))) == [0, 2, 5]


def test_a_very_long_sentence(tagger):
    assert switch(tagger("un mot, " * 400 + "et il est cassé")).endswith("et elle est cassée")
    assert "too long" in switch_first(tagger("Il est " + "grand, " * 400 + "beau")).refusal


def test_misuse_is_explained(tagger):
    with pytest.raises(InputError, match="no pronoun"):
        FRENCH.rewrite(tagger("Le mur"), {personal(tagger("Il va"))[0]: ("Fem", "Sing")}, ())
    with pytest.raises(InputError, match="target_tagger"):
        FRENCH.pronouns(tagger.make_doc("Il va"))


WORDS = """il elles est -t -il a été s' si de cassé toute seuls , et . le plus que lui-même %s être
l' les jette-le celui qui à laquelle eux d' entre n' sont " clé un \n"""


@given(
    st.lists(st.sampled_from(re.split("[ \n]", WORDS)), max_size=14),
    st.builds(Agreement, st.sampled_from(["Masc", "Fem"]), st.sampled_from(["Sing", "Plur"])),
)
def test_any_text_gives_edits_that_fit_or_a_refusal(tagger, words, agreement):
    doc = tagger(" ".join(words))
    assert all(phrase.allowed for phrase in FRENCH.noun_phrases(doc, {}))
    for pronoun in FRENCH.pronouns(doc):
        assert FRENCH.may_hold_pronoun(doc.text)
        result = FRENCH.rewrite(doc, {pronoun: agreement}, ())
        assert result.refusal or apply(doc, result).count("%s") == words.count("%s")
