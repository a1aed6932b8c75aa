import polib
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from spacy_pronoun import InputError
from spacy_pronoun.formats import read_documents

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
