import polib
import pytest
from lxml import etree

from spacy_pronoun.formats import fill, read_documents, untranslated

HEADER = 'msgid ""\nmsgstr ""\n"Language: fr_FR\\n"\n"Content-Type: text/plain; charset={}\\n"\n\n'
PLURAL = 'msgid "One key"\nmsgid_plural "%d keys"\n'
MARKS = (
    '<seg-source><mrk mtype="seg" mid="1">A.</mrk> <mrk mtype="seg" mid="2">B.</mrk></seg-source>'
)


def xliff1(*units, language="fr"):
    body = "".join(f'\n<trans-unit id="{i}">{unit}\n</trans-unit>' for i, unit in enumerate(units))
    return (
        '<xliff xmlns="urn:oasis:names:tc:xliff:document:1.2" version="1.2">'
        f'<file source-language="en" target-language="{language}">'
        f"<body>{body}</body></file></xliff>"
    )


def xliff2(content, languages='srcLang="en" trgLang="fr"'):
    return f'<xliff version="2.0" {languages}><file><unit id="u">{content}</unit></file></xliff>'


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


REVIEW = '<target state="needs-review-translation">'


@pytest.mark.parametrize(
    ("source", "translation", "content"),
    [
        ("A &amp; b ", "A & <b", "A &amp; &lt;b "),
        ("Open <x id='1'/>.", "Ouvrez \ufffc !", "Ouvrez <x id='1'/> !"),
        ('<g id="1">Wait</g>!', "Attendez !", '<g id="1">Attendez</g> !'),
        ('Get <g id="1">Zed</g> now', "Prenez Zed ici", 'Prenez <g id="1">Zed</g> ici'),
        ('Get <g id="1">tea</g> now', "Prenez du thé", None),
        ("Open <x id='1'/>.", "Ouvrez.", None),
    ],
)
def test_filling_keeps_inline_elements_or_withholds(save, source, translation, content):
    unit = f"\n  <source>{source}</source>"
    path = save("a.xlf", xliff1(unit))
    assert fill(path, path, {(1, 0): translation}) == ({(1, 0)} if content else set())
    assert path.read_text() == xliff1(f"{unit}\n  {REVIEW}{content}</target>" if content else unit)


def test_only_empty_entries_are_filled(save):
    targets = ["<target>Vieux</target>", "<target state='new' />", "<target></target>"]
    path = save("a.xlf", xliff1(*[f"<source>a</source>{t}" for t in targets]), "utf-16")
    assert [segment.number for segment in untranslated(path)] == [2, 3]
    fill(path, path, {(number, 0): "é" for number in (1, 2, 3)})
    targets[1:] = [f"{REVIEW}é</target>"] * 2
    assert path.read_text("utf-16") == xliff1(*[f"<source>a</source>{t}" for t in targets])


def test_filling_xliff_2_marks_the_segment_and_names_the_language(save):
    path = save("a.xlf", xliff2("<segment><source>a</source></segment>" * 2, 'srcLang="en"'))
    fill(path, path, {(1, 0): "A", (1, 1): "A"})
    segment = (
        '<segment state="initial" subState="spacy-pronoun:needs-review">'
        "<source>a</source><target>A</target></segment>"
    )
    assert path.read_text() == xliff2(segment * 2)


def test_a_po_entry_says_where_it_came_from(save):
    entry = '# Mine\n#: a.c\nmsgid "Key"\nmsgstr ""\n'
    path = save("a.po", HEADER.format("UTF-8") + "# spacy-pronoun: an old draft\n" + entry)
    fill(path, path, {(1, 0): "Clé"}, {(1, 0): 'repair, from "Two\nlines"'})
    (filled,) = polib.pofile(str(path))
    assert filled.tcomment == 'spacy-pronoun: repair, from "Two lines"\nMine'
    assert (filled.msgstr, filled.flags) == ("Clé", ["fuzzy"])


@pytest.mark.parametrize("charset", ["ASCII", "us-ascii", "CHARSET"])
def test_a_po_file_in_ascii_goes_on_in_utf8(save, charset):
    path = save("a.po", HEADER.format(charset) + 'msgid "Key"\nmsgstr ""\n')
    fill(path, path, {(1, 0): "Clé"})
    assert (
        path.read_text("utf-8") == HEADER.format("UTF-8") + '#, fuzzy\nmsgid "Key"\nmsgstr "Clé"\n'
    )


def test_a_draft_that_the_charset_cannot_hold_is_left_out(save):
    entries = 'msgid "Egg"\nmsgstr ""\n\nmsgid "Key"\nmsgstr ""\n'
    path = save("a.po", HEADER.format("ISO-8859-1") + entries)
    assert fill(path, path, {(1, 0): "Œuf", (2, 0): "Clé"}, {(2, 0): "…"}) == {(2, 0)}


def test_all_plural_forms_are_filled_or_none(save):
    text = HEADER.format("UTF-8") + PLURAL + 'msgstr[0] ""\nmsgstr[1] ""\n'
    path = save("a.po", text)
    assert fill(path, path, {(1, 0): "Une clé"}) == set()
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("rule", "sources"),
    [
        ("nplurals=1; plural=0;", ["%d keys"]),
        ("nplurals=2; plural=n>1;", ["One key", "%d keys"]),
        ("nplurals=3; plural=n%10==1 ? 0 : n%10<5 ? 1 : 2;", ["%d keys"] * 3),
    ],
)
def test_each_plural_form_has_a_source_that_fits_its_numbers(save, rule, sources):
    forms = "".join(f'msgstr[{i}] ""\n' for i in range(len(sources)))
    path = save("a.po", f'msgid ""\nmsgstr "Plural-Forms: {rule}\\n"\n\n{PLURAL}{forms}')
    assert [segment.source for segment in untranslated(path)] == sources


def test_a_draft_that_msgfmt_would_reject_is_left_out(save):
    path = save("a.po", '#, c-format\nmsgid "5% done"\nmsgstr ""\n')
    assert fill(path, path, {(1, 0): "5% fini"}) == set()


def test_locked_entries_are_not_filled(save):
    unit = xliff1("<source>a</source>").replace('id="0"', 'id="0" locked="true"')
    for path in save("a.po", '#, read-only\nmsgid "a"\nmsgstr ""\n'), save("a.xlf", unit):
        assert fill(path, path, {(1, 0): "A"}) == set()


def test_a_filled_unit_loses_its_sign_off_and_keeps_its_comment(save):
    unit = xliff1('<source>a</source><target state="final"> <!-- ask --></target>')
    path = save("a.xlf", unit.replace('id="0"', 'id="0" approved="yes"'))
    fill(path, path, {(1, 0): "A"}, {(1, 0): "from <a>"})
    note = '<note from="spacy-pronoun">from &lt;a&gt;</note>'
    expected = xliff1(f"<source>a</source>{REVIEW}<!-- ask -->A</target>{note}")
    assert path.read_text() == expected.replace('id="0"', 'id="0" approved="no"')


@pytest.mark.parametrize("notes", ["", "<notes><note>Old</note></notes>"])
def test_xliff_2_has_one_list_of_notes_before_its_segments(save, notes):
    path = save("a.xlf", xliff2(notes + "<segment><source>a</source></segment>" * 2))
    fill(path, path, {(1, 0): "A", (1, 1): "A"}, {(1, 0): "one", (1, 1): "two"})
    unit = etree.parse(path).find(".//unit")
    assert [child.tag for child in unit] == ["notes", "segment", "segment"]
    assert [note.text for note in unit[0]] == ["Old"] * bool(notes) + ["one", "two"]


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("", ["Un.", "Deux."]),
        ("<target/>", ["Un.", "Deux."]),
        (
            '<target><mrk mtype="seg" mid="1">1.</mrk> <mrk mtype="seg" mid="2"/></target>',
            ["1.", "Deux."],
        ),
        ('<target><mrk mtype="seg" mid="1">1.</mrk></target>', ["1.", "Deux."]),
        ('<target><mrk mtype="seg" mid="2">2.</mrk></target>', ["Un.", "2."]),
    ],
)
def test_each_marked_segment_is_filled_on_its_own(save, target, expected):
    path = save("a.xlf", xliff1(f"<source>A. B.</source>{MARKS}{target}"))
    fill(path, path, {(1, 0): "Un.", (1, 1): "Deux."})
    segments = [segment for document in read_documents([path]) for segment in document.segments]
    assert [segment.target for segment in segments] == expected
    assert all(segment.draft for segment in segments)
    assert "".join(etree.parse(path).find(".//{*}target").itertext()) == " ".join(expected)


def test_a_coded_line_break_stays(save):
    path = save("a.xlf", xliff1('<source>a<x id="1" ctype="lb"/>b</source>'))
    assert fill(path, path, {(1, 0): "A B"}) == set()
    fill(path, path, {(1, 0): "A\nB"})
    assert 'A<x id="1" ctype="lb"/>B</target>' in path.read_text()
