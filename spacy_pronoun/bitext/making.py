"""Building a bilingual Doc from its segments."""

from collections.abc import Sequence
from itertools import accumulate, compress
from typing import Any

import numpy as np
from spacy.attrs import IDX, IS_SPACE, LENGTH, ORTH, SPACY
from spacy.language import Language
from spacy.tokens import Doc, SpanGroup

from ..util.errors import InputError
from ..util.tokens import stock_tokenizer, tokenize
from .view import KEY, VERSION, Bitext, Ints, Links, fingerprint

SegmentText = str | Sequence[str]


def make_doc(
    nlp: Language,
    source: SegmentText | Sequence[SegmentText],
    target: SegmentText | Sequence[SegmentText],
    *,
    links: Sequence[Links] | None = None,
    source_lang: str = "en",
) -> Doc:
    """Build the Doc for one translated document.

    source, target: The segments of each side. A segment is raw text or a list of words.
    links: For each segment, pairs of (source word, target word) from 0, as in Pharaoh format.
        Raw text is counted in spaCy's tokens, without whitespace ones.
    """
    sources = [source] if isinstance(source, str) else source
    targets = [target] if isinstance(target, str) else target
    if len(sources) != len(targets):
        raise InputError(f"{len(sources)} source segments but {len(targets)} target segments")
    doc, target_starts = _join_target(nlp, targets)
    attrs = _join_source(sources, source_lang)
    attrs.update(version=VERSION, fingerprint=fingerprint(doc), target_starts=target_starts)
    doc.spans[KEY] = SpanGroup(doc, name=KEY, attrs=attrs)
    if links is not None:
        Bitext(doc).set_segment_links(links)
    return doc


def _join_target(nlp: Language, segments: Sequence[SegmentText]) -> tuple[Doc, Ints]:
    words: list[Any] = []
    spaces: list[bool] = []
    starts = [0]
    for segment in segments:
        if isinstance(segment, str):
            orths, flags = tokenize(nlp.make_doc, segment).to_array([ORTH, SPACY]).T.tolist()
            words += orths
            spaces += flags
        else:
            words += segment
            spaces += [True] * len(segment)
        starts.append(len(words))
        if spaces:
            spaces[-1] = True
    if spaces:
        spaces[-1] = False
    return Doc(nlp.vocab, words=words, spaces=spaces), np.array(starts, np.int32)


def _join_source(segments: Sequence[SegmentText], lang: str) -> dict[str, Any]:
    texts = []
    starts: list[int] = []
    lengths: list[int] = []
    counts = [0]
    for segment in segments:
        if isinstance(segment, str):
            texts.append(segment)
            rows = tokenize(stock_tokenizer(lang), segment).to_array([IDX, LENGTH, IS_SPACE])
            own_starts, own_lengths, blanks = rows.T.tolist()
            kept = [not blank for blank in blanks]
            starts += compress(own_starts, kept)
            lengths += compress(own_lengths, kept)
        else:
            texts.append(" ".join(segment))
            starts += accumulate([len(word) + 1 for word in segment], initial=0)
            del starts[-1]
            lengths += map(len, segment)
        counts.append(len(starts))
    origins = np.array([0, *accumulate(len(text) + 1 for text in texts)], np.int32)
    source_starts = np.array(counts, np.int32)
    offsets = np.empty((len(starts), 2), np.int32)
    offsets[:, 0], offsets[:, 1] = starts, lengths
    offsets[:, 0] += origins[:-1].repeat(source_starts[1:] - source_starts[:-1])
    offsets[:, 1] += offsets[:, 0]
    return {
        "source_lang": lang,
        "source_text": "\n".join(texts),
        "source_offsets": offsets,
        "source_origins": origins,
        "source_starts": source_starts,
    }
