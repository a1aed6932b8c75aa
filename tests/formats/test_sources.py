import pytest

from spacy_pronoun import InputError
from spacy_pronoun.formats import read_sources

TMX = (
    '<tmx><tu><tuv lang="en"><seg>Yes, go</seg></tuv></tu><tu><tuv lang="fr"><seg>Va</seg></tuv>'
    '</tu><tu><tuv lang="fr"><seg>Non</seg></tuv><tuv lang="en"><seg>No, stop</seg></tuv></tu>'
    "</tmx>"
)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", "Yes, go\n\nNo, stop\n"),
        ("a.csv", "Yes, go\n\nNo, stop\n"),
        ("a.csv", '"Yes, go"\n\n"No, stop"\n'),
        ("a.tsv", "source\nYes, go\n\nNo, stop\n"),
        ("a.tsv", "id\ttext\na\tYes, go\nb\t\nc\tNo, stop\n"),
        ("a.csv", 'id,fr,en\n1,,"Yes, go"\n\n2,Non,"No, stop"\n'),
        ("a.tsv", "1\tYes, go\n\nmenu.stop\tNo, stop\n"),
        ("a.tsv", "Yes, go\tOui\n\nNo, stop\t\n"),
        ("a.jsonl", '{"source": ["Yes, go", ""]}\n{"source": "No, stop", "target": null}\n'),
        ("a.tmx", TMX),
    ],
    ids=lambda value: value[:14],
)
def test_each_input_gives_one_source(save, name, text):
    assert [s.source for s in read_sources(save(name, text))] == ["Yes, go", "", "No, stop"]


def test_several_unnamed_columns_need_naming(save):
    path = save("a.tsv", "web\tGo\tVa\n")
    with pytest.raises(InputError, match="--columns"):
        list(read_sources(path))
    assert [segment.source for segment in read_sources(path, columns="2")] == ["Go"]
