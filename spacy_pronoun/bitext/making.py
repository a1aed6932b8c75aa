"""Building a bilingual Doc from its segments."""

from collections.abc import Sequence
from itertools import accumulate, compress
from typing import Any

import numpy as np
from spacy.attrs import IDX, IS_SPACE, LENGTH, ORTH, SPACY
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from ..formats.markup import plain_text
from ..util.errors import InputError
from ..util.tokens import stock_tokenizer, tokenize
from .view import KEY, VERSION, Bitext, Ints, Links, fingerprint

SegmentText = str | Sequence[str] | Doc | Span
Side = str | Doc | Span | Sequence[SegmentText]

DEFAULT_SOURCE_LANG = "en"


def make_doc(
    nlp: Language,
    source: Side,
    target: Side,
    *,
    links: Sequence[Links] | None = None,
    source_lang: str | None = None,
    markup: bool = True,
) -> Doc:
    """Build the Doc for one translated document. Its text is the target, and it carries the source.

    nlp: The pipeline that will process the Doc. Its tokeniser cuts the target.
    source, target: The segments of each side, or one segment. A segment is raw text, a list of
        words, or a spaCy Doc or Span, whose tokens are kept but not their annotations.
    links: For each segment, pairs of (source word, target word) from 0, as in Pharaoh format.
        Raw text is counted in spaCy's tokens, without whitespace ones.
    source_lang: The source's language code. By default it is the one that the pipeline's
        components were made for, or else English.
    markup: Whether to read the markup in raw text, such as `<b>`, `*word*` or `%s`. With `links`,
        which count the tokens of the text as it is given, markup is never read.
    RETURNS: The Doc, which the pipeline has not processed yet.

    >>> import spacy
    >>> doc = make_doc(spacy.blank("xx"), ["<b>Hi</b>.", "Bye."], ["<b>Hej</b>.", "Farvel."])
    >>> doc.text, Bitext(doc).source_words
    ('Hej. Farvel.', ['Hi', '.', 'Bye', '.'])
    """
    sources, targets = _segments(source), _segments(target)
    if len(sources) != len(targets):
        raise InputError(f"{len(sources)} source segments but {len(targets)} target segments")
    attrs: dict[str, Any] = {"version": VERSION}
    if markup and links is None:
        sources, attrs["raw_sources"] = _without_markup(sources)
        targets, attrs["raw_targets"] = _without_markup(targets)
    doc, attrs["target_starts"] = _join_target(nlp, targets)
    attrs["fingerprint"] = fingerprint(doc)
    attrs |= _join_source(sources, source_lang or _source_lang(nlp))
    doc.spans[KEY] = SpanGroup(doc, name=KEY, attrs=attrs)
    if links is not None:
        Bitext(doc).set_segment_links(links)
    return doc


def _segments(side: Side) -> list[SegmentText]:
    return [side] if isinstance(side, str | Doc | Span) else list(side)


def _source_lang(nlp: Language) -> str:
    """Return the source language of the first component that has a language pair or names one."""
    for _, pipe in nlp.components:
        lang = getattr(getattr(pipe, "pair", pipe), "source_lang", None)
        if lang is not None and lang != "xx":
            return lang
    return DEFAULT_SOURCE_LANG


def _without_markup(segments: list[SegmentText]) -> tuple[list[SegmentText], dict[str, str]]:
    """Return the plain segments, and the raw text of those that changed, by their number."""
    plain = [plain_text(each) if isinstance(each, str) else each for each in segments]
    # The numbers are strings because a DocBin takes no other keys.
    changed = {
        str(i): raw for i, raw in enumerate(segments) if isinstance(raw, str) and raw != plain[i]
    }
    return plain, changed


def _join_target(nlp: Language, segments: Sequence[SegmentText]) -> tuple[Doc, Ints]:
    """Return one Doc with a space after each segment but the last, and where each starts."""
    words: list[Any] = []
    spaces: list[bool] = []
    starts = [0]
    for segment in segments:
        if isinstance(segment, str):
            orths, flags = tokenize(nlp.make_doc, segment).to_array([ORTH, SPACY]).T.tolist()
            words += orths
            spaces += flags
        elif isinstance(segment, Doc | Span):
            words += [token.text for token in segment]
            spaces += [bool(token.whitespace_) for token in segment]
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
    """Return the source as one text with a line break after each segment, and its offsets."""
    texts = []
    starts: list[int] = []
    lengths: list[int] = []
    word_counts = [0]
    for segment in segments:
        text, own_starts, own_lengths = _source_words(segment, lang)
        texts.append(text)
        starts += own_starts
        lengths += own_lengths
        word_counts.append(len(starts))
    origins = np.array([0, *accumulate(len(text) + 1 for text in texts)], np.int32)
    first_words = np.array(word_counts, np.int32)
    offsets = np.empty((len(starts), 2), np.int32)
    offsets[:, 0] = starts
    offsets[:, 0] += origins[:-1].repeat(first_words[1:] - first_words[:-1])
    offsets[:, 1] = offsets[:, 0] + lengths
    return {
        "source_lang": lang,
        "source_text": "\n".join(texts),
        "source_offsets": offsets,
        "source_origins": origins,
        "source_starts": first_words,
    }


def _source_words(segment: SegmentText, lang: str) -> tuple[str, list[int], list[int]]:
    """Return a segment's text, and the start and length of each word. White space is no word."""
    if isinstance(segment, str):
        rows = tokenize(stock_tokenizer(lang), segment).to_array([IDX, LENGTH, IS_SPACE])
        starts, lengths, blanks = rows.T.tolist()
        kept = [not blank for blank in blanks]
        return segment, list(compress(starts, kept)), list(compress(lengths, kept))
    if isinstance(segment, Doc | Span):
        words = [token for token in segment if not token.is_space]
        starts = [word.idx - segment[0].idx for word in words]
        return segment.text, starts, [len(word) for word in words]
    starts = list(accumulate([len(word) + 1 for word in segment], initial=0))
    return " ".join(segment), starts[:-1], [len(word) for word in segment]
