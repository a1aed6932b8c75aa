import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun import InputError
from spacy_pronoun.chunks import (
    LANGUAGES,
    Marker,
    MarkerTable,
    bundled_table,
    format_table,
    learn_table,
    parse_table,
    read_table,
)

HEADER = "word\tscore\tleft_entropy\tright_entropy\tside\n"


def parse(text):
    return parse_table(text.split("\n"), "t.tsv")


@pytest.fixture
def saved(root):
    return (root / "tests/fixtures/markers-v1.tsv").read_text("utf-8")


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_opens(root, version):
    table = read_table(root / f"tests/fixtures/markers-v{version}.tsv")
    assert (table.lang, table.markers[0]) == ("en", Marker(",", -14.5, 10.25, 7.5, "right"))
    words = ["the", "keys", "of", "the", "kingdom", "will", "open"]
    assert table.cutter().chunks(words) == ["the keys of", "the kingdom will open"]
    assert table.cutter("phrases").chunks(words) == ["the keys", "of", "the kingdom", "will open"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_shipped_tables(lang):
    table = bundled_table(lang)
    assert table.lang == lang
    assert len(table.markers) >= 50
    assert len(table.phrases.words) == 8000


@given(st.lists(st.text("#\"'\\=-@a,[]É1*", min_size=1, max_size=3), min_size=1, max_size=9))
def test_any_words_survive_and_are_no_formulas(words):
    table = learn_table([words, words], check_corpus=False)
    text = format_table(table)
    assert parse(text) == table
    cells = [row[0] for row in csv.reader(io.StringIO(text), "excel-tab")]
    assert not [cell for cell in cells if len(cell) > 1 and cell[0] in "=+-@"]


def test_survives_a_spreadsheet():
    out = io.StringIO()
    rows = csv.reader(io.StringIO(format_table(bundled_table("fr"))), "excel-tab")
    csv.writer(out, "excel-tab", quoting=csv.QUOTE_ALL).writerows([*r, *[""] * 5][:6] for r in rows)
    assert parse(out.getvalue()) == bundled_table("fr")


@pytest.mark.parametrize(
    "text",
    [
        'My markers\n\nSide\tWord\tnote\nRIGHT \t"\tquote\n\t\t\nleft\tthe\n',
        '"\t\t\t\tright\n# a comment\nthe\t\t\t\tleft',
    ],
)
def test_typed_tables(text):
    rows = [Marker('"', None, None, None, "right"), Marker("the", None, None, None, "left")]
    assert parse(text) == MarkerTable(rows)


def test_markers_can_be_added_and_removed(saved):
    table = parse(saved.replace("of\t", "# of\t") + "and\t-4,5\t\t\tleft\n")
    assert [marker.word for marker in table.markers] == [",", '"', "the", "and"]
    assert table.markers[-1].score == -4.5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "t.tsv: .* no markers"),
        (HEADER, "no markers"),
        (HEADER + "a\t1\t2\t3\tup", "t.tsv:2: the side .* not 'up'"),
        (HEADER + "a\tx\t2\t3\tleft", "t.tsv:2: the score .* not 'x'"),
        (HEADER + "a\t1\t2", "t.tsv:2: .* cut short"),
        (HEADER + "a b\t\t\t\tleft", "one word"),
        (HEADER + "a\t\t\t\tleft\nA\t\t\t\tright", "t.tsv:3: .* other side"),
        (HEADER.replace("\t", ";"), "t.tsv:1: .* another separator"),
        (HEADER + "a\t\t\t\tleft\n# words [big] a", "t.tsv:3: unknown role"),
        ("# spacy-pronoun markers, version 3\n?", "format 3 is too new; upgrade"),
    ],
)
def test_malformed_tables(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


@pytest.mark.parametrize("phrases", [True, False])
def test_a_table_cut_anywhere_is_refused(phrases):
    text = format_table(
        learn_table([["a", "key", "of", "a", "key"]], phrases=phrases, check_corpus=False)
    )
    for end in range(len(text) - 1):
        with pytest.raises(InputError, match=r"t\.tsv.*(is cut short|has no markers)"):
            parse(text[:end])


def test_a_table_of_version_1_is_refused_if_its_phrases_are_cut(saved):
    with pytest.raises(InputError, match="is cut short"):
        parse(saved[:-20])


@given(st.data())
def test_damage_gives_a_table_or_a_message(data):
    text = format_table(learn_table([["a", '"', "b", "a", "b"]], check_corpus=False))
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text('\t\n"# [a9', max_size=4))
    try:
        table = parse(text[:start] + patch + text[start + data.draw(st.integers(0, 9)) :])
    except InputError as error:
        assert str(error).startswith("t.tsv")
    else:
        assert parse(format_table(table)).cutter().spans(["x"]) == [(0, 1)]
