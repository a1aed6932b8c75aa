import pytest

from spacy_pronoun.formats import find_regions, read_documents

SAMPLES = {
    "a.txt": "a\né😀 Il dort\n",
    "a.tsv": 'a\tA\nb\t"é ""😀""\nIl"\n',
    "a.jsonl": '\n{"source": ["a", "b"], "target": ["\\u00e9", "😀\\n Il"]}',
    "a.json": '{"b": "A",\n  "a": "\\u00e9 😀 Il"}',
    "a.po": 'msgid "a"\nmsgstr "\\"é"\n"😀\\n Il"\n',
    "a.srt": "1\n00:01.0 --> 00:02.0\né\n <i>😀 Il</i>\n",
    "a.xlf": "<xliff><trans-unit><source>é</source><target>&amp;\n😀 <g>Il</g></target>"
    "</trans-unit></xliff>",
    "a.xml": '<resources><string name="é">😀\\\'  <b>Il</b></string></resources>',
}
PAIRS = "a.txt", "a.json", "a.srt", "a.xml"


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\n")]
)
def test_a_word_is_found_where_an_editor_shows_it(save, name, encoding, newline):
    text = SAMPLES[name]
    paths = [save(name, text.replace("\n", newline), encoding)] * (2 if name in PAIRS else 1)
    segment = list(read_documents(paths))[-1].segments[-1]
    start = segment.target.index("Il")
    stretch = segment.key, start, start + 2
    before = text[: text.index("Il")].split("\n")
    line, column = len(before), len(before[-1]) + 1
    assert find_regions(paths, [stretch]) == {stretch: (line, column, line, column + 2)}
