import polib
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_pronoun import InputError
from spacy_pronoun.formats import fill, read_documents, untranslated

HEADER = 'msgid ""\nmsgstr ""\n"Language: fr_FR\\n"\n"Content-Type: text/plain; charset={}\\n"\n\n'
ENTRIES = r"""# Il
#, fuzzy
msgctxt "Il"
msgid "It is \"dry\"."
msgstr ""
"\"Été\"\n%s est se"
"%s."

#~ msgid "Old"
#~ msgstr "Il"

msgid "It"
msgid_plural "They"
msgstr[0] "%s"
msgstr[1] "%s"
"""


@pytest.mark.parametrize("charset", ["UTF-8", "ISO-8859-1"])
def test_plurals_escapes_and_wrapped_words(save, read, rewrite, charset):
    def catalogue(*words):
        return (HEADER.format(charset) + ENTRIES % words).replace("\n", "\r\n").encode(charset)

    path = save("a.po", catalogue("Il", "c", "Il", "Ils"))
    assert read(path) == [
        [(1, 'It is "dry".', '"Été"\nIl est sec.')],
        [(2, "It", "Il")],
        [(2, "They", "Ils")],
    ]
    assert [d.segments[0].draft for d in read_documents([path])] == [True, False, False]
    fixed = rewrite([path], {"Il": "Elle", "Ils": "Elles", "sec": "sèche"})
    assert fixed == catalogue("Elle", "", "Elle", "Elles").replace(b'se"', 'sèche"'.encode(charset))


def test_filling_marks_entries_fuzzy_and_keeps_translations(save):
    before = (
        '#: a.c\n#| msgid "x"\nmsgid "Wait\\n"\nmsgstr ""\n\n'
        '#, c-format\nmsgid "%d key"\nmsgid_plural "%d keys"\nmsgstr[0] ""\nmsgstr[1] ""\n\n'
        'msgid "Old"\nmsgstr "Vieux"\n'
    )
    path = save("a.po", HEADER.format("UTF-8") + before)
    assert [segment.source for segment in untranslated(path)] == ["Wait\n", "%d key", "%d keys"]
    texts = {(1, 0): '"Attends"', (2, 0): "%d clé", (2, 1): "%d clés", (3, 0): "Neuf"}
    assert fill(path, path, texts) == texts.keys() - {(3, 0)}
    wait, key, old = polib.pofile(str(path))
    assert (wait.msgstr, wait.flags, wait.previous_msgid) == ('"Attends"\n', ["fuzzy"], "x")
    assert (key.msgstr_plural, key.flags) == ({0: "%d clé", 1: "%d clés"}, ["fuzzy", "c-format"])
    assert (old.msgstr, old.flags) == ("Vieux", [])


@pytest.mark.parametrize("newline", ["\r\n", "\r\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_filling_keeps_line_ends_and_encoding(save, newline, encoding):
    def catalogue(entry):
        return (HEADER.format("UTF-8") + entry).replace("\n", newline).encode(encoding)

    path = save("a.po", catalogue('msgid "Key"\nmsgstr ""\n'))
    fill(path, path, {(1, 0): "Clé"})
    assert path.read_bytes() == catalogue('#, fuzzy\nmsgid "Key"\nmsgstr "Clé"\n')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('msgid "a"\nmsgstr "b\n', r"a\.po:2: not a PO keyword"),
        ('msgid "a"\nmsgid "b"\nmsgstr ""', r"a\.po:2: msgid is out of place"),
        ('msgstr "a"', "msgstr is out of place"),
        ('"a"', "no keyword"),
        ("\n", "the file is empty"),
        ('msgid "a"\n', "no msgstr"),
        (HEADER.format("UTF-8").replace("fr_FR", "de"), "translates en into de"),
        (HEADER.format("klingon"), "unknown encoding 'klingon'"),
    ],
)
def test_bad_files(save, read, text, message):
    with pytest.raises(InputError, match=message):
        read(save("a.po", text), target_lang="fr")


words = st.text('aé #"\\\n\t', max_size=40).map(lambda text: f"x{text}")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(words, words), min_size=1, max_size=3))
def test_reads_what_polib_writes(save, read, pairs):
    catalogue = polib.POFile(wrapwidth=30)
    catalogue.extend(polib.POEntry(msgid=source, msgstr=target) for source, target in pairs)
    assert [row[1:] for [row] in read(save("a.po", str(catalogue)))] == pairs
