from hypothesis import given
from hypothesis import strategies as st

from spacy_pronoun.formats import Document, Segment, cut_pieces, read_documents, reading


@given(
    st.lists(st.integers(0, 80), min_size=1, max_size=60), st.integers(1, 900), st.integers(0, 3)
)
def test_each_segment_is_owned_once_and_has_its_context(lengths, size, lookahead):
    segments = [Segment("", "mot " * words, i) for i, words in enumerate(lengths)]
    documents = [Document("a", segments[:9]), Document("a", segments[9:], continued=True)]
    pieces = list(cut_pieces(documents, size=size, lookahead=lookahead))
    assert [piece.segments[i] for piece in pieces for i in piece.own] == segments
    for piece in pieces:
        before = piece.segments[: piece.own.start]
        enough = len(before) >= 3 and sum(lengths[s.number] or 1 for s in before) >= 150
        assert enough or piece.segments[0] is segments[0]
    assert all(len(piece.segments) - piece.own.stop == lookahead for piece in pieces[:-1])


def test_an_endless_table_is_read_in_stretches(save):
    path = save("a.tsv", "a b\tA B\n" * (reading.STRETCH + 1) + "\n\nc\tC\n")
    shapes = [(len(d.segments), d.continued) for d in read_documents([path], double_spaced=True)]
    assert shapes == [(reading.STRETCH, False), (1, True), (1, False)]
    pieces = list(cut_pieces(read_documents([path], double_spaced=True), size=4_000))
    assert max(len(piece.segments) for piece in pieces) < 1_100
    assert sum(piece.own.start == 0 for piece in pieces) == 2
