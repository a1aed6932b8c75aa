"""The target language's model, which the -trf checkers ask about each suspect."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spacy_pronoun
from spacy_pronoun import findings, make_doc
from spacy_pronoun.checker.evidence import Evidence
from spacy_pronoun.checker.verdicts import verdicts
from spacy_pronoun.lang import get_grammar

UNUSED = ["pronoun_slots", "pronoun_classifier"]
SOURCE = "I found the key. It is broken."


@pytest.fixture
def ask(annotate, encoder):
    from spacy_pronoun.ml.encoder.network import get_encoder
    from spacy_pronoun.ml.encoder.preference import Choice, log_odds

    def run(text, written, other):
        doc = annotate(text)
        token = [token.text for token in doc].index(written)
        model = get_encoder(str(encoder), "float32", "cpu")
        return log_odds(model, doc, get_grammar("fr"), [Choice(token, written, other)])[0]

    return run


def test_the_model_does_not_see_the_gender_that_is_written(ask):
    wrong = ask("Voici les clés, mais ils sont cassés.", "ils", "elles")
    right = ask("Voici les clés, mais elles sont cassées.", "elles", "ils")
    assert wrong != 0
    assert wrong == pytest.approx(-right)


def test_only_the_text_near_the_pronoun_is_read(ask):
    near = "Elles sont dans la maison. " * 14 + "Voici les clés, mais ils sont cassés."
    odds = ask(near, "ils", "elles")
    assert odds and odds == ask("Bonjour. " * 500 + near, "ils", "elles")


@pytest.mark.parametrize(
    ("text", "written", "other"),
    [("Voici la clé. Je l'ai trouvé.", "l'", "l'"), ("Mais il est cassé.", "il", "de laquelle")],
)
def test_no_opinion_where_a_mask_cannot_tell(ask, text, written, other):
    assert ask(text, written, other) is None


def test_the_opinion_moves_only_the_suspects(encoder):
    config = {"components.pronoun_checker.language_model": str(encoder)}
    plain = spacy_pronoun.load("en-fr", exclude=UNUSED)
    advised = spacy_pronoun.load("en-fr", exclude=UNUSED, config=config)

    def evidence(nlp, target):
        (verdict,) = verdicts(nlp(make_doc(nlp, SOURCE, "J'ai trouvé la clé. " + target)))
        return verdict.evidence

    right, wrong = "Elle est cassée.", "Il est cassé."
    assert evidence(advised, right) == evidence(plain, right)
    assert evidence(advised, wrong).right != evidence(plain, wrong).right


@settings(derandomize=True)
@given(*[st.floats(0.01, 1)] * 4, st.floats(0.05, 20))
def test_a_new_clue_multiplies_the_odds_and_keeps_the_total(right, near, far, unknown, factor):
    before = Evidence(right, near, far, unknown)
    after = before.with_odds_times(factor)
    assert after.wrong / after.right == pytest.approx(factor * before.wrong / before.right)
    assert sum(after[:4]) == pytest.approx(sum(before[:4]))


def test_the_real_german_model(data):
    pytest.importorskip("transformers")
    nlp = spacy_pronoun.load("en-de-trf", exclude=UNUSED)
    start = "Ich habe den Schlüssel gefunden. "
    (finding,) = findings(nlp(make_doc(nlp, SOURCE, start + "Es ist kaputt.")))
    assert (finding.suggestion, finding.certain) == ("Er", True)
    assert findings(nlp(make_doc(nlp, SOURCE, start + "Er ist kaputt."))) == []
