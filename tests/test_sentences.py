from itertools import pairwise

import pytest
import spacy

from spacy_pronoun.util.sentences import LONGEST_SENTENCE, sentence_bounds, sentence_starts

nlp = spacy.blank("xx")


@pytest.mark.parametrize(
    "sentences",
    [
        ["One here.", "two there!", "Three"],
        ['He said "stop."', '"Why?" she asked.'],
        ["Wait... not yet...", "Now (really.)", "Go."],
        ["See fig. Two\nbelow.", "Title\n\n", "Text."],
        [],
    ],
)
def test_sentences(sentences):
    doc = nlp(" ".join(sentences).replace("\n ", "\n"))
    starts = sentence_starts(doc, {"fig"})
    assert [doc[start:end].text for start, end in pairwise(starts)] == sentences
    for token in doc:
        bounds = sentence_bounds(doc, token.i, {"fig"})
        assert token.i in bounds and doc[bounds.start : bounds.stop].text in sentences


def test_an_endless_sentence_is_cut_short():
    assert len(sentence_bounds(nlp("word " * 2000), 1000)) == 2 * LONGEST_SENTENCE
