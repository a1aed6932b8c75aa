import gzip
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun import InputError, make_doc
from spacy_pronoun.checker import address
from spacy_pronoun.checker.address import AddressTally, address_findings
from spacy_pronoun.formats import Segment
from spacy_pronoun.lang import get_grammar
from spacy_pronoun.util.tokens import blank_pipeline

FORMAL = "Your file is saved.", "Ihre Datei ist gespeichert."
INFORMAL = "Your list is empty.", "Deine Liste ist leer."
NEUTRAL = "The list is empty.", "Die Liste ist leer."


def slips(pairs, rule="auto", lang="de"):
    return [(slip.pronoun.segment, slip.found) for slip in address_findings(pairs, lang, rule)]


def test_a_stated_rule_needs_no_evidence():
    pairs = [FORMAL, NEUTRAL, INFORMAL]
    assert slips(pairs, "formal") == [(2, "Deine")]
    assert slips(pairs, "informal") == [(0, "Ihre")]
    assert slips(pairs, "off") == slips(pairs) == []


def test_auto_finds_the_rare_form_wherever_it_stands():
    assert slips([INFORMAL] + [FORMAL] * 10) == [(0, "Deine")]
    assert slips([INFORMAL] * 10 + [FORMAL]) == [(10, "Ihre")]


def test_auto_is_quiet_without_a_clear_habit():
    assert slips([FORMAL] * 9 + [NEUTRAL] * 50 + [INFORMAL]) == []
    assert slips([FORMAL] * 20 + [INFORMAL] * 3) == []


@pytest.mark.parametrize(
    "speech",
    [
        [("I know you.", "Ich kenne Sie.")] * 4,
        [("I am tired.", "Ich bin müde.")] * 4,
        [("We see you!", "Wir sehen Sie!")] * 30,
    ],
)
def test_auto_is_quiet_on_dialogue(speech):
    assert slips([FORMAL] * 20 + speech + [INFORMAL]) == []


@pytest.mark.parametrize(
    "pair",
    [
        ('The bot says "Are you there?"', "Der Bot sagt „Bist du da?“"),
        ("Type 'what do you want' here", "Hier 'was willst du' eingeben"),
        ("I will call you back.", "Ich rufe dich zurück."),
        ("Example: You are late", "Beispiel: Du bist spät dran"),
        ("Hello, how are you?", "Hallo, wie geht es dir?"),
        ("Add the files to the list.", "Füge die Dateien zur Liste hinzu."),
    ],
)
def test_what_an_interface_does_not_say_to_its_user_is_no_slip(pair):
    assert slips([FORMAL] * 20 + [pair]) == []


def test_apostrophes_do_not_open_a_quotation():
    pair = "The tool that you have is old.", "L'outil que tu as n'est pas neuf."
    assert slips([pair], "formal", "fr") == [(0, "tu")]


def test_vous_to_several_people_is_right_under_informal():
    pairs = [("Are you two ready?", "Êtes-vous prêts ?"), ("Are you ready?", "Êtes-vous prêt ?")]
    assert slips(pairs, "informal", "fr") == [(1, "vous")]
    assert slips([("You have your keys.", "Ihr habt eure Schlüssel.")], "informal") == []


def test_a_segment_has_one_finding_which_is_not_repaired():
    target = "<b>Clique</b> sur %s pour voir <i>t&es</i> notes et ta liste."
    [slip] = address_findings([("Click %s to see your notes and list.", target)], "fr", "formal")
    assert (slip.found, slip.suggestion) == ("tes", "vos")
    assert target[slip.pronoun.start : slip.pronoun.end] == "t&es"
    assert (slip.kind, slip.edits, slip.certain) == ("address", (), False)


@pytest.mark.parametrize(
    ("target", "rule", "suggestion"),
    [
        ("Ihre Liste", "informal", "Deine"),
        ("In Ihrer Liste", "informal", "deiner"),
        ("In deiner Liste", "formal", "Ihrer"),
        ("DEINE LISTE", "formal", "IHRE"),
        ("In eurer Liste", "formal", "Ihrer"),
    ],
)
def test_a_suggestion_has_the_right_capitals(target, rule, suggestion):
    [slip] = address_findings([("Your list", target)], "de", rule)
    assert slip.suggestion == suggestion


def test_a_doc_is_read_with_its_markup():
    doc = make_doc(blank_pipeline("de"), ["Done.", "Your list"], ["Fertig.", "<b>Deine</b> Liste"])
    [slip] = address_findings(doc, rule="formal")
    assert (slip.pronoun.segment, slip.pronoun.start) == (1, 3)


def test_bad_arguments_are_named():
    with pytest.raises(InputError, match="auto, formal, informal, off"):
        address_findings([], "de", "polite")
    with pytest.raises(InputError, match="lang"):
        address_findings([FORMAL])
    with pytest.raises(InputError, match="make_doc"):
        address_findings(blank_pipeline("de")("Dein Name"))


def tally_of(pairs, rule="auto", first=0):
    tally = AddressTally(rule)
    for place, pair in enumerate(pairs, first):
        tally.add(place, Segment(*pair, place + 1), get_grammar("de"))
    return tally


@given(
    st.lists(st.sampled_from([FORMAL] * 9 + [INFORMAL, NEUTRAL]), min_size=12, max_size=40),
    st.integers(0, 40),
    st.sampled_from(address.RULES),
)
def test_stretches_add_up_to_the_whole(pairs, cut, rule):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(address, "MOST_SLIPS", 3)
        tally = tally_of(pairs[:cut], rule)
        tally.extend(tally_of(pairs[cut:], rule, cut))
        assert tally.slips() == tally_of(pairs, rule).slips()


def test_the_usual_form_is_not_held_in_memory():
    tally = tally_of([INFORMAL] + [FORMAL] * (address.MOST_SLIPS + 1))
    assert sum(map(len, tally.suspects.values())) == len(tally.slips()) == 1


@pytest.mark.parametrize("lang", ["fr", "de"])
def test_real_lines_under_the_formal_rule(data, lang):
    with gzip.open(data / "address" / f"en-{lang}.jsonl.gz") as file:
        rows = [row for row in map(json.loads, file) if "[F]" in row["informal"]]

    def share(form):
        pairs = [(row["source"], re.sub(r"\[/?F\]", "", row[form])) for row in rows]
        return len(slips(pairs, "formal", lang)) / len(rows)

    assert share("informal") >= 0.9
    assert share("formal") <= 0.01
