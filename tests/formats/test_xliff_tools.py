"""What translation tools add to XLIFF, TMX and PO: states, locks, segments and inline codes."""

import pytest

from spacy_pronoun import InputError
from spacy_pronoun.formats import read_documents

IL = {"Il": "Elle"}


def xliff(*units, original="app"):
    return f'<xliff><file original="{original}"><body>{"".join(units)}</body></file></xliff>'


def unit(attributes="", state="", target="Il", more=""):
    content = f"<source>It</source><target{state}>{target}</target>{more}"
    return f"<trans-unit{attributes}>{content}</trans-unit>"


def trados(*segments):
    """Each segment is its source, its target and its attributes."""
    source, target = (
        " ".join(f'<mrk mtype="seg" mid="{i}">{s[side]}</mrk>' for i, s in enumerate(segments))
        for side in (0, 1)
    )
    states = "".join(f'<sdl:seg id="{i}" {s[2]}/>' for i, s in enumerate(segments))
    return (
        f"<trans-unit><source>All</source><seg-source><g>{source}</g></seg-source>"
        f"<target><g>{target}</g></target><sdl:seg-defs>{states}</sdl:seg-defs></trans-unit>"
    )


def xliff2(attributes, target="Il"):
    segment = f"<segment{attributes}><source>It</source><target>{target}</target></segment>"
    return f'<xliff version="2.0"><file><unit>{segment}</unit></file></xliff>'


def tmx(level, target="Il", attributes=""):
    return (
        f'<tmx><tu{attributes}><prop type="x-ConfirmationLevel">{level}</prop><tuv lang="en">'
        f'<seg>It</seg></tuv><tuv lang="fr"><seg>{target}</seg></tuv></tu></tmx>'
    )


def segments(path):
    return [segment for document in read_documents([path]) for segment in document.segments]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.xlf", xliff(unit()), ""),
        ("a.xlf", xliff(unit(state=' state="needs-l10n"')), "draft"),
        ("a.xlf", xliff(unit(state=' state-qualifier="mt-suggestion"')), "machine_translated"),
        ("a.xlf", xliff(unit(' approved="yes"')), "approved"),
        ("a.xlf", xliff(unit(' m:confirmed="1" m:locked="true"')), "approved locked"),
        ("a.xlf", xliff(unit(' m:locked="false" m:trans-origin="mt"')), "machine_translated"),
        ("a.xlf", xliff(unit(' mq:status="PreTranslated" mq:locked="locked"')), "draft locked"),
        ("a.xlf", xliff(trados(("It", "Il", 'origin="nmt"'))), "machine_translated"),
        ("a.xlf", xliff2(' state="initial"'), "draft"),
        ("a.xlf", xliff2(' state="final"'), "approved"),
        ("a.tmx", tmx("ApprovedSignOff"), "approved"),
        ("a.tmx", tmx("Draft", attributes=' creationid="MT!"'), "draft machine_translated"),
        ("a.po", '#, fuzzy, read-only\nmsgid "It"\nmsgstr "Il"\n', "draft locked"),
    ],
    ids=lambda value: value[:18],
)
def test_marks(save, name, text, expected):
    [segment] = segments(save(name, text))
    marks = "draft", "machine_translated", "approved", "locked"
    assert [mark for mark in marks if getattr(segment, mark)] == expected.split()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            unit(" id='é' approved = 'yes'", ' state="final"'),
            unit(" id='é' approved = 'no'", ' state="needs-review-translation"', "Elle"),
        ),
        (unit(state=' state="translated"'), unit(state=' state="translated"', target="Elle")),
        (unit(' m:confirmed="2"'), unit(' m:confirmed="0"', target="Elle")),
        (unit(' mq:status="Proofread"'), unit(' mq:status="PartiallyEdited"', target="Elle")),
        (
            trados(("A", "Oui", 'conf="ApprovedSignOff"'), ("It", "Il", 'conf="ApprovedSignOff"')),
            trados(("A", "Oui", 'conf="ApprovedSignOff"'), ("It", "Elle", 'conf="Draft"')),
        ),
    ],
    ids=["standard", "unsigned", "phrase", "memoq", "trados"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_changed_unit_loses_its_sign_off(save, rewrite, before, after, encoding):
    # So many units take more than one block of the file.
    others = [unit(' approved="yes"', ' state="final"', "Oui" * 200)] * 110
    path = save("a.xlf", xliff(before, *others, before), encoding)
    assert rewrite([path], IL).decode(encoding) == xliff(after, *others, after)


def test_sign_off_in_xliff_2_and_tmx(save, rewrite):
    path = save("a.xlf", xliff2(' state="final" subState="x:done"'))
    assert rewrite([path], IL).decode() == xliff2(' state="translated"', "Elle")
    assert rewrite([save("a.tmx", tmx("ApprovedSignOff"))], IL).decode() == tmx("Draft", "Elle")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.xlf", xliff(unit(' m:locked="true"'))),
        ("a.xlf", xliff(trados(("A", "Oui", ""), ("It", "Il", 'locked="true"')))),
        ("a.po", '#, read-only\nmsgid "It"\nmsgstr "Il"\n'),
    ],
    ids=["phrase", "trados", "po"],
)
def test_a_locked_unit_is_never_changed(save, rewrite, name, text):
    with pytest.raises(InputError, match="unit 1 is locked"):
        rewrite([save(name, text)], IL)


def test_each_marked_segment_stands_alone(save):
    text = xliff(trados(("A", "Oui", 'locked="true"'), ("B", "", ""), ("It", "Il", "")))
    found = [(s.key, s.source, s.target, s.locked) for s in segments(save("a.xlf", text))]
    assert found == [((1, 0), "A", "Oui", True), ((1, 2), "It", "Il", False)]
    [whole] = segments(save("a.xlf", text.replace("<target>", "<target>Et ")))
    assert (whole.source, whole.target, whole.locked) == ("All", "Et Oui  Il", True)


@pytest.mark.parametrize(
    ("name", "original", "documents"),
    [
        ("a.xlf", "app", 2),
        ("a.xlf", r"C:\Jobs\Manual.DOCX", 1),
        ("a.mxliff", "app", 1),
        ("a.sdlxliff", "en.json", 2),
    ],
)
def test_units_cut_from_a_document_are_read_in_order(save, read, name, original, documents):
    assert len(read(save(name, xliff(unit(), unit(), original=original)))) == documents


@pytest.mark.parametrize(
    ("markup", "plain"),
    [
        ('a.<x id="1" ctype="lb"/>{}', "a.\nIl"),
        ("a.<lb/>{}", "a.\nIl"),
        ('a.<ph id="1">&lt;br/&gt;</ph>{}', "a.\nIl"),
        ('a.<ph id="1" subType="xlf:lb"/>{}', "a.\nIl"),
        ('<mrk mtype="x-sdl-deleted">Il</mrk><mrk mtype="x-sdl-added">{}</mrk>', "Il"),
        ("é {{b&gt;{}&lt;b}} {{1}} {{i>a", "é Il {1} {i>a"),
        ('<sm id="m" translate="no"/>Il <pc>a</pc><em startRef="m"/> {}', "\ufffc Il"),
        ('<sm id="m" type="term"/>{}<em startRef="m"/>', "Il"),
    ],
)
def test_inline_codes(save, rewrite, markup, plain):
    path = save("a.xlf", xliff2("", markup.format("Il")))
    assert [segment.target for segment in segments(path)] == [plain]
    assert rewrite([path], IL).decode() == xliff2("", markup.format("Elle"))


def test_protected_text_may_run_into_the_next_segment(save):
    second = '</target></segment><segment><source>b</source><target>Zed<em startRef="m"/> Il'
    path = save("a.xlf", xliff2("", f'a <sm id="m" translate="no"/>Zed{second}'))
    assert [segment.target for segment in segments(path)] == ["a \ufffc", "\ufffc Il"]


def test_joining_two_words_does_not_delete_a_line_break(save, rewrite):
    with pytest.raises(InputError, match="without harming its markup"):
        rewrite([save("a.xlf", xliff2("", "si<lb/>elle"))], {"si\nelle": "s'il"})


def test_a_domain_line_and_a_context(save):
    text = 'domain "a"\nmsgctxt "menu"\nmsgid "a"\nmsgstr "A"\ndomain "b"\nmsgid "b"\nmsgstr "B"\n'
    assert [(s.context, s.target) for s in segments(save("a.po", text))] == [
        ("menu", "A"),
        ("", "B"),
    ]


@pytest.mark.parametrize(
    ("rule", "sources"),
    [("0", ["many"]), ("n > 1", ["one", "many"]), ("n==0 ? 0 : n==1 ? 1 : 2", ["many", "one"])],
)
def test_plural_forms_are_paired_by_the_headers_rule(save, rule, sources):
    header = f'msgid ""\nmsgstr "Plural-Forms: nplurals=9; plu"\n"ral={rule};\\n"\n'
    forms = "".join(f'msgstr[{i}] "A"\n' for i in range(len(sources)))
    path = save("a.po", f'{header}msgid "one"\nmsgid_plural "many"\n{forms}')
    assert [segment.source for segment in segments(path)] == sources
