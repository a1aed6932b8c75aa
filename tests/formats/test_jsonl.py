import json

import pytest

from spacy_pronoun import InputError


def test_segments_are_numbered_through_the_file(save, read):
    record = json.dumps({"id": "same", "source": ["a", "b"], "target": ["A", "B"]})
    documents = read(save("a.jsonl", f"{record}\n\n{record}\n"))
    assert documents == [[(1, "a", "A"), (2, "b", "B")], [(3, "a", "A"), (4, "b", "B")]]


def test_lines_of_one_segment_join_by_id(save, read):
    lines = [json.dumps({"id": name, "source": "a", "target": "A"}) for name in "xxy"]
    assert [len(document) for document in read(save("a.jsonl", "\n".join(lines)))] == [2, 1]


@pytest.mark.parametrize("ascii_only", [True, False])
def test_an_edit_touches_only_the_target(save, rewrite, ascii_only):
    def line(words):
        record = {
            "meta": {"target": ["Il"]},
            "target": ['😀 "target": [é', words],
            "source": ["Il", "beau"],
        }
        return json.dumps(record, ensure_ascii=ascii_only, separators=(" , ", " : ")).encode()

    fixed = rewrite([save("a.jsonl", line("Il est\nsec"))], {"Il": "Elle", "sec": "sèche"})
    assert fixed == line("Elle est\nsèche")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"source": ["a"]', "not a JSON object"),
        ("[" * 100_000, "nested too deeply"),
        ("[]", "one JSON object"),
        ('{"source": ["a"], "target": [null]}', '"target" must be'),
        ('{"source": ["a"], "target": []}', "1 source segments but 0"),
        ('{"source": "a", "target": "\\ud800"}', "surrogate"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_lines(save, read, line, message):
    with pytest.raises(InputError, match=rf"a\.jsonl:2: .*{message}"):
        read(save("a.jsonl", f"\n{line}\n"))
