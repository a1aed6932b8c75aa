from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun import InputError
from spacy_pronoun.checker.deciding import FileOrigin, mark_of
from spacy_pronoun.checker.evidence import Evidence
from spacy_pronoun.checker.finding import Finding, Mention
from spacy_pronoun.checker.origin import HUMAN, MACHINE, Origin
from spacy_pronoun.formats import Segment

FALLBACK = Evidence(right=0.08, wrong_far=0.9, unknown=0.02, is_default=True)
"""A default pronoun whose noun, in an earlier sentence, very likely has another gender."""
REACHES_BACK = Evidence(right=0.95, wrong_far=0.03, unknown=0.02, right_far=0.9)
"""A pronoun that has the other gender, as its noun in an earlier sentence does."""
SUSPECT = Finding(Mention("x", 0, 0, 1), "y", 0, None, None, None, None, (), evidence=FALLBACK)


def after(setting, *pronouns):
    origin = Origin(setting, length=5000)
    origin.observe(pronouns)
    return origin


def test_the_same_evidence_counts_for_less_among_right_pronouns():
    among_right = after("auto", FALLBACK, *[REACHES_BACK] * 30)
    among_wrong = after("auto", *[FALLBACK] * 30, REACHES_BACK)
    assert (among_right.likeliest, among_wrong.likeliest) == (HUMAN, MACHINE)
    assert among_right.confidence(FALLBACK) < among_right.threshold
    assert among_wrong.confidence(FALLBACK) > 0.85


def test_a_lone_plain_error_is_a_finding():
    origin = Origin("auto", length=50)
    origin.observe([FALLBACK])
    assert origin.confidence(FALLBACK) > origin.threshold


def test_a_stated_origin_is_not_overruled():
    assert after("human", *[FALLBACK] * 100).likeliest == HUMAN
    assert after("machine", *[REACHES_BACK] * 100).likeliest != HUMAN
    with pytest.raises(InputError, match="auto, human or machine"):
        Origin("robot", length=0)


def test_marked_units_are_judged_apart():
    plain = Segment("a", "b", 1)
    signed, machine = replace(plain, approved=True), replace(plain, machine_translated=True)
    origin = FileOrigin("auto", length=5000)
    origin.observe([(mark_of(signed), REACHES_BACK)] * 30 + [(mark_of(machine), FALLBACK)])
    assert origin.decide(SUSPECT, mark_of(signed), None) is None
    assert origin.decide(SUSPECT, mark_of(machine), None).certain
    assert not origin.decide(SUSPECT, mark_of(signed), 0.0).certain
    assert origin.describe() == "human translation and machine translation"


@st.composite
def evidence(draw):
    weights = draw(st.lists(st.floats(0.001, 1), min_size=4, max_size=4))
    right, near, far, unknown = (weight / sum(weights) for weight in weights)
    is_default = draw(st.booleans())
    right_far = 0.0 if is_default else right * draw(st.floats(0, 1))
    return Evidence(right, near, far, unknown, right_far, is_default)


@given(st.lists(evidence(), min_size=1, max_size=30))
def test_confidence_is_a_probability_whatever_the_order(pronouns):
    confidence = after("auto", *pronouns).confidence(pronouns[0])
    assert 0 <= confidence <= 1
    assert after("auto", *pronouns[::-1]).confidence(pronouns[0]) == pytest.approx(
        confidence, abs=2e-4
    )
