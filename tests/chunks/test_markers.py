import gzip
import math
import random
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun import InputError
from spacy_pronoun.chunks import Marker, MarkerCutter, bundled_table, corpus, learn_table

TABLE_2 = dict(zip(",.ai-s)(:';?1!2%5346", "rrlllrrlrlrrlrlrllll", strict=True))


def cutter(left="", right=""):
    sides = dict.fromkeys(left.split(), "left") | dict.fromkeys(right.split(), "right")
    return MarkerCutter(Marker(word, None, None, None, side) for word, side in sides.items())


def entropy(words):
    return -sum(n / len(words) * math.log2(n / len(words)) for n in Counter(words).values())


def read(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [line.removesuffix("\n") for line in lines]


@pytest.mark.parametrize(
    ("text", "chunks"),
    [
        ("The keys of the house fell .", "The keys of|the house fell ."),
        ("we saw the , of the house", "we saw the , of|the house"),
        (", of keys the", ", of keys the"),
        ("the of .", "the of ."),
        ("keys", "keys"),
        ("", ""),
    ],
)
def test_cuts(text, chunks):
    assert "|".join(cutter("the", "of , .").chunks(text.split())) == chunks


def test_plain_typography_serves_for_fine():
    words = ["say", "«", "no", "»", "–", "L’", "eau"]
    assert cutter("l'", '" -').chunks(words) == ["say", "« no » –", "L’ eau"]


@given(st.text("LRw", min_size=1, max_size=14))
def test_cutting_follows_the_rule_for_pieces(letters):
    cuts = [i for i in range(1, len(letters)) if letters[i] == "L" or letters[i - 1] == "R"]
    chunks, waiting = [], ""
    for start, end in pairwise([0, *cuts, len(letters)]):
        waiting += letters[start:end]
        if "w" in waiting:
            chunks.append(waiting)
            waiting = ""
        elif chunks and (waiting.endswith("R") or end == len(letters)):
            chunks[-1] += waiting
            waiting = ""
    assert cutter("l", "r").chunks(letters) == [" ".join(chunk) for chunk in chunks or [waiting]]


@pytest.mark.parametrize("formula", [1, 2])
def test_figures_equal_a_plain_count_across_blocks(formula, monkeypatch):
    monkeypatch.setattr(corpus, "_BLOCK", 7)
    rng = random.Random(0)
    words = ["a", "A", "of", "the", "The", "house", "keys", "."]
    sentences = [rng.choices(words, k=rng.randint(1, 9)) for _ in range(60)]
    text = ["", *(word.lower() for sentence in sentences for word in [*sentence, ""])]
    total = sum(map(len, sentences)) if formula == 1 else 1
    markers = learn_table(
        iter(sentences), 4, formula=formula, phrases=False, check_corpus=False
    ).markers
    scores = {word: -math.log2(text.count(word) / total) / len(word) for word in set(text) - {""}}
    assert [m.word for m in markers] == sorted(scores, key=scores.get, reverse=formula == 1)[:4]
    for word, score, left, right, side in markers:
        before = entropy([a for a, b in pairwise(text) if b == word])
        after = entropy([b for a, b in pairwise(text) if a == word])
        assert (score, left, right) == pytest.approx((scores[word], before, after), abs=0.006)
        assert side == ("left" if before < after and word != "." else "right")


@given(st.lists(st.lists(st.text("aB1.’ ", max_size=3), max_size=5), max_size=5), st.text("aB1. "))
def test_any_corpus_gives_cutters_that_cover_any_sentence(sentences, text):
    table = learn_table([*sentences, ["."]], check_corpus=False)
    for strategy in ("markers", "phrases"):
        assert " ".join(table.cutter(strategy).chunks(text.split())) == " ".join(text.split())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"sentences": [[], [" "]]}, "empty"),
        ({"sentences": ["a b"]}, "list of words"),
        ({"sentences": [["a"]], "n_markers": 0}, "at least 1"),
        ({"sentences": [["a"]], "formula": 3}, "1 or 2"),
        ({"sentences": [["a", "b"]] * 1249}, "has 2,498 words, and 50 markers need at least 2,500"),
        ({"sentences": [["我们在花园里找到了那把很旧的钥匙。"]] * 3000}, "not split into words"),
        ({"sentences": [["我找到了钥匙", "。"]] * 3000}, "not split into words"),
    ],
)
def test_bad_requests(arguments, message):
    with pytest.raises(InputError, match=message):
        learn_table(**arguments)


def assert_like_table_2(markers):
    assert sum(marker.word in TABLE_2 for marker in markers[:20]) >= 16
    assert sum(TABLE_2.get(marker.word) == marker.side[0] for marker in markers) >= 16


def test_shipped_english_is_like_table_2():
    assert_like_table_2(bundled_table("en").markers)


def test_english_sample_gives_table_2_and_the_reference_chunks(data):
    sentences = [line.lower().split() for line in read(data / "europarl-11/en.txt.gz")]
    table = learn_table(sentences, phrases=False)
    assert_like_table_2(table.markers)
    chunks = MarkerCutter(table.markers, attach_closing=False).chunks
    found = {chunk for words in sentences[:2500] for chunk in chunks(words)}
    assert found == set(read(data / "analogy/chunks/en.2500.txt.gz"))


def test_a_small_corpus_gets_a_warning():
    with pytest.warns(UserWarning, match="only 3,000 words"):
        learn_table([["a", "b"]] * 1500, phrases=False)


@given(st.lists(st.sampled_from("L R w 、 。 」 ) ] , ?! ، ।".split()), max_size=10))
def test_closing_punctuation_starts_no_chunk(words):
    chunks = cutter("l 、 )", "r ,").chunks(["w", *words])
    assert " ".join(chunks).split() == ["w", *words]
    assert all(chunk[0] in "LRw" for chunk in chunks)


@pytest.mark.parametrize("marks", ["“”", "„“", "«»", "»«", "””"])
@pytest.mark.parametrize("is_marker", [False, True])
def test_a_closing_quote_starts_no_chunk(marks, is_marker):
    opening, closing = marks
    cut = cutter(closing if is_marker else "", ",").chunks
    assert cut(["w", opening, "w", ",", closing, "w"])[-1] == "w"
    assert cut(["w", ",", closing]) == [f"w , {closing}"]


def test_closing_punctuation_is_learnt_as_cutting_right():
    sentences = [["は", mark, f"語{i}"] for i in range(50) for mark in "、¿"]
    table = learn_table(sentences, 3, phrases=False, check_corpus=False)
    sides = {marker.word: marker.side for marker in table.markers}
    assert (sides["、"], sides["¿"]) == ("right", "left")
