import re
import runpy
import unicodedata

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_pronoun import InputError, make_doc
from spacy_pronoun.lang.fr.repair import agreeing_words, repair, sentence_bounds
from spacy_pronoun.lang.fr.inflection import Inflections, load_inflections

PRONOUN = re.compile(r"\b(ils?|elles?)\b", re.IGNORECASE)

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
{Il|Elle} est \ufffc{ouvert|ouverte}.
\ufffc{Il|Elle}\ufffc est \ufffc {ouvert|ouverte}.
{Il|Elle} est {cassé|cassée} et il faut un technicien.
{Il|Elle} est {cassé|cassée}, et le mur est tombé.
{Il|Elle} est {déréférencé|déréférencée} et {sous-utilisé|sous-utilisée}.
{Il|Elle} doit être {amorti|amortie}.
"""


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("fr")
    nlp.add_pipe("target_tagger")
    return nlp


def pronouns(doc):
    return [token.i for token in doc if PRONOUN.search(token.text)]


def apply(doc, result):
    assert result.refusal is None
    text = doc.text
    for edit in reversed(result.edits):
        assert text[edit.start : edit.end] == edit.old != edit.new
        text = text[: edit.start] + edit.new + text[edit.end :]
    return text


def switch(doc):
    return apply(doc, repair(doc, pronouns(doc)[0]))


@pytest.mark.parametrize("line", BOTH_WAYS.strip().split("\n"))
def test_both_ways(nlp, line):
    masculine, feminine = (re.sub(r"\{(.*?)\|(.*?)\}", side, line) for side in (r"\1", r"\2"))
    assert switch(nlp(masculine)) == feminine
    assert switch(nlp(feminine)) == masculine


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
def test_one_way(nlp, text, repaired):
    assert switch(nlp(text)) == repaired


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Il y a un mur.", "impersonal"),
        ("Il faut partir.", "impersonal"),
        ("Il pleut.", "impersonal"),
        ("Que s'est-il passé ?", "impersonal"),
        ("Le parc, comme il l'appelle, une fois achevé, plaira.", "may or may not"),
        ("Faut-il partir ?", "impersonal"),
        ("Je pars avec elle.", "not a subject"),
        ("Les plantes elles-mêmes poussent.", "not a subject"),
        ("Il est %s.", "placeholder"),
        ("Il est {state}.", "placeholder"),
        ("Il est $1.", "placeholder"),
        ("Il est %1$-5s.", "placeholder"),
        ("Il est {the state}.", "placeholder"),
        ("Il est \ufffc.", "placeholder"),
        ("Il est cassé(e).", "placeholder"),
        ("Il est tombé et il est cassé.", "'il' may stand"),
        ("Il est cassé, alors je le répare.", "'le' may stand"),
        ("Il touche un mur, peint en bleu.", "'peint' may or may not"),
    ],
)
def test_refusals_have_a_reason_and_no_edits(nlp, text, reason):
    doc = nlp(text)
    result = repair(doc, pronouns(doc)[0])
    assert reason in result.refusal
    assert result.edits == ()


def test_suggestion_keeps_case_and_drops_the_hyphen(nlp):
    for text, suggestion in ("Est-il là ?", "elle"), ("ILS VONT", "ELLES"), ("Elle va.", "Il"):
        doc = nlp(text)
        assert repair(doc, pronouns(doc)[0]).suggestion == suggestion


def test_several_pronouns_need_a_verdict_each(nlp):
    doc = nlp("Il est tombé et il est cassé. Il est vieux.")
    first, second, third = pronouns(doc)
    assert repair(doc, first).refusal == "'il' may stand for the same thing"
    assert third not in sentence_bounds(doc, first)
    both = repair(doc, [first, second])
    assert apply(doc, both) == "Elle est tombée et elle est cassée. Il est vieux."
    one = repair(doc, second, keep=[first])
    assert apply(doc, one) == "Il est tombé et elle est cassée. Il est vieux."


def test_a_sentence_runs_over_segments(nlp):
    target = ["Les lampes sont arrivées, et", "ils étaient", "cassés.", "Bon"]
    doc = nlp(make_doc(nlp, ["a", "b", "c", "d"], target))
    assert switch(doc) == "Les lampes sont arrivées, et elles étaient cassées. Bon"


def test_an_elision_never_joins_segments(nlp):
    doc = nlp(make_doc(nlp, ["a", "b"], ["Je pars si", "elle tient."]))
    assert "segments" in repair(doc, pronouns(doc)[0]).refusal


@pytest.mark.parametrize(
    ("words", "repaired"),
    [
        ("s' il est prêt", "si elle est prête"),
        ("l' an prochain , si elle tient", "l' an prochain , s' il tient"),
        ("a-t-il été vendu ?", "a-t-elle été vendue ?"),
    ],
)
def test_moses_tokens(nlp, words, repaired):
    assert switch(nlp(Doc(nlp.vocab, words=words.split()))).strip() == repaired


def test_agreeing_words_are_the_same_in_either_gender(nlp):
    for text in "Ils sont tous rouges et cassés.", "Elles sont tous rouges et cassées.":
        assert agreeing_words(nlp(text), 0) == [2, 5]


def test_a_very_long_sentence(nlp):
    assert switch(nlp("un mot, " * 400 + "et il est cassé")).endswith("et elle est cassée")
    assert "too long" in repair(nlp("Il est " + "grand, " * 400 + "beau"), 0).refusal


def test_misuse_is_explained(nlp):
    with pytest.raises(InputError, match="not il, elle"):
        repair(nlp("Le mur"), 0)
    with pytest.raises(InputError, match="target_tagger"):
        repair(nlp.make_doc("Il va"), 0)


WORDS = (
    "il elles est -t -il a été s' si de cassé toute seuls , et . le plus que lui-même %s être \n"
)


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=14))
def test_any_text_gives_edits_that_fit_or_a_refusal(nlp, words):
    doc = nlp(" ".join(words))
    for i in pronouns(doc):
        result = repair(doc, i)
        assert result.refusal or apply(doc, result).count("%s") == words.count("%s")
        assert set(agreeing_words(doc, i)) <= set(sentence_bounds(doc, i))


def test_an_unseen_word_is_inflected_by_analogy_only_when_that_is_safe():
    regular = [
        (stem + "if", stem + "ive") for stem in ["act", "mot", "nat", "pass", "mass", "tard", "ois"]
    ]
    split = [(stem + "eur", stem + "euse") for stem in ["ment", "rêv", "moqu", "tromp"]]
    split += [(stem + "eur", stem + "eure") for stem in ["maj", "min", "meill"]]
    table = Inflections(regular + split, ["râleuse"])
    assert table.genders("zorglifs", plural=True) == ("zorglifs", "zorglives")
    assert table.genders("zorglive", plural=False) == ("zorglif", "zorglive")
    assert table.genders("râleur", plural=False) == ("râleur", "râleuse")
    assert table.genders("zorgleur", plural=False) is None


def test_format_1_opens_and_a_newer_one_is_refused(root, tmp_path):
    path = root / "tests/fixtures/v1.inflections.tsv"
    assert load_inflections(path).genders("beaux", plural=True) == ("beaux", "belles")
    (newer := tmp_path / "newer.tsv").write_text(path.read_text().replace("\t1", "\t2"))
    with pytest.raises(InputError, match=r"newer\.tsv"):
        load_inflections(newer)


def test_a_contrastive_item_is_switched_throughout(nlp, root):
    script = runpy.run_path(str(root / "scripts/switch_contrastive.py"))
    item = script["switch"](
        nlp("S'il est prêt, il faut qu'il parte."), "S'il est prêt, il faut qu'elle parte."
    )
    assert item["switched"] == "Si elle est prête, il faut qu'elle parte."
    assert item["switched"][item["switched_start"] :] == "elle parte."
