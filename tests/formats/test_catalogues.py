"""Key-value catalogues: JSON and Android's string resources."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_pronoun import InputError
from spacy_pronoun.formats import catalogue, group_inputs, is_catalogue, read_documents

with_files = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def named(*paths):
    return {s.name: (s.source, s.target) for d in read_documents(paths) for s in d.segments}


@pytest.fixture
def json_pair(save):
    def write(source, target, suffix="json", **style):
        style = {"indent": 2, "ensure_ascii": False} | style
        sides = {"en": source, "fr": target}
        return [save(f"{name}.{suffix}", json.dumps(side, **style)) for name, side in sides.items()]

    return write


@pytest.fixture
def android_pair(save):
    def write(source, target):
        return [save("source.xml", resources(source)), save("target.xml", resources(target))]

    return write


def resources(body):
    return f'<?xml version="1.0" encoding="utf-8"?>\n<!-- Il -->\n<resources>\n{body}\n</resources>'


def string(text, name="a"):
    return f'<string name="{name}">{text}</string>'


def test_json_is_paired_by_key_whatever_the_order(json_pair):
    source = {"a": "one", "b": {"c": "two", "d": ["three", 4, "five"]}, "e": "six", "f": "seven"}
    target = {"b": {"d": ["trois", 4, "cinq"], "c": "deux"}, "f": "", "a": "un"}
    assert named(*json_pair(source, target)) == {
        "a": ("one", "un"),
        "b.c": ("two", "deux"),
        "b.d.0": ("three", "trois"),
        "b.d.2": ("five", "cinq"),
    }


def test_a_plural_form_that_the_source_lacks_takes_its_general_plural(json_pair):
    source = {"key_one": "key", "key_other": "keys", "old": "lamp", "old_plural": "lamps"}
    target = {"key_one": "A", "key_many": "B", "old_0": "C", "old_2": "D"}
    sources = [source for source, _ in named(*json_pair(source, target)).values()]
    assert sources == ["key", "keys", "lamp", "lamps"]


def test_metadata_and_notes_are_no_text(json_pair, rewrite):
    def arb(locale, text):
        return {"@@locale": locale, "a": text, "@a": {"description": "Il"}}

    paths = json_pair(arb("en", "It"), arb("fr", "Il"), "arb")
    assert named(*paths) == {"a": ("It", "Il")}
    assert json.loads(rewrite(paths, {"Il": "Elle"})) == arb("fr", "Elle")
    source = {"a": {"message": "It", "description": "A note"}, "b": {"defaultMessage": "Go"}}
    target = {"a": {"message": "Il", "description": "A note"}, "b": "Va"}
    assert named(*json_pair(source, target)) == {"a.message": ("It", "Il"), "b": ("Go", "Va")}


def test_a_key_may_be_the_source_text(json_pair):
    paths = json_pair({"It is": "", "b": "x"}, {"It is": "Il est"})
    assert named(*paths) == {"It is": ("It is", "Il est")}


def test_what_cannot_be_paired_is_pointed_out(json_pair):
    paths = json_pair({"a": "one", "b": ["x", "y"]}, {"a": "un", "old": "vieux", "b": ["Y"]})
    with pytest.warns(UserWarning, match=r"fr\.json:3: not checked.*'old' and 1 more"):
        assert named(*paths) == {"a": ("one", "un")}


def test_documents_are_told_from_catalogues(save, json_pair):
    line = '{"source": ["a"], "target": ["A"]}\n'
    documents = [save("a.json", line), save("b.json", line * 2)]
    assert [item.format for item in group_inputs(documents)] == ["jsonl", "jsonl"]
    assert not any(map(is_catalogue, [*documents, save("a.xml", "<html/>"), "missing.json"]))
    paths = json_pair({"source": "a", "target": "b"}, {"source": "A", "target": "B"}, indent=None)
    assert named(*paths) == {"source": ("a", "A"), "target": ("b", "B")}
    with pytest.raises(InputError, match="give the source catalogue"):
        group_inputs(json_pair({"a": "b"}, {})[:1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"a": "b",\n// Note\n"c": "d"}', r"fr\.json:3: not valid JSON"),
        ("", "the file is empty"),
        ('"a"', "must be a JSON object"),
        ('{"b": "c"}', "no key in common"),
        ('{"a": "\\ud800"}', "surrogate"),
        ("[" * 101 + '"a"' + "]" * 101, "nested more than 100 deep"),
        ("[" * 100_000, "nested more than 100 deep"),
        ("[\n" + f'"{"a" * 99_999}",\n' * (catalogue.MAX_CATALOGUE // 99_999), "more than 20,0"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_json(save, read, text, message):
    with pytest.raises(InputError, match=message):
        read(save("en.json", '{"a": "b"}'), save("fr.json", text))


def test_too_many_strings(json_pair, android_pair, read, monkeypatch):
    monkeypatch.setattr(catalogue, "MAX_ENTRIES", 2)
    for paths in json_pair(["a"] * 3, ["A"] * 3), android_pair(string("a") * 3, string("A")):
        with pytest.raises(InputError, match="more than 2 strings"):
            read(*paths)


texts = st.text('aé😀 "\\/\n\u2028{[,:', max_size=5)
trees = st.recursive(
    texts.map(lambda text: f"{text} Il {text}") | st.integers() | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=8,
)


@with_files
@given(trees, st.booleans(), st.sampled_from([None, 1, "\t"]))
def test_json_is_edited_as_the_json_module_would_write_it(
    json_pair, rewrite, tree, ascii_only, indent
):
    tree = {"first": "é Il", "rest": tree}
    paths = json_pair(tree, tree, ensure_ascii=ascii_only, indent=indent)
    original = paths[1].read_bytes()
    segments = [s for document in read_documents(paths) for s in document.segments]
    assert all(segment.source == segment.target for segment in segments)
    assert rewrite(paths, {}) == original
    new = json.dumps("Là", ensure_ascii=ascii_only).strip('"')
    assert rewrite(paths, {"Il": "Là"}) == original.replace(b"Il", new.encode())


@pytest.mark.parametrize(
    ("before", "plain", "after"),
    [
        (r"s\'il dort", "s'il dort", "si elle dort"),
        ("si elle dort", "si elle dort", r"s\'il dort"),
        ('"s\'il  dort "', "s'il  dort ", '"si elle  dort "'),
        ("\n  Il\n  dort\\n\\u00e9\n", "Il dort\né", "\n  Elle\n  dort\\n\\u00e9\n"),
        (r"é \"<b>Il</b>\" &amp;", 'é "Il" &', r"é \"<b>Elle</b>\" &amp;"),
        (r"<![CDATA[<b>s\'il</b>]]>", "<b>s'il</b>", "<![CDATA[<b>si elle</b>]]>"),
        ("<xliff:g>%1$d</xliff:g> Il", "%1$d Il", "<xliff:g>%1$d</xliff:g> Elle"),
        ("<xliff:g>Il</xliff:g> Il", "\ufffc Il", "<xliff:g>Il</xliff:g> Elle"),
    ],
)
def test_android_text_is_read_as_android_shows_it(android_pair, rewrite, before, plain, after):
    paths = android_pair(string("It"), string(before))
    assert named(*paths) == {"a": ("It", plain)}
    changes = {"s'il": "si elle", "si elle": "s'il", "Il": "Elle"}
    assert rewrite(paths, changes).decode() == resources(string(after))


def test_android_plurals_arrays_and_what_is_not_translated(android_pair):
    def side(first, quantity, second):
        return (
            f'<plurals name="p"><item quantity="one">{first}</item>'
            f'<item quantity="{quantity}">{second}</item></plurals>'
            f'<string-array name="s"><item>@string/x</item><item>{first}</item></string-array>'
            '<color name="c">#fff</color>'
        )

    source = side("key", "other", "keys") + '<string name="a" translatable="false">Zed</string>'
    assert named(*android_pair(source, string("Zed") + side("clé", "many", "clés"))) == {
        "p.one": ("key", "clé"),
        "p.many": ("keys", "clés"),
        "s.1": ("key", "clé"),
    }


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("<string>a</string>", r"target\.xml:4: <string> has no name"),
        (string("a & b"), r"target\.xml:4: not well-formed"),
        (string("<b>" * 300), "nested more than 200"),
    ],
    ids=["name", "ampersand", "nesting"],
)
def test_bad_android_files(android_pair, read, body, message):
    with pytest.raises(InputError, match=message):
        read(*android_pair(string("a"), body))


@with_files
@given(st.text("aé😀 '\"\\\n<&@", max_size=12), st.sampled_from(["quotes", "codes", "cdata"]))
def test_android_reads_any_text_that_is_escaped_for_it(android_pair, rewrite, text, style):
    if style == "codes":
        units = text.encode("utf-16-be").hex(" ", 2).split()
        written = "".join(f"\\u{unit}" for unit in units)
    else:
        written = '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
        as_xml = written.replace("&", "&amp;").replace("<", "&lt;")
        written = f"<![CDATA[{written}]]>" if style == "cdata" else as_xml
    paths = android_pair(string("It"), string(f"{written} Il {written}"))
    if text:
        assert named(*paths) == {"a": ("It", f"{text} Il {text}")}
    assert rewrite(paths, {"Il": "Là"}).decode() == resources(string(f"{written} Là {written}"))
