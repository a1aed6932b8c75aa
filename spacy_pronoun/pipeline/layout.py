"""The sentences and words of a Doc, as the chunker and the translator take them.

A layout is a string with a letter for each token; `util/sentences.py` lists the letters.
"""

from collections.abc import Iterator
from itertools import pairwise

from spacy.attrs import SENT_START
from spacy.tokens import Doc

from ..bitext import KEY, Bitext
from ..util.sentences import cut_layout, layout_letter
from ..util.tokens import token_texts

Bounds = tuple[int, int]
"""A word's first token, and the token after its last."""


def sentence_starts(doc: Doc, layout: str) -> list[int]:
    """Return the first token of each sentence, and then the length of the Doc.

    Without boundaries in the Doc, every stop and line break ends a sentence, since the shipped
    marker tables were learned that way. The segments of a bilingual Doc are always kept apart.
    """
    if doc.has_annotation(SENT_START):
        marked = (doc.to_array(SENT_START) == 1).nonzero()[0].tolist()
        starts = [0, *(token for token in marked if token > 0), len(doc)]
    else:
        starts = cut_layout(doc, layout)
    if KEY in doc.spans:
        starts = sorted({*starts, *Bitext(doc).target_starts.tolist()})
    return starts


def word_bounds(doc: Doc, layout: str, start: int, end: int) -> list[Bounds]:
    """Return the tokens of each word of a sentence: not white space, and `know-how` as one."""
    words = list(pairwise(range(start, end + 1)))
    # Joining from the right leaves the words to the left at their places in the list.
    hyphen = end
    while (hyphen := layout.rfind("w-w", start, hyphen) + 1) > 0:
        if not (doc[hyphen - 1].whitespace_ or doc[hyphen].whitespace_):
            place = hyphen - start
            _, compound_end = words[place + 1]
            words[place - 1 : place + 2] = [(hyphen - 1, compound_end)]
    sentence = layout[start:end]
    if " " in sentence or "\n" in sentence:
        return [word for word in words if layout[word[0]] not in " \n"]
    return words


def sentence_words(doc: Doc) -> Iterator[list[str]]:
    """Yield the words of each sentence as the chunker sees them, for `chunks.learn_table`."""
    texts = token_texts(doc)
    lang = doc.lang_
    layout = "".join([layout_letter(text, lang) for text in texts])
    for start, end in pairwise(sentence_starts(doc, layout)):
        if words := word_bounds(doc, layout, start, end):
            yield ["".join(texts[first:last]) for first, last in words]
