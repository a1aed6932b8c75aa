import pytest
import spacy
from spacy.tokens import DocBin
from spacy.training import Example

import spacy_pronoun
from spacy_pronoun import InputError, findings, make_doc
from spacy_pronoun.checker.candidates import list_candidates
from spacy_pronoun.checker.scoring import checker_score, plausibility
from spacy_pronoun.checker.verdicts import verdicts
from spacy_pronoun.formats import read_documents


@pytest.fixture
def nlp(french):
    return french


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
        ("The pupils came.|They are tired.", "Les élèves sont là.|Elles sont fatiguées.", None),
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
    wrong, right = (verdicts(check(nlp, source, f"La boîte est là.|{twin}")) for twin in twins)
    assert [verdict.wrong for verdict in wrong + right] == [True, True, False, False]
    mentions = [checker.mentions(check(nlp, source, f"La boîte est là.|{t}")) for t in twins]
    first, second = (list_candidates(own, own.questions[1], None).clues for own in mentions)
    assert first == pytest.approx(second)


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
def test_a_placeholder_may_be_the_antecedent(nlp, placeholder):
    source = "I found the key in {}. It is broken."
    target = "J'ai trouvé la clé dans {}. Il est cassé."
    for place, count in ("", 1), (placeholder, 0):
        sides = (side.format(place) for side in (source, target))
        assert len(spacy_pronoun.findings(nlp(spacy_pronoun.make_doc(nlp, *sides)))) == count


KEY = "I found the key.|It is broken.", "J'ai trouvé la clé.|Il est cassé."


def test_a_stated_origin_changes_the_confidence(nlp, monkeypatch):
    confidences = {}
    for origin in ("human", "machine"):
        monkeypatch.setattr(nlp.get_pipe("pronoun_checker"), "origin", origin)
        (verdict,) = verdicts(check(nlp, *KEY))
        confidences[origin] = verdict.confidence
    assert confidences["human"] < 0.85 < confidences["machine"]


def test_a_glossary_gives_a_name_its_gender(nlp):
    texts = "Zorblat is running.|It will stop soon.", "Zorblat est lancé.|Elle s'arrêtera bientôt."
    assert findings(check(nlp, *texts)) == []
    config = {"components.pronoun_checker.glossary": {"Zorblat": "masculine"}}
    knowing = spacy_pronoun.load("en-fr", exclude=["pronoun_classifier"], config=config)
    assert [finding.suggestion for finding in findings(check(knowing, *texts))] == ["Il"]


def test_a_glossary_with_an_unknown_gender_is_refused():
    with pytest.raises(InputError, match="masculine, feminine or neuter"):
        spacy.blank("xx").add_pipe("pronoun_checker", config={"glossary": {"API": "both"}})


def test_a_checker_that_abstains_has_no_accuracy(nlp):
    def accuracy(source, target):
        doc = check(nlp, source, target)
        return checker_score([Example(doc, doc)])["checker_accuracy"]

    assert accuracy(KEY[0], "J'ai trouvé la clé.|Elle est cassée.") == 1
    assert accuracy(*KEY) == 0
    assert accuracy("Hurry!|They are coming.", "Vite !|Elles arrivent.") == 0


def test_the_right_variant_is_the_most_plausible(german):
    source = "I found the key.|It is broken."
    scores = {
        word: plausibility(check(german, source, f"Ich fand den Schlüssel.|{word} ist kaputt."), 1)
        for word in ("Er", "Sie", "Es")
    }
    assert max(scores, key=scores.get) == "Er"


def test_verdicts_survive_a_doc_bin(nlp):
    doc = check(nlp, *KEY)
    (stored,) = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    assert verdicts(stored) == verdicts(doc)
    assert findings(stored) == findings(doc) != []


def test_a_saved_pipeline_gives_the_same_findings(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert findings(check(spacy.load(tmp_path), *KEY)) == findings(check(nlp, *KEY))


@pytest.mark.parametrize("odd", ["", "x" * 5000, "中文 " * 400, "a-" * 600, "\n\n"])
def test_odd_words_before_a_pronoun_do_no_harm(nlp, odd):
    doc = check(nlp, f"{odd}|{KEY[0]}", f"{odd}|{KEY[1]}")
    assert [verdict.pronoun for verdict in verdicts(doc)] == ["il"]
