import itertools
import random
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun.analogy import MAX_SYMBOLS, holds, solve, solve_batch
from spacy_pronoun.util.errors import InputError
from spacy_pronoun.util.files import read_lines

short = st.text("abc", max_size=4)


def distance(x, y):
    row = list(range(len(y) + 1))
    for i, symbol in enumerate(x, 1):
        above, row = row, [i]
        for j, other in enumerate(y):
            row.append(above[j] if symbol == other else 1 + min(row[j], above[j + 1]))
    return row[-1]


def shuffles(a, b, c):
    """Every interleaving of B and C, less the symbols of A in order."""
    found = {""} if not a + b + c else set()
    for x, y in (b, c), (c, b):
        if x:
            found |= {x[0] + d for d in shuffles(a, x[1:], y)}
            if a[:1] == x[0]:
                found |= shuffles(a[1:], x[1:], y)
    return found


@given(short, short, short, st.randoms())
def test_holds_is_the_definition(a, b, c, rng):
    symbols = list((Counter(b + c) - Counter(a)).elements())
    d = "".join(rng.sample(symbols, len(symbols)))
    assert holds(a, b, c, d) == (
        Counter(a + d) == Counter(b + c)
        and distance(a, b) == distance(c, d)
        and distance(a, c) == distance(b, d)
    )


def test_the_examples_of_the_paper():
    assert holds("possible", "impossible", "partiality", "impartiality")
    sentences = "I like music.", "Do you go to lives?", "I like jazz music."
    assert holds(*sentences, "Do you go to jazz lives?", unit="word")
    assert not holds(*sentences, "Do you go to jazz lives?")
    chunks = "programmes sérieux", "un programme sérieux", "gros programmes et"
    assert "un gros programme et" in solve(*chunks, n=2)


@pytest.mark.parametrize(
    ("a", "b", "c", "d"),
    [
        ("walk", "walked", "talk", "talked"),
        ("sagen", "gesagt", "machen", "gemacht"),
        ("sulat", "sumulat", "bili", "bumili"),
        ("kataba", "yaktubu", "darasa", "yadrusu"),
        ("читать", "читаем", "делать", "делаем"),
        ("食べる", "食べない", "見る", "見ない"),
        ("🙂a", "🙂\0b", "\ud800a", "\ud800\0b"),
        ("the dog barks", "the old dog barks", "my cat sleeps", "my old cat sleeps"),
        ("well then", "then well", "then well", "well then"),
        ("ab", "a", "b", ""),
        ("", "", "", ""),
    ],
)
def test_the_first_answer(a, b, c, d):
    assert solve(a, b, c)[0] == d


def test_words_are_symbols():
    assert solve("I  walk", "I walked", "we walk", 1, "word") == ["we walked"]
    assert solve("I walk", "I walked", "we talk", unit="word") == []


def test_no_solution_is_no_error():
    assert solve("go", "went", "talk") == []
    assert solve_batch([]) == []


@given(st.text("abc", max_size=3), short, short)
def test_short_equations_get_each_factorisation_that_holds(a, b, c):
    found = solve(a, b, c, n=1000)
    assert sorted(found) == sorted(d for d in shuffles(a, b, c) if holds(a, b, c, d))


@given(st.lists(st.tuples(*[st.text("ab c", max_size=7)] * 3)), st.sampled_from(["char", "word"]))
def test_a_batch_is_its_equations_and_every_answer_holds(equations, unit):
    answers = solve_batch(iter(equations), 4, unit)
    assert answers == [solve(*equation, 4, unit) for equation in equations]
    assert [found[:1] for found in answers] == solve_batch(equations, 1, unit)
    for equation, found in zip(equations, answers, strict=True):
        assert len(set(found)) == len(found)
        assert all(holds(*equation, d, unit) for d in found)


@pytest.mark.parametrize("unit", ["char", "word"])
def test_a_long_equation_with_many_changes(unit):
    rng = random.Random(0)
    a = ["".join(rng.choices("abcdefghijklmnop", k=6)) for _ in range(240)]
    b, c, d = a[:], a[:], a[:]
    for i, term in zip(range(3, 240, 6), itertools.cycle([b, c])):
        term[i] = d[i] = a[i][:3] + "XYZ"
    a, b, c, d = map(" ".join, (a, b, c, d))
    assert solve(a, b, c, 1, unit) == [d]


@pytest.mark.parametrize(
    "equation",
    [
        ("a" * 1000, "a" * 1500, "a" * 1500),
        ("a" * 1000, "a" * 1000 + "b", "c" + "a" * 1000),
        ("ab" * 300, "ab" * 500, "ba" * 500),
        ("ab" * 499, "ab" * 499 + "c", "ab" * 500),
        ("", "ab" * 400, "cd" * 400),
    ],
)
def test_repetitive_strings_are_solved(equation):
    found = solve(*equation, n=1000)
    assert found
    assert all(holds(*equation, d) for d in found)


def test_bad_input_is_refused():
    long = "a" * (MAX_SYMBOLS + 1)
    for call, message in [
        (lambda: solve(long, "a", "a"), "2,001 characters; the limit is 2,000"),
        (lambda: holds("a", "a", "a", long), "2,001 characters"),
        (lambda: holds("a", "a", "a", " ".join(long), "word"), "2,001 words"),
        (lambda: solve("a", "b", "c", n=0), "from 1 to 1000, not 0"),
        (lambda: solve("a", "b", "c", unit="byte"), "not 'byte'"),
        (lambda: solve_batch([("a", "b")]), "three terms"),
    ]:
        with pytest.raises(InputError, match=message):
            call()


def test_holds_needs_neither_spacy_nor_numba():
    code = (
        "import sys, spacy_pronoun.analogy as a; a.holds(*'aabb');"
        "assert not {'spacy', 'numba', 'distributed'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("names", "least"),
    [(["chunks"], 0.96), (["arabic", "finnish", "german", "hungarian", "spanish"], 0.99)],
)
def test_real_equations(data, names, least):
    paths = [data / f"analogy/equations/{name}.tsv" for name in names]
    rows = [line.split("\t") for path in paths for line in read_lines(path)]
    rows = [row for row in rows if holds(*row)]
    answers = solve_batch(row[:3] for row in rows)
    assert sum(x == row[3:] for x, row in zip(answers, rows, strict=True)) >= least * len(rows)
