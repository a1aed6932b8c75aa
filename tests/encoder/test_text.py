"""What the encoder is shown. None of this needs torch."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_pronoun.lang.fr.hiding import hide_gender
from spacy_pronoun.ml.encoder.text import HIDDEN, write_out
from spacy_pronoun.ml.encoder.windows import cut_windows


def test_any_tokenisation_gives_the_text_as_people_write_it(annotate):
    text = "Bon, je crois qu'elle (la clé) est là."
    split = Doc(annotate.vocab, words="Bon , je crois qu’ elle ( la clé ) est là .".split())
    assert write_out(split, {}, "#").text == write_out(annotate(text), {}, "#").text == text


def test_a_mask_hides_elision_and_other_placeholders_go(annotate):
    for doc in (annotate("Oui, c'est vrai."), annotate("Oui, il REPLACE_3 est\nvrai.")):
        text, places = write_out(doc, {2: HIDDEN}, "#")
        assert (text, text[places[2]]) == ("Oui, # est vrai.", "#")


@pytest.mark.parametrize(
    ("masculine", "feminine", "shown"),
    [
        ("Il est cassé.", "Elle est cassée.", "# est #."),
        ("Dis-moi s'il est vieux.", "Dis-moi si elle est vieille.", "Dis-moi si # est #."),
        ("Est-il prêt ?", "Est-elle prête ?", "Est-# # ?"),
        ("Va-t-il tenir ?", "Va-t-elle tenir ?", "Va-t-# tenir ?"),
        (
            "Je sais qu’ils sont tous là.",
            "Je sais qu'elles sont toutes là.",
            "Je sais qu'# sont # là.",
        ),
        ("Je le vois. Il parle de lui-même.", "Je la vois. Elle parle d'elle-même.", None),
        ("Il est neuf. Il est beau.", "Elle est neuve. Elle est belle.", "# est #. # est #."),
        ("Il est rouge.", "Elle est rouge.", "# est rouge."),
    ],
)
def test_twins_read_the_same(annotate, masculine, feminine, shown):
    docs = [annotate(f"Voici la clé. {text}") for text in (masculine, feminine)]
    first, second = (write_out(doc, hide_gender(doc), "#").text for doc in docs)
    assert first == second == f"Voici la clé. {shown or 'Je # vois. # parle de #.'}"


@given(st.sets(st.integers(0, 999), min_size=1), st.sets(st.integers(1, 999)), st.integers(1, 90))
def test_every_slot_gets_its_context_in_one_window(marks, breaks, context):
    windows = cut_windows(sorted(marks), np.array([0, *sorted(breaks), 1000]), context, 100)
    assert [window.start + mark for window in windows for mark in window.marks] == sorted(marks)
    for start, end, own in windows:
        assert 0 <= start < end <= min(start + 100, 1000)
        assert all(min(context // 2, start + mark) <= mark < end - start for mark in own)
