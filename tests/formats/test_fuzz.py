"""A damaged file is read or refused: it never crashes a reader, and what is read can be edited."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_pronoun import InputError
from spacy_pronoun.formats import fill, untranslated

SAMPLES = {
    "a.tsv": 'en\tfr\na\tIl dort\n"b ""c"""\t"Il\ndort"\n',
    "a.csv": 'a,"Il, ""b"""\nb,Il\n',
    "a.jsonl": '{"id": 1, "source": ["a", "b"], "target": ["Il \\u00e9", "\\nIl"]}\n',
    "a.po": '#, x\nmsgid "a"\nmsgid_plural "b"\nmsgstr[0] "Il\\n"\n"\\303\\251"\nmsgstr[1] "Il"\n'
    '\nmsgid "c"\nmsgstr ""\n',
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\n<i>Il</i> &amp;\n\n2\n00:03.0 --> 00:04.0\nIl\n",
    "a.json": '{"a": "Il \\u00e9", "b": {"c_one": ["Il", 1, "\\nIl"]}, "@a": {"d": "x"}}',
    "a.xml": '<resources><string name="a">"Il  " l\\\'<b>Il</b>&amp;</string><plurals name="b">'
    '<item quantity="one"><![CDATA[Il\\n]]><xliff:g>%d</xliff:g></item></plurals></resources>',
    "a.tmx": '<tmx><tu><tuv lang="en"><seg>a</seg></tuv>'
    '<tuv lang="fr"><seg>Il<ph/></seg></tuv></tu></tmx>',
    "a.xlf": "<xliff><trans-unit><source>a</source><target>Il&#10;</target></trans-unit>"
    "<unit><segment><source><pc>b</pc></source></segment></unit></xliff>",
}
BITS = st.sampled_from([*'\n\r\t"\\,;<>&#0² ', "", "\ufeff", "é", "Il", "<g/>", "-->", "\n\n"])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", SAMPLES)
@settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.tuples(st.integers(0, 160), st.integers(0, 4), BITS), max_size=3))
def test_damaged_files(save, read, rewrite, name, damage):
    text = SAMPLES[name]
    for place, length, bit in damage:
        start = place % len(text)
        text = text[:start] + bit + text[start + length :]
    paths = [save(name, text)] * (2 if name in ("a.srt", "a.json", "a.xml") else 1)
    try:
        documents = read(*paths)
    except InputError:
        assert damage
        return
    count = sum(target.count("Il") for document in documents for _, _, target in document)
    fixed = rewrite(paths, {"Il": "Il_"})
    assert fixed.replace(b"_", b"") == text.replace("_", "").encode()
    assert fixed.count(b"_") - text.count("_") <= count
    if name in ("a.po", "a.xlf"):
        blanks = {segment.key: "Rien" for segment in untranslated(paths[0])}
        filled = fill(paths[0], paths[0], blanks)
        assert {segment.key for segment in untranslated(paths[0])} == blanks.keys() - filled


@pytest.mark.parametrize(
    ("name", "head", "body", "message"),
    [
        ("a.tsv", "a", "\t", "a line of more than"),
        ("a.po", 'msgid ""\n', '"a long line of text"\n', "an entry of more than"),
        ("a.srt", "00:01.0 --> 00:02.0\n", "a\n", "a cue of more than"),
        ("a.srt", "", "00:01.0 --> 00:02.0\n", "more than 50,000 cues"),
        ("a.tmx", "<tmx><tu>", "a", "a unit of more than"),
        ("a.tmx", '<tmx a="', "a", "a unit of more than"),
    ],
)
def test_limits(save, read, name, head, body, message):
    paths = [save(name, head + body * (2_200_000 // len(body)))] * (2 if name == "a.srt" else 1)
    with pytest.raises(InputError, match=message):
        read(*paths)
