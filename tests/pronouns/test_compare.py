import json

import numpy as np
import pytest
import spacy

from spacy_pronoun import make_doc
from spacy_pronoun.pronouns import comparison
from spacy_pronoun.pronouns.pairs import get_pair
from spacy_pronoun.pronouns.renderings import Case, apt_case, find_renderings
from spacy_pronoun.pronouns.system_files import system_names

# Each row is a source, its reference and a system's output. There is one row for each case of APT.
ROWS = [
    ("The door is old. It is red.", "La porte est vieille. Elle est rouge.", None),
    ("It is possible.", "C'est possible.", "Il est possible."),
    (
        "Take the keys. They are here.",
        "Prends les clés. Elles sont ici.",
        "Prends les clés. Ils sont ici.",
    ),
    ("Yes, it works.", "Oui, il fonctionne.", "Oui, fonctionne."),
    ("Yes, they sing.", "Oui, chantent.", "Oui, ils chantent."),
    ("Yes, it works.", "Oui, fonctionne.", None),
]


def write(folder, rows):
    paths = [folder / name for name in ("source.txt", "reference.txt", "system.txt")]
    rows = [(a, b, b if c is None else c) for a, b, c in rows]
    for path, lines in zip(paths, zip(*rows, strict=True), strict=True):
        path.write_text("\n".join(lines) + "\n", "utf-8")
    return paths


def rendering(target, linked, pair="en-fr"):
    links = [[(0, i) for i in linked]]
    doc = make_doc(spacy.blank("xx"), [["it"]], [target.split()], links=links)
    return find_renderings(doc, get_pair(pair))[0]


@pytest.mark.parametrize(
    ("pair", "system", "reference", "case"),
    [
        ("en-fr", "Elle", "elle", Case.IDENTICAL),
        ("en-fr", "C’", "ce", Case.IDENTICAL),
        ("en-fr", "ça", "cela", Case.IDENTICAL),
        ("en-fr", "faut-il", "il", Case.IDENTICAL),
        ("en-fr", "il", "c'", Case.EQUIVALENT),
        ("en-fr", "ce", "ça", Case.EQUIVALENT),
        ("en-fr", "il", "cela", Case.DIFFERENT),
        ("en-fr", "le", "la", Case.DIFFERENT),
        ("en-fr", "pleut", "il", Case.MISSING_IN_SYSTEM),
        ("en-fr", "il", "pleut", Case.MISSING_IN_REFERENCE),
        ("en-fr", "pleut", "pleut", Case.MISSING_IN_BOTH),
        ("en-de", "das", "es", Case.EQUIVALENT),
        ("en-de", "ihn", "es", Case.DIFFERENT),
    ],
)
def test_cases(pair, system, reference, case):
    ours, theirs = rendering(system, [0], pair), rendering(reference, [0], pair)
    assert apt_case(ours, theirs, get_pair(pair)) == case


def test_autoprf_clips_its_counts():
    ours, theirs = rendering("il il y", [0, 1, 2]), rendering("il a", [0, 1])
    table = comparison.tally([ours], [theirs], 1, get_pair("en-fr"))
    (scores,), _ = comparison.compare(["a"], [[table]], checked=False)
    assert (scores["autoprf_precision"], scores["autoprf_recall"]) == (33.33, 50)
    assert (scores["autoprf"], scores["error_rate"]) == (40, None)


def test_scores_worked_out_by_hand(cli, tmp_path):
    source, reference, system = write(tmp_path, ROWS)
    (tmp_path / "ids").write_text("".join(f"{i}\n" for i in range(len(ROWS))))
    options = "--json", "--doc-ids", tmp_path / "ids"
    report = json.loads(cli("compare", source, reference, system, reference, *options).out)
    first, second = report["systems"]
    assert (first["name"], list(first["cases"].values())) == ("system.txt", [1] * 6)
    # APT is (1 + 0.5) / 6. Each side has four pronouns, of which one matches.
    assert (first["apt"], first["autoprf"]) == (25, 25)
    # The reference leaves two of the six pronouns out, and those earn nothing in APT.
    assert (second["apt"], second["autoprf"]) == (66.67, 100)
    assert report["signature"].startswith("pair:en-fr|pronouns:6|")


def test_only_the_error_rate_forgives_another_valid_noun(cli, tmp_path):
    row = "I found the car. It is broken.", "J'ai trouvé la voiture. Elle est cassée."
    source, reference, wrong = write(tmp_path, [(*row, "J'ai trouvé la voiture. Il est cassé.")])
    (valid := tmp_path / "valid.txt").write_text("J'ai trouvé le véhicule. Il est cassé.", "utf-8")
    systems = json.loads(cli("compare", source, reference, wrong, valid, "--json").out)["systems"]
    assert [(system["apt"], system["error_rate"]) for system in systems] == [(0, 100), (0, 0)]
    assert [system["errors"] for system in systems] == [1, 0]


def test_german_is_recognised_and_an_empty_line_is_a_missing_pronoun(cli, tmp_path):
    rows = [("It is red .", "Sie ist rot .", "Es ist rot ."), ("It is old .", "Er ist alt .", "")]
    result = cli("compare", *write(tmp_path, rows), "--tokenized", "--no-checker")
    assert "0/0/1/1/0/0" in result.out
    assert "pair:en-de" in result.out


@pytest.mark.parametrize(("documents", "unit"), [(40, "documents"), (2, "segments")])
def test_the_bootstrap_is_paired(documents, unit):
    def system(right):
        table = np.zeros((200, comparison.COLUMNS), np.int64)
        table[np.arange(200), np.where(right, Case.IDENTICAL, Case.DIFFERENT)] = 1
        return np.split(table, documents)

    right = np.random.default_rng(0).random(200) < 0.5
    better = right | (np.arange(200) % 11 == 0)
    tables = [system(right), system(right), system(better)]
    (first, same, third), drawn = comparison.compare("abc", tables, checked=False)
    assert drawn == unit
    assert (first["p"]["apt"], same["p"]["apt"]) == (None, 1)
    assert third["p"]["apt"] < 0.05
    assert first["intervals"]["apt"][0] < first["apt"] < third["apt"] < first["intervals"]["apt"][1]


@pytest.mark.parametrize(
    ("text", "message"),
    [("Elle.\n", "system.txt: has 1 lines, but the source has 6"), ("a\n" * 7, "system.txt:7: ")],
)
def test_an_output_of_another_length_is_refused(cli, tmp_path, text, message):
    paths = write(tmp_path, ROWS)
    paths[2].write_text(text)
    result = cli("compare", *paths)
    assert result.code == 2
    assert message in result.err


def test_a_source_without_pronouns_is_refused(cli, tmp_path):
    paths = write(tmp_path, [("The door is red.", "La porte est rouge.", None)])
    assert "no it or they" in cli("compare", *paths, "--no-checker").err


def test_files_of_one_name_are_told_apart(tmp_path):
    assert system_names([tmp_path / "a/out", tmp_path / "b/out"]) == ["a/out", "b/out"]


ITEM = {
    "context_source": ["I found the key."],
    "context_target": ["J'ai trouvé la clé."],
    "source": "It is broken.",
    "correct": "Elle est cassée.",
    "contrastive": "Il est cassé.",
    "pronoun": "elle",
}


def test_a_contrastive_set(cli, tmp_path):
    swapped = {"correct": ITEM["contrastive"], "contrastive": [ITEM["correct"]], "pronoun": "il"}
    items = [ITEM, ITEM, ITEM | swapped, ITEM | {"contrastive": ITEM["correct"]}]
    (tmp_path / "set.jsonl").write_text("\n".join(map(json.dumps, items)))
    scores = json.loads(cli("evaluate", "en-fr", tmp_path / "set.jsonl", "--json").out)
    assert (scores["items"], scores["accuracy"], scores["ties"]) == (4, 50, 25)
    assert scores["accuracy_per_pronoun"] == {"elle": 66.67, "il": 0}


@pytest.mark.parametrize("change", [{"correct": 1}, {"contrastive": []}, {"context_target": []}])
def test_a_bad_contrastive_item_is_refused(cli, tmp_path, change):
    (tmp_path / "set.jsonl").write_text(f"{json.dumps(ITEM)}\n{json.dumps(ITEM | change)}\n")
    result = cli("evaluate", "en-fr", tmp_path / "set.jsonl")
    assert result.code == 2
    assert "set.jsonl:2: " in result.err
