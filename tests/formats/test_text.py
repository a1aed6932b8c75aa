import gzip

import pytest

from spacy_pronoun import InputError
from spacy_pronoun.formats import Edit, group_inputs, reading, write_edits


def test_a_line_blank_on_both_sides_ends_a_document_and_is_counted(save, read):
    paths = save("a.en", "a\nb\n \nc\n\n\n"), save("a.fr", "A\nB\n\nC")
    assert read(*paths) == [[(1, "a", "A"), (2, "b", "B")], [(4, "c", "C")]]


def test_a_line_empty_on_one_side_shifts_nothing_and_warns_once(save, read):
    with pytest.warns(UserWarning, match="one side has text on line 2, 4") as caught:
        documents = read(save("a.en", "a\nb\nc\n\n"), save("a.fr", "A\n\nC\nD\n"))
    assert documents == [[(1, "a", "A"), (2, "b", ""), (3, "c", "C"), (4, "", "D")]]
    assert len(caught) == 1


def test_unequal_files_are_refused_with_both_counts(save, read):
    with pytest.raises(InputError, match=r"a\.en has 3 lines but .*a\.fr has 2"):
        read(save("a.en", "a\nb\nc\n"), save("a.fr", "A\nB\n"))


def test_only_line_feeds_end_lines(save, read):
    [document] = read(save("a.en", "a\nb\nc\n"), save("a.fr", "A\u2028A\nB\x85B\nC\rC\n"))
    assert [target for _, _, target in document] == ["A\u2028A", "B\x85B", "C\rC"]


def test_a_file_without_line_feeds_may_use_carriage_returns(save, rewrite):
    paths = [save("a.en", "a\nb\n"), save("a.fr", "A\rIl\r")]
    assert rewrite(paths, {"Il": "Elle"}) == b"A\rElle\r"


def test_doc_ids(save, read):
    paths = save("a.en", "a\nb\nc\n"), save("a.fr", "A\nB\nC\n")
    assert [len(d) for d in read(*paths, doc_ids=save("ids", "x\nx\ny\n"))] == [2, 1]
    with pytest.raises(InputError, match="no id for line 3"):
        read(*paths, doc_ids=save("ids", "x\nx\n"))
    with pytest.raises(InputError, match=r"has 4 ids, but .* has 3 lines"):
        read(*paths, doc_ids=save("ids", "x\nx\ny\ny\n"))


def test_double_spacing_is_named_and_can_be_read(save, read):
    paths = save("a.en", "a\n\nb\n\n\n\nc\n"), save("a.fr", "A\n\nB\n\n\n\nC\n")
    with pytest.warns(UserWarning, match="--double-spaced"):
        assert len(read(*paths)) == 3
    assert read(*paths, double_spaced=True) == [[(1, "a", "A"), (3, "b", "B")], [(7, "c", "C")]]


def test_double_spacing_can_be_an_error_that_either_option_settles(save, read):
    paths = save("a.en", "a\n\nb\n"), save("a.fr", "A\n\nB\n")
    with pytest.raises(InputError, match=r"--double-spaced .* --single-spaced"):
        read(*paths, refuse_unclear_spacing=True)
    assert len(read(*paths, refuse_unclear_spacing=True, double_spaced=True)) == 1
    assert len(read(*paths, refuse_unclear_spacing=True, single_spaced=True)) == 2


@pytest.mark.parametrize("text", ["Title\n" + "a\n\n" * 4, "a\n" * 99 + "a\n\n" * 30])
def test_double_spacing_below_a_title_or_in_one_part_is_named_once(save, read, text):
    with pytest.warns(UserWarning, match="--double-spaced") as caught:
        read(save("a.en", text), save("a.fr", text))
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("é\n".encode("cp1252"), "a.fr", r"a\.fr:1: not utf-8 text.*--target-encoding"),
        (b"PK\3\4\x14\0\xff", "a.xlsx", r"a\.xlsx: is a ZIP archive"),
        (b"\xde\x12\x04\x95\0\0", "a.dat", "compiled gettext catalogue"),
        (b"", "a.mo", "compiled gettext catalogue"),
        (b"abc\0", "a.dat", r"a\.dat:1: has a NUL byte"),
        (gzip.compress(b"A\n")[:-6], "a.gz", "cannot be decompressed"),
        (b"A\n", "a.xz", "cannot be decompressed"),
        (b"A" * (reading.MAX_SEGMENT + 1), "a.fr", ":1: a segment of more than 100,000"),
    ],
    ids=["cp1252", "spreadsheet", "mo-bytes", "mo-name", "binary", "truncated", "not-xz", "huge"],
)
def test_unreadable_text(save, read, content, name, message):
    with pytest.raises(InputError, match=message):
        read(save("a.en", "a\n"), save(name, content))


@pytest.mark.parametrize(
    ("saved_as", "named", "bom"),
    [
        ("utf-8", "utf-8", ""),
        ("utf-8", "utf-8", "\ufeff"),
        ("utf-8", "utf-8-sig", ""),
        ("utf-16-be", "utf-16", "\ufeff"),
        ("utf-16-le", "utf-16", "\ufeff"),
        ("cp1252", "cp1252", ""),
        ("utf-8", None, "\ufeff"),
        ("utf-8", None, "\ufeff\ufeff"),
        ("utf-16-be", None, "\ufeff"),
        ("utf-16-le", None, "\ufeff"),
        ("utf-16-le", None, ""),
    ],
)
def test_an_edit_keeps_encoding_and_line_ends(save, rewrite, saved_as, named, bom):
    text = bom + "Un ’été\r\n«\u00a0{} est {}\u00a0»\nFin"
    paths = [
        save("a.en", bom + "a\nb\nc", saved_as),
        save("a.fr", text.format("Il", "cassé"), saved_as),
    ]
    fixed = rewrite(paths, {"Il": "Elle", "cassé": "cassée"}, encoding=named)
    assert fixed == text.format("Elle", "cassée").encode(saved_as)


@pytest.mark.parametrize(
    ("encodings", "options"),
    [
        (("utf-8", "utf-16"), {}),
        (("utf-8", "cp1252"), {"target_encoding": "cp1252"}),
        (("cp1252", "utf-8"), {"source_encoding": "cp1252"}),
    ],
)
@pytest.mark.parametrize(("suffix", "head"), [("txt", ""), ("srt", "00:01.0 --> 00:02.0\n")])
def test_a_pair_in_two_encodings(save, read, rewrite, encodings, options, suffix, head):
    source = save(f"en.{suffix}", head + "It’s born", encodings[0])
    target = save(f"fr.{suffix}", head + "Il est né", encodings[1])
    assert read(source, target, **options) == [[(1, "It’s born", "Il est né")]]
    fixed = rewrite([source, target], {"né": "née"}, **options)
    assert fixed == (head + "Il est née").encode(encodings[1])


def test_compressed_files_are_edited_or_copied(save, rewrite):
    paths = [save("a.en", "a\n"), save("a.fr.GZ", gzip.compress(b"Il dort\n", 1))]
    assert gzip.decompress(rewrite(paths, {"Il": "Elle"})) == b"Elle dort\n"
    assert rewrite(paths, {}) == paths[1].read_bytes()


@pytest.mark.parametrize(
    "edits",
    [
        {(1, 0): [Edit(0, 2, "On", "Elle")]},
        {(2, 0): [Edit(0, 2, "Il", "Elle")]},
        {(1, 0): [Edit(0, 2, "Il", "Elle"), Edit(1, 2, "l", "ls")]},
        {(1, 0): [Edit(0, 2, "Il", "El\nle")]},
    ],
)
def test_edits_that_do_not_fit_leave_the_file_alone(save, tmp_path, edits):
    paths = [save("a.en", "a\n"), save("a.fr", "Il dort\n")]
    with pytest.raises(InputError, match="the edits"):
        write_edits(paths, paths[1], edits)
    assert paths[1].read_text() == "Il dort\n"
    assert sorted(tmp_path.iterdir()) == paths


def test_an_output_that_is_a_link_stays_one(save, tmp_path):
    paths = [save("a.en", "a\n"), save("a.fr", "Il dort\n")]
    link = tmp_path / "link.fr"
    link.symlink_to(paths[1])
    write_edits(paths, link, {(1, 0): [Edit(0, 2, "Il", "Elle")]})
    assert link.is_symlink()
    assert paths[1].read_text() == "Elle dort\n"


def test_inputs_are_whole_files_or_one_pair():
    assert [i.format for i in group_inputs(["a.TMX", "b.po", "c.tsv.gz"])] == ["tmx", "po", "table"]
    assert [i.format for i in group_inputs(["a.srt", "b.VTT"])] == ["subtitles"]
    for paths in ["a.srt"], ["a.srt", "b.txt"], ["a.txt", "b.po"], ["a", "b", "c"]:
        with pytest.raises(InputError, match="cannot pair"):
            group_inputs(paths)


def test_subtitles_in_other_formats_are_not_paired_by_line():
    with pytest.raises(InputError, match=r"a\.ASS: subtitles are read as SRT"):
        group_inputs(["a.ASS", "b.ass"])
