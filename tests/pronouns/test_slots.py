from dataclasses import replace

import pytest
import spacy

from spacy_pronoun import make_doc
from spacy_pronoun.formats.task import NO_WORD, read_task
from spacy_pronoun.pronouns.pairs import get_pair
from spacy_pronoun.pronouns.task_docs import extract_lines

PAIR = get_pair("en-fr")


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("xx")


@pytest.mark.parametrize(
    ("source", "target", "links", "classes", "removed", "masked"),
    [
        ("It is", "C’ est", [(0, 0)], "ce", "C’", "REPLACE_0 est"),
        ("that it is", "qu' elle est", [(1, 0), (1, 1)], "elle", "elle", "qu' REPLACE_1 est"),
        ("see it", "le voir", [(1, 0), (1, 1)], "OTHER", "le", "REPLACE_1 voir"),
        ("so it goes", "ainsi va", [(0, 0), (2, 1)], "OTHER", "NONE", "ainsi REPLACE_1 va"),
        ("do it", "fais", [(0, 0)], "OTHER", "NONE", "fais REPLACE_1"),
        ("so it goes", "ainsi elle va", [(0, 0), (2, 2)], "elle", "elle", "ainsi REPLACE_1 va"),
        ("must it", "faut-il", [(1, 0)], "", "", "faut-il"),
        ("must it", "faut -il", [(1, 1)], "", "", "faut -il"),
        ("it they", "ils ca", [(0, 1), (1, 0)], "ils ça", "ils ca", "REPLACE_1 REPLACE_0"),
    ],
)
def test_the_tasks_rules(nlp, source, target, links, classes, removed, masked):
    doc = make_doc(nlp, [source.split()], [target.split()], links=[links])
    (line,) = extract_lines(doc, PAIR)
    found = [" ".join(field) for field in (line.classes, line.removed, line.target)]
    assert found == [classes, removed, masked]
    assert all((source, token) in line.links for source, token in line.placeholders)


def test_without_a_source_the_pronouns_are_the_slots():
    nlp = spacy.blank("fr")
    nlp.add_pipe("target_tagger")
    nlp.add_pipe("pronoun_slots")
    doc = nlp("Ce livre, c'est lui. Sont-elles là ? On dit que ça va.")
    assert [span.text for span in doc.spans["pronoun_slots"]] == ["c'", "On", "ça"]


def restored(line):
    """Put the removed words back, and take the inserted placeholders out."""
    removed = dict(zip((i for _, i in line.placeholders), line.removed, strict=True))
    kept = [i for i in range(len(line.target)) if removed.get(i) != NO_WORD]
    links = [(source, kept.index(i)) for source, i in line.links if i in kept]
    return replace(line, target=[removed.get(i, line.target[i]) for i in kept], links=links)


def test_the_dev_sets_own_slots_are_found_again(nlp, data):
    def classes(line):
        return dict(zip((source for source, _ in line.placeholders), line.classes, strict=True))

    same = total = 0
    for gold in read_task(data / "discomt2015/dev/data-with-doc.csv"):
        text = list(map(restored, gold))
        sides = [line.source for line in text], [line.target for line in text]
        doc = make_doc(nlp, *sides, links=[line.links for line in text])
        for right, found in zip(gold, extract_lines(doc, PAIR), strict=True):
            same += len(classes(right).items() & classes(found).items())
            total += len(classes(right).keys() | classes(found).keys())
    print(same, total)
    assert same / total >= 0.98
