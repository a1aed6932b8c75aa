import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun.analogy.translation.marking import mark, unmark
from spacy_pronoun.analogy.translation.tokens import (
    guarded,
    join,
    keeps_guarded,
    keeps_variables,
    split,
)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I don't know Tom's", ["I", "do", "n't", "know", "Tom", "'s"]),
        ("Qu’a-t-il\u202f?", ["Qu’", "a", "-", "t", "-", "il", "\u202f?"]),
        ("(%1$s) <b>1,200.5</b> {a}", ["(", "%1$s", ") ", "<b>", "1,200.5", "</b> ", "{a}"]),
        ("Cut && paste", ["Cut", " && ", "paste"]),
        ("/Tools/Show all", ["/", "Tools", "/", "Show", "all"]),
        ("/Library/Fonts", ["/Library/Fonts"]),
        ("/Docs/notes.txt", ["/Docs/notes.txt"]),
        ("Open /Tools/Old", ["Open", "/Tools/Old"]),
        ("from -5 to 3-4", ["from", "-5", "to", "3", "-", "4"]),
        ("see https://example.org/a?b=c.", ["see", "https://example.org/a?b=c", "."]),
        ("नमस्ते दुनिया", ["नमस्ते", "दुनिया"]),
        ("我有3只猫。", ["我", "有", "3", "只", "猫", "。"]),
    ],
)
def test_split_and_join(text, tokens):
    found = split(mark(text).text)
    assert list(map(unmark, found)) == tokens
    assert unmark(join(found)) == text


@given(st.text("ab nt's’-.,%d{}<>/1\n猫") | st.text())
def test_nothing_but_white_space_is_lost(text):
    marked = mark(text).text
    composed = unicodedata.normalize("NFC", marked)
    assert "".join(join(split(marked)).split()) == "".join(composed.split())


@pytest.mark.parametrize(
    "placeholder",
    ["%s", "%.2f", "%@", "%2$d", "%(name)s", "%count%", "{0}", "{{ limit }}", "${x}", "\ufffc"],
)
def test_placeholders(placeholder):
    found = guarded(mark(f"We are 100% sure of {placeholder}.").text)
    assert list(map(unmark, found)) == ["100", placeholder]


@pytest.mark.parametrize(
    ("source", "target", "by_machine", "by_human"),
    [
        ("1 of 2", "2 dont 1", True, True),
        ("%s has %d", "%d pour %s", False, False),
        ("%1$s has %2$d", "%2$d pour %1$s", True, True),
        ("3.5 kg", "3,5 kg", False, True),
        ("noon", "12 h", False, True),
        ("5 cats", "cinq chats", False, False),
        ("%s has %d", "%2$d pour %1$s", False, True),
        ("%s", "", False, False),
        ("half", "50 %", False, True),
        ("<b>Go</b>", "<b>Va", False, True),
        ("<b>Go</b>", "</b>Va<b>", False, True),
    ],
)
def test_what_must_be_kept(source, target, by_machine, by_human):
    source, target = mark(source).text, mark(target).text
    assert keeps_guarded(source, target) == by_machine
    assert keeps_variables(source, target) == by_human


@pytest.mark.parametrize(
    ("source", "translation", "finished"),
    [
        ("&Open", "Ouvrir", "&Ouvrir"),
        ("Save _as", "Enregistrer sous", "_Enregistrer sous"),
        ("Save _Page", "Copier la page", "Copier la _page"),
        ("&Open...", "開く...", "開く(&O)..."),
        ("one two\nthree four", "un deux trois quatre", "un deux\ntrois quatre"),
    ],
)
def test_accelerators_and_wrapped_lines_are_put_back(source, translation, finished):
    assert mark(source).finish(translation) == finished


def test_a_translation_has_the_accelerator_that_its_source_has():
    assert mark("enre_gistrer", mark("_save")).text == "enregistrer"
