import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun.analogy.translation.tokens import guarded, join, keeps_guarded, split


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I don't know Tom's", ["I", "do", "n't", "know", "Tom", "'s"]),
        ("Qu’a-t-il\u202f?", ["Qu’", "a", "-", "t", "-", "il", "\u202f?"]),
        ("(%1$s) <b>1,200.5</b> {a}", ["(", "%1$s", ") ", "<b>", "1,200.5", "</b> ", "{a}"]),
        ("from -5 to 3-4", ["from", "-5", "to", "3", "-", "4"]),
        ("see https://example.org/a?b=c.", ["see", "https://example.org/a?b=c", "."]),
        ("नमस्ते दुनिया", ["नमस्ते", "दुनिया"]),
        ("我有3只猫。", ["我", "有", "3", "只", "猫", "。"]),
    ],
)
def test_split_and_join(text, tokens):
    assert split(text) == tokens
    assert join(tokens) == text


@given(st.text("ab nt's’-.,%d{}<>/1\n猫") | st.text())
def test_nothing_but_white_space_is_lost(text):
    assert "".join(join(split(text)).split()) == "".join(unicodedata.normalize("NFC", text).split())


@pytest.mark.parametrize(
    "placeholder",
    ["%s", "%.2f", "%@", "%2$d", "%(name)s", "%count%", "{0}", "{{ limit }}", "${x}", "\ufffc"],
)
def test_placeholders(placeholder):
    assert guarded(f"We are 100% sure of {placeholder}.") == ["100", placeholder]


@pytest.mark.parametrize(
    ("source", "target", "by_machine", "by_human"),
    [
        ("1 of 2", "2 dont 1", True, True),
        ("%s has %d", "%d pour %s", False, False),
        ("%1$s has %2$d", "%2$d pour %1$s", True, True),
        ("3.5 kg", "3,5 kg", False, True),
        ("noon", "12 h", False, True),
        ("5 cats", "cinq chats", False, False),
        ("<b>Go</b>", "<b>Va", False, False),
    ],
)
def test_what_must_be_kept(source, target, by_machine, by_human):
    assert keeps_guarded(source, target) == by_machine
    assert keeps_guarded(source, target, by_human=True) == by_human
