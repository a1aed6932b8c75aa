import re
import time
import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from spacy_pronoun.formats.markup import (
    MAX_NESTING,
    Kind,
    find_markup,
    other_branches,
    patterns,
    plain_text,
    raw_edits,
    read_markup,
)
from spacy_pronoun.formats.records import NAME_PLACEHOLDER, NUMBER_PLACEHOLDER, PLACEHOLDER, Edit
from spacy_pronoun.formats.writing import edited

SHOWN = str.maketrans({NUMBER_PLACEHOLDER: "⑦", NAME_PLACEHOLDER: "Ⓝ", PLACEHOLDER: "Ⓧ"})


def read(raw):
    return read_markup(raw).text.translate(SHOWN)


def edit_of(plain, old, new):
    start = plain.text.index(old)
    return Edit(start, start + len(old), old, new)


@pytest.mark.parametrize(
    "raw",
    [
        *("la <b>clé</b>", "la <span weight='bold'>cl&eacute;</span>", "la <0>clé</0>"),
        *("la *clé*", "**la *clé***", "la _clé_", "__la clé__"),
        *("la :term:`clé`", ":ref:`la clé <keys>`", "`la clé <https://a.example/b>`_"),
        *("la [clé](a.md)", "[la *clé*][1]", "la [color=red]clé[/color]", "la {b>clé<b}"),
        *("la c_lé", "_la clé", "la &clé", "la c~lé", "la clé (&C)", "la c\u00adlé\u200b"),
        *(r"la\nclé", r"la\t clé", "la<br/>clé", 'la<x id="1" ctype="lb"/>clé', "la cle\u0301"),
        *("la c_le\u0301", "{g, select, m {le verrou} other {la clé}}", "<![CDATA[la clé]]>"),
    ],
)
def test_formatting_is_read_through(raw):
    assert read(raw) == "la clé"


@pytest.mark.parametrize(
    ("token", "pieces"),
    [
        ("⑦", "%d %lu %'d %1$.2f {count} {n} %(num)s %(x)d {n,number} {0:d} %n {fileCount}"),
        ("⑦", "%<PRIuMAX> ${num_files} {{count}}"),
        ("Ⓝ", "``a`` `a` <code>a<b</code> :func:`close` :py:meth:`~a.b` :ref:`label` foo()"),
        ("Ⓝ", "https://a.example/b_c?d&e /usr/bin ~/.config scenes/* a/b.txt C:\\new\\table"),
        ("Ⓝ", "--dry-run -v snake_case user_id MAX_SIZE __init__ os.path *.po me@a.example"),
        ("Ⓧ", "%s {name} $x %1 <x/> %.*s %0*x {:>8} %(name)s %1$s {} {0} <file> &brand; %@"),
        ("Ⓝ", r"\hline \textbf{x} \begin{align}"),
        ("Ⓧ", "{account} %HOME% |name| \ufffc"),
    ],
)
def test_a_placeholder_is_one_token_of_its_type(token, pieces):
    for piece in pieces.split():
        assert read(f"Voir {piece}, puis ({piece}).") == f"Voir {token} , puis ( {token} ).", piece


@pytest.mark.parametrize(
    "raw",
    [
        *(
            "50%de",
            "100 % de",
            "50%d'entre eux",
            "payé & classé",
            "payé/classé",
            "R&D",
            "2 * 3 * 4",
        ),
        *(
            "a < b et c > d",
            "fermé(e)",
            "fichier(s)",
            "p.ex. ici, e.g. so",
            "la porte.Il est",
            "___",
        ),
        *("[rires] oui", "Sont-ils là ? -Oui", "a-t-il", "3.14", "wait--what", "`a' and `b'", ""),
    ],
)
def test_text_stays_text(raw):
    assert read(raw) == raw
    assert not list(find_markup(raw))


def test_a_plural_has_its_number():
    assert read("{n, plural, one {# page} other {# pages}} #1") == "⑦ pages #1"


def test_the_kinds_of_markup():
    kinds = [piece.kind for piece in find_markup(r"&Go <b>%s</b>\n`x` &lt;")]
    assert kinds == [
        *(Kind.ACCELERATOR, Kind.FORMATTING, Kind.PLACEHOLDER, Kind.FORMATTING),
        *(Kind.LINE_BREAK, Kind.CODE, Kind.CHARACTER),
    ]


@pytest.mark.parametrize(
    ("raw", "old", "new", "result"),
    [
        ("Il est _trié_.", "trié", "triée", "Il est _triée_."),
        ("il est fer_mé", "fermé", "fermée", "il est fer_mée"),
        ("cass&eacute;&nbsp;!", "cassé", "cassée", "cass&eacute;e&nbsp;!"),
        ("e\u0301te\u0301 casse\u0301.", "cassé", "cassée", "e\u0301te\u0301 casse\u0301e."),
        (r"l\'eau, si elle bout", "si elle", "s'il", r"l\'eau, s\'il bout"),
    ],
)
def test_edits_go_back_to_the_raw_text(raw, old, new, result):
    plain = read_markup(raw)
    assert edited(raw, raw_edits(edit_of(plain, old, new), plain)) == result


def test_an_edit_in_a_branch_names_the_others():
    raw = "Il est {v, select, a {verrouillé} b {{w, select, c {vu} other {lu}}} other {ouvert}}."
    plain = read_markup(raw)
    assert other_branches(edit_of(plain, "Il", "Elle"), plain) == []
    edit = edit_of(plain, "ouvert", "ouverte")
    branches = other_branches(edit, plain)
    assert [b.plain.text for b in branches] == ["verrouillé", "lu", "vu"]
    assert read_markup(raw, through=branches[2]).text == "Il est vu."
    edits = raw_edits(edit, plain)
    for *_, own in branches:
        edits += raw_edits(edit_of(own, own.text, own.text + "e"), own)
    assert edited(raw, edits).count("e}") == 4


def test_an_edit_next_to_an_ending_in_branches_names_them():
    plain = read_markup("cassé{g, select, f {e} other {}}")
    assert [b.name for b in other_branches(edit_of(plain, "cassé", "cassée"), plain)] == ["f"]


def test_nesting_past_the_limit_stays_text():
    def nested(depth):
        return "{a, select, other {" * depth + "deep down" + "}}" * depth

    assert read(nested(MAX_NESTING)) == "deep down"
    assert "select" in read(nested(2000))


@pytest.mark.parametrize(
    "unit", ["*a ", "_", "a.", "a/", "/a", "<a ", "[a", "`a", "{a,plural,a{", "\u0301", "a-", "$a."]
)
def test_time_is_linear(unit):
    def cost(repeats):
        start = time.process_time()
        read_markup("%s " + unit * repeats)
        return time.process_time() - start

    assert cost(8000) < 24 * cost(1000) + 0.02


BITS = [
    *"*_`<>[](){}&%$#\\/~:;.,-' \n\u0301\u00adaésdn1",
    *("<b>", "</b>", "{n, plural, ", "other {", "one {", ":term:`", "&amp;", "](a.md)", "mot"),
]
TEXTS = st.lists(st.sampled_from(BITS), max_size=25).map("".join) | st.text(max_size=20)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(TEXTS)
@example("At www.a.org or ftp://a, mail b+c@d.org; C:\\a, src/a.py, a::b(), f(), a_b, é_a (&O)")
def test_the_shortcuts_miss_no_markup(raw):
    every_place = re.compile(patterns._ANY_RULE, patterns.MARKUP.flags)
    for i in range(len(raw)):
        assert bool(patterns.MARKUP.match(raw, i)) == bool(every_place.match(raw, i))
    assert plain_text(raw) == read_markup(raw).text


@settings(max_examples=400, derandomize=True, deadline=None)
@given(TEXTS)
def test_the_map_leads_back_to_the_raw_text(raw):
    pieces = list(find_markup(raw))
    bounds = [offset for piece in pieces for offset in piece[:2]]
    assert [0, *bounds, len(raw)] == sorted([0, *bounds, len(raw)])
    plain = read_markup(raw)
    spans = {piece[:2]: piece.text for piece in pieces}
    for i, character in enumerate(plain.text):
        start, end = plain.place(i)
        there = spans.get((start, end)) or unicodedata.normalize("NFC", raw[start:end])
        assert character in there or start == end
    for branch in other_branches(Edit(0, len(plain.text), plain.text, ""), plain):
        assert branch.plain.text.strip() in read_markup(raw, through=branch).text
