import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_pronoun import InputError
from spacy_pronoun.formats.cells import unquote_list

PAIRS = [("Yes, a key.", "Oui, une clé."), ('It says "no".', 'Il dit "non".')]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", 'Yes, a key.\tOui, une clé.\nIt says "no".\tIl dit "non".\n'),
        ("a.txt", '\ufeffYes, a key.\tOui, une clé.\t\r\nIt says "no".\tIl dit "non".\t'),
        ("a.tsv", 'Yes, a key.\tOui, une clé.\n"It says ""no""."\t"Il dit ""non""."\n'),
        ("a.tsv", '"Yes, a key."\t"Oui, une clé."\n"It says ""no""."\t"Il dit ""non""."\n'),
        ("a.tsv", 'Title\n\nEN\tFR\nYes, a key.\tOui, une clé.\nIt says "no".\tIl dit "non".\n'),
        (
            "a.tsv",
            'id\tFrench\tSource\n1\tOui, une clé.\tYes, a key.\n2\tIl dit "non".\tIt says "no".',
        ),
        ("a.txt", '"Yes, a key."\t"Oui, une clé."\nIt says "no".\tIl dit "non".\n'),
        ("a.tsv", 'en\tfr\n"Yes, a key."\t"Oui, une clé."\n"It says ""no""."\t"Il dit ""non""."'),
        ("a.CSV", '"Yes, a key.","Oui, une clé."\n"It says ""no"".","Il dit ""non""."\n'),
        ("a.csv", 'Yes, a key.;Oui, une clé.\n"It says ""no"".";"Il dit ""non""."\n'),
    ],
)
def test_tables_as_people_save_them(save, read, name, text):
    [document] = read(save(name, text))
    assert [row[1:] for row in document] == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "source,en,fr\nweb,a,A",
        "source_id,Source text,target_text\n7,a,A",
        "id,target,Français (Canada),English\n7,web,A,a",
        "source,source_en,Translation (French)\nweb,a,A",
        "id,de,fr-FR,en_US\n7,x,A,a",
    ],
)
def test_a_header_names_the_columns_and_languages_win(save, read, text):
    assert read(save("a.csv", text)) == [[(2, "a", "A")]]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (['"walk"', '"walked"'], ["walk", "walked"]),
        (["walk", '"well, go"', '"a ""b"""'], ["walk", "well, go", 'a "b"']),
        (["walk", '"walk"'], ["walk", '"walk"']),
        (['"yes, sir"', 'say "no"'], ['"yes, sir"', 'say "no"']),
    ],
)
def test_a_list_loses_only_a_spreadsheets_quotes(rows, expected):
    assert [field for [field] in unquote_list([row] for row in rows)] == expected


def test_quotation_marks_of_a_corpus_are_text(save, read):
    [document] = read(save("a.tsv", '"Go.\t"Va.\nNow."\tVite."\n"Hi."\t"Salut."\n'))
    assert [row[2] for row in document] == ['"Va.', 'Vite."', '"Salut."']


def test_quoted_speech_with_a_comma_is_text_where_other_commas_stand_bare(save, read):
    [document] = read(save("a.tsv", 'Well, go.\tBon, va.\n"Yes, sir."\t"Oui, monsieur."\n'))
    assert document[1][2] == '"Oui, monsieur."'


def test_a_stray_tab_does_not_make_a_csv_a_tsv(save, read):
    [document] = read(save("a.csv", "a\tb;A\n" + "c;C\n" * 2))
    assert document[0] == (1, "a\tb", "A")


def test_a_blank_row_ends_a_document_and_says_so(save, read):
    path = save("a.csv", "a;A\nb;B\n;\nc;C\n")
    with pytest.warns(UserWarning, match="before line 4.*--double-spaced"):
        assert len(read(path)) == 2
    assert len(read(path, double_spaced=True)) == 1


def test_further_columns_need_naming(save, read):
    path = save("a.tsv", "1\ta\tA\n2\tb\tB\n")
    with pytest.raises(InputError, match=r"a\.tsv:1: 3 columns.*--columns"):
        read(path)
    assert read(path, columns="2,3") == [[(1, "a", "A"), (2, "b", "B")]]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tsv", "a\tA\nb\n", r"a\.tsv:2: the table has 2 columns, but this row 1"),
        ("a.tsv", "a\tA\n" * 60 + "b\tB\tc\n", r"a\.tsv:61: .* this row 3"),
        ("a.csv", 'a,A\nc,C\nd,D\nb,"B\n', r"a\.csv:4: a quoted cell is never closed"),
        ("a.txt", "Oui, non.\n", "two parallel files"),
    ],
)
def test_bad_tables(save, read, name, text, message):
    with pytest.raises(InputError, match=message):
        read(save(name, text))


def test_an_edit_stays_in_its_cell(save, rewrite):
    text = 'Il;"a ""b""\r\n{}"\r\nIl;{}\r\n'
    fixed = rewrite([save("a.csv", text.format("Il", "Il"))], {"Il": "Elle"})
    assert fixed.decode() == text.format("Elle", "Elle")


cell = st.text('aé ,;"\n', min_size=1, max_size=8).map(lambda text: f"x{text}")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(cell, cell), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_reads_what_the_csv_module_writes(save, read, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("source", "target"), *rows])
    [document] = read(save("a.csv", text.getvalue()))
    assert [row[1:] for row in document] == rows
