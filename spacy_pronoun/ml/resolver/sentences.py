"""Which sentence each word stands in, on either side of a Doc."""

from collections.abc import Iterable

import numpy as np
from spacy.tokens import Doc

from ...bitext import Bitext
from ...util.sentences import sentence_starts
from ...util.tokens import stock_tokenizer


def sentence_numbers(doc: Doc, segment_starts: Iterable[int]) -> list[int]:
    """Return the number of each token's sentence.

    A title ends with no stop, so a segment starts a sentence too, unless it runs on in lower case.
    """
    starts = np.zeros(len(doc) + 1, bool)
    starts[sentence_starts(doc)] = True
    for token in segment_starts:
        if token < len(doc) and not doc[token].text[0].islower():
            starts[token] = True
    return starts[:-1].cumsum().tolist()


def source_sentences(bitext: Bitext) -> list[int]:
    """Return the number of each source word's sentence."""
    offsets = bitext.source_offsets
    spaces = [*(offsets[1:, 0] > offsets[:-1, 1]).tolist(), False]
    vocab = stock_tokenizer(bitext.source_lang).vocab
    source = Doc(vocab, words=bitext.source_words, spaces=spaces)
    return sentence_numbers(source, bitext.source_starts.tolist())
