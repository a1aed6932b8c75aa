import json
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun import InputError, analogy

VERBS = [
    stem + ending for stem in ("walk", "talk", "jump", "play") for ending in ("", "s", "ed", "ing")
]


def without(*hidden):
    return [word for word in VERBS if word not in hidden]


@given(st.lists(st.text("abc", max_size=4), max_size=25), st.sampled_from([0, 0.5, 0.8, 1]))
def test_every_rectangle_holds_and_every_grid_is_full_enough(strings, saturation):
    found = analogy.grids(strings, saturation=saturation, threads=1)
    assert [grid.size for grid in found] == sorted((grid.size for grid in found), reverse=True)
    for grid in found:
        words = [word for row in grid.cells for word in row if word is not None]
        assert len(set(words)) == len(words) >= 4
        assert set(words) <= set(strings)
        assert grid.saturation >= saturation
        for upper, lower in combinations(grid.cells, 2):
            both = [pair for pair in zip(upper, lower, strict=True) if None not in pair]
            assert all(analogy.holds(*left, *right) for left, right in combinations(both, 2))
    for string, confidence, *terms in analogy.fill(strings, saturation=saturation, threads=1):
        assert string not in strings
        assert 0 < confidence < 1
        assert analogy.holds(*terms, string)


@pytest.mark.parametrize("hidden", VERBS)
def test_a_paradigm_is_one_grid_and_its_gap_is_filled(hidden):
    (grid,) = analogy.grids(without(hidden))
    assert (len(grid.cells), grid.size) == (4, 15)
    assert all(len({word[:4] for word in row if word}) == 1 for row in grid.cells)
    assert [each.string for each in analogy.fill(without(hidden))] == [hidden]


def test_changes_need_not_be_at_the_end():
    words = "sagen gesagt sagte machen gemacht machte leben gelebt lebte kaufen kaufte".split()
    assert analogy.fill(words)[0].string == "gekauft"


def test_rows_that_end_alike_decide():
    verbs = [stem + end for stem in ("bak", "fak", "mak", "rak") for end in ("e", "es", "er")]
    nouns = [stem + end for stem in ("cup", "map", "hip") for end in ("", "s")]
    first, *rest = analogy.fill([*verbs, *nouns, "take", "takes"])
    assert first.string == "taker"
    assert all(first.confidence > 2 * other.confidence for other in rest)


def test_focus_and_saturation():
    words = [*without("jumps"), "foot", "feet", "goose", "geese"]
    assert [grid.size for grid in analogy.grids(words, focus="geese")] == [4]
    assert analogy.fill(words, saturation=1) == []
    with pytest.raises(InputError, match="not among the strings"):
        analogy.grids(words, focus="duck")
    with pytest.raises(InputError, match="from 0 to 1"):
        analogy.grids(words, saturation=50)


def test_commands(cli, tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("\n".join(without("jumps")))
    assert "jump\tjumped\tjumping\t\n" in cli("analogy", "grids", path).out
    line = json.loads(cli("analogy", "grids", path, "--format", "jsonl", "--focus", "play").out)
    assert line["cells"][2] == ["jump", "jumped", "jumping", None]
    assert cli("analogy", "fill", path).out.startswith("jumps\t0.")
    assert cli("analogy", "fill", path, "--min-confidence", 1).out == ""


@pytest.mark.parametrize("listed", ["masgive", "misgave"])
def test_a_word_list_chooses_among_solutions(cli, tmp_path, listed):
    path = tmp_path / "words.txt"
    path.write_text(f"other\t7\n{listed}\t3\n")
    assert cli("analogy", "solve", "sing", "sang", "misgive", "--words", path).out == f"{listed}\n"
