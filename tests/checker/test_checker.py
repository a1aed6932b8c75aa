import pytest

import spacy_pronoun
from spacy_pronoun import InputError, findings, make_doc
from spacy_pronoun.checker.verdicts import verdicts
from spacy_pronoun.formats import read_documents


@pytest.fixture(scope="module")
def nlp():
    return spacy_pronoun.load("en-fr", exclude=["pronoun_slots", "pronoun_classifier"])


def check(nlp, source, target):
    return nlp(make_doc(nlp, source.split("|"), target.split("|")) if source else target)


@pytest.mark.parametrize(
    ("source", "target", "edits"),
    [
        ("I found the key.|It is broken.", "J'ai trouvé la clé.|Il est cassé.", "Elle cassée"),
        (None, "J'ai trouvé la clé. Il est cassé.", "Elle cassée"),
        ("I read the book.|It is long.", "J'ai lu le livre.|Elle est longue.", "Il long"),
        ("I fixed the machine.|Will it hold?", "J'ai réparé la machine.|Va-t-il tenir ?", "elle"),
        ("The water is cold.|It is clear.", "L' eau est froide .|Il est clair .", "Elle claire"),
    ],
)
def test_wrong_pronouns_are_found_in_place(nlp, source, target, edits):
    (finding,) = findings(check(nlp, source, target))
    segments = target.split("|")
    for mention in (finding.pronoun, finding.antecedent):
        assert segments[mention.segment][mention.start : mention.end] == mention.text
    assert all(segments[i][edit.start : edit.end] == edit.old for i, edit in finding.edits)
    assert " ".join(edit.new for _, edit in finding.edits) == edits


@pytest.mark.parametrize(
    ("source", "target", "skipped"),
    [
        ("I found the key.|It is broken.", "J'ai trouvé la clé.|Elle est cassée.", None),
        ("I found the key.|It is raining.", "J'ai trouvé la clé.|Il pleut.", None),
        ("I found the key.|He is glad.", "J'ai trouvé la clé.|Il est content.", "person"),
        (None, "Paul a trouvé la clé. Il est content.", "person"),
        ("Sam called. They are late.", "Sam a appelé. Elle est en retard.", "person"),
        ("The pupils came.|They are tired.", "Les élèves sont là.|Elles sont fatiguées.", "person"),
        ("I found the key.|There is wind.", "J'ai trouvé la clé.|Il y a du vent.", "unaligned"),
    ],
)
def test_other_pronouns_are_left_alone(nlp, source, target, skipped):
    (verdict,) = verdicts(check(nlp, source, target))
    assert (verdict.wrong, verdict.skipped) == (False, skipped)


def test_the_network_is_blind_to_a_chain_and_its_agreement(nlp):
    source = "The box is here.|If it is old, it is dented."
    twins = "S'il est vieux, il est cabossé.", "Si elle est vieille, elle est cabossée."
    checker = nlp.get_pipe("pronoun_checker")
    first, second = checker.predict([check(nlp, source, f"La boîte est là.|{t}") for t in twins])
    assert len(first.slots) == 2
    assert first.joint == pytest.approx(second.joint, abs=1e-6)


def test_the_antecedent_keeps_its_determiner_across_a_no_break_space(nlp):
    doc = check(
        nlp, "The lamps are here.|They are new.", "Les\u00a0lampes sont là.|Ils sont neufs."
    )
    assert findings(doc)[0].antecedent.text == "Les\u00a0lampes"


def test_an_unchecked_doc_has_no_clean_bill_of_health(nlp):
    with pytest.raises(InputError, match="was not checked"):
        findings(nlp.make_doc("Il est cassé."))


def test_false_alarms_on_human_translations_are_rare(nlp, data):
    found = []
    for document in read_documents([data / "parallel/en-fr/ted.heldout.jsonl.gz"]):
        sides = zip(*((s.source, s.target) for s in document.segments), strict=True)
        found += verdicts(nlp(make_doc(nlp, *sides)))
    assert sum(verdict.wrong for verdict in found) <= 0.01 * len(found) > 5


@pytest.mark.parametrize("placeholder", ["%s", "{name}", "{ $file }", "%1$-5s", "${ x }", "\ufffc"])
def test_a_placeholder_may_be_the_antecedent(placeholder):
    nlp = spacy_pronoun.load("en-fr", config={"components.pronoun_checker.min_confidence": 0.5})
    source = "I found the key in {}. It is broken."
    target = "J'ai trouvé la clé dans {}. Il est cassé."
    for place, count in ("", 1), (placeholder, 0):
        sides = (side.format(place) for side in (source, target))
        assert len(spacy_pronoun.findings(nlp(spacy_pronoun.make_doc(nlp, *sides)))) == count
