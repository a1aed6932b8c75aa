import pytest

from spacy_pronoun import InputError
from spacy_pronoun.formats import declared_languages

CHANGES = {"Il": "Elle", "ouvert": "ouverte", "s'il": "si elle", "sec": "sèche"}


def tmx(target, encoding="utf-8", doctype='<!DOCTYPE tmx SYSTEM "tmx14.dtd">'):
    return (
        f'<?xml version="1.0" encoding="{encoding}"?>\r\n{doctype}\r\n'
        '<tmx version="1.4"><header srclang="EN-US"/><body><!-- Il -->\r\n'
        '<tu><tuv xml:lang="EN-US"><seg>Alone</seg></tuv></tu>\r\n'
        f'<tu><note>Il</note><tuv xml:lang="fr-FR"><seg>{target}</seg></tuv>\r\n'
        "<tuv lang='EN-US'><seg>It is open.</seg></tuv></tu></body></tmx>"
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


@pytest.mark.parametrize(
    ("declared", "codec", "bom"),
    [
        ("utf-8", "utf-8", "\ufeff"),
        ("UTF-16", "utf-16-le", "\ufeff"),
        ("UTF-16", "utf-16-be", "\ufeff"),
        ("windows-1252", "cp1252", ""),
    ],
)
def test_tmx_is_written_back_in_its_encoding(save, read, rewrite, declared, codec, bom):
    filler = "é" * 70_000  # More than one block, and many of Expat's conversion buffers.
    path = save("a.TMX", bom + tmx(f"{filler} Il est sec.", declared), codec)
    assert read(path) == [[(2, "It is open.", f"{filler} Il est sec.")]]
    assert declared_languages([path]) == ("en", "fr")
    expected = bom + tmx(f"{filler} Elle est sèche.", declared)
    assert rewrite([path], CHANGES) == expected.encode(codec)


def test_a_letter_that_the_encoding_lacks_becomes_a_reference(save, rewrite):
    path = save("a.tmx", tmx("sec", "us-ascii"))
    assert rewrite([path], CHANGES).decode() == tmx("s&#232;che", "us-ascii")


@pytest.mark.parametrize(
    ("before", "plain", "after"),
    [
        (
            '<g id="1">Il</g> est <x id="2"/>ouvert.',
            "Il est \ufffcouvert.",
            '<g id="1">Elle</g> est <x id="2"/>ouverte.',
        ),
        ("s&apos;<g>il</g> ouver&#x74;", "s'il ouvert", "si <g>elle</g> ouver&#x74;e"),
        ("<![CDATA[<Il]]>\r\n<!--Il-->Il", "<Il\nIl", "<![CDATA[<Elle]]>\r\n<!--Il-->Elle"),
        (
            "<bpt>Il</bpt>Il<ept>/</ept><ph>Il</ph>",
            "Il\ufffc",
            "<bpt>Il</bpt>Elle<ept>/</ept><ph>Il</ph>",
        ),
        ('<mrk mtype="protected">Il</mrk> Il', "\ufffc Il", '<mrk mtype="protected">Il</mrk> Elle'),
    ],
)
def test_only_the_words_change(save, read, rewrite, before, plain, after):
    unit = "<source>It</source><target>{}</target><alt-trans><target>Il</target></alt-trans>"
    path = save("a.xlf", xliff1(unit.format(before)))
    assert read(path) == [[(1, "It", plain)]]
    assert rewrite([path], CHANGES).decode() == xliff1(unit.format(after))


def test_context_stays_in_the_unit_unless_asked(save, read):
    path = save("a.xlf", xliff1(*["<source>a</source><target>A</target>"] * 2))
    assert len(read(path)) == 2
    assert len(read(path, in_order=True)) == 1


def test_the_segments_of_a_unit_are_one_document(save, read, rewrite):
    unit = (
        "<segment><source>Door.</source><target>Porte.</target></segment>"
        "<ignorable><source> </source></ignorable>"
        '<segment><source>It</source><target><pc id="1">{}</pc><ph id="2"/></target></segment>'
    )
    path = save("a.xliff", xliff2(unit.format("Il")))
    assert read(path) == [[(1, "Door.", "Porte."), (1, "It", "Il\ufffc")]]
    assert rewrite([path], CHANGES).decode() == xliff2(unit.format("Elle"))


def test_an_entity_of_an_outside_dtd_is_a_placeholder(save, read):
    save("tmx14.dtd", '<!ENTITY brand "secret">')
    assert read(save("a.tmx", tmx("&brand; dort")))[0][0][2] == "\ufffc dort"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.tmx", tmx("a")[:-3], r"a\.tmx:6: not well-formed"),
        ("a.tmx", "", "the file is empty"),
        ("a.tmx", tmx("&e;", doctype='<!DOCTYPE tmx [<!ENTITY e "x">]>'), "entity 'e'"),
        ("a.tmx", tmx("<hi>" * 300), "nested more than 200"),
        ("a.tmx", tmx("a", "shift_jis"), "save it as UTF-8"),
        ("a.tmx", tmx("a").replace("fr-FR", "de"), "languages are EN-US, de"),
        ("a.tmx", xliff1(), "its root element is <xliff>, not <tmx>"),
        ("a.xlf", xliff1("<source>a</source>", language="de"), "translates en into de"),
        ("a.xlf", xliff1("<target>a</target>"), r"a\.xlf:2: <trans-unit> has no <source>"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files(save, read, name, text, message):
    with pytest.raises(InputError, match=message):
        read(save(name, text), target_lang="fr")
