"""A bilingual Doc: one target-language document that carries its source.

The source side is kept as flat values in `doc.spans["bitext"].attrs`, which survive a default
DocBin, copying and multiprocessing. Only this module reads or writes them.
"""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import accumulate, compress, pairwise
from typing import Any

import numpy as np
import spacy
from numpy.typing import NDArray
from spacy.attrs import IDX, IS_SPACE, LENGTH, ORTH, SPACY
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc, SpanGroup

from .errors import InputError, check_version
from .words import normalize_all

KEY = "bitext"
VERSION = 1

Ints = NDArray[np.int32]
SegmentText = str | Sequence[str]
Links = Iterable[tuple[int, int]]


class Bitext:
    """The typed view of a bilingual Doc.

    Word indices count through the whole document: source ones into `source_words`, target ones
    into the Doc. The source has no whitespace tokens; the Doc may.
    """

    def __init__(self, doc: Doc) -> None:
        if KEY not in doc.spans:
            raise InputError("this Doc has no source text; build it with spacy_pronoun.make_doc")
        self.doc = doc
        self._attrs: dict[str, Any] = doc.spans[KEY].attrs
        version = self._attrs.get("version")
        if version is None:
            raise InputError(f"doc.spans[{KEY!r}] was overwritten; build the Doc again")
        check_version("this Doc's bitext", version, VERSION)
        if self._attrs["fingerprint"] != _fingerprint(doc):
            raise InputError(
                "the Doc's tokens changed after make_doc, so its links are stale; "
                "merge or split tokens first and pass the words to make_doc"
            )

    @classmethod
    def of(cls, doc: Doc) -> "Bitext | None":
        """Return the view, or None for a Doc without a source."""
        return cls(doc) if KEY in doc.spans else None

    def __len__(self) -> int:
        """The number of segment pairs."""
        return len(self.source_starts) - 1

    @property
    def source_lang(self) -> str:
        return self._attrs["source_lang"]

    @property
    def source_text(self) -> str:
        """The source segments, joined by line breaks."""
        return self._attrs["source_text"]

    @property
    def source_offsets(self) -> Ints:
        """Each source word's start and end in `source_text`."""
        return self._attrs["source_offsets"]

    @property
    def source_starts(self) -> Ints:
        """Each segment's first source word, then the number of source words."""
        return self._attrs["source_starts"]

    @property
    def target_starts(self) -> Ints:
        """Each segment's first token in the Doc, then the length of the Doc."""
        return self._attrs["target_starts"]

    @cached_property
    def source_words(self) -> list[str]:
        text = self.source_text
        return [text[start:end] for start, end in zip(*self.source_offsets.T.tolist(), strict=True)]

    @cached_property
    def source_norms(self) -> list[str]:
        return normalize_all(self.source_words)

    @property
    def source_tags(self) -> list[str] | None:
        """A Penn Treebank tag for each source word, or None before tagging."""
        tags = self._attrs.get("source_tags")
        return None if tags is None else tags.split()

    @source_tags.setter
    def source_tags(self, tags: Sequence[str]) -> None:
        joined = " ".join(tags)
        if not len(tags) == len(joined.split()) == len(self.source_offsets):
            raise InputError(f"each of the {len(self.source_offsets)} source words needs one tag")
        self._attrs["source_tags"] = joined

    @property
    def links(self) -> Ints | None:
        """Rows of (source word, target token), sorted, or None before alignment."""
        return self._attrs.get("links")

    @links.setter
    def links(self, links: Ints) -> None:
        rows = np.asarray(links, np.int32).reshape(-1, 2)
        self._attrs["links"] = rows[np.lexsort((rows[:, 1], rows[:, 0]))]

    def require_links(self) -> Ints:
        if self.links is None:
            raise InputError("this Doc has no word links; add a word_aligner to the pipeline")
        return self.links

    def require_source_tags(self) -> list[str]:
        if (tags := self.source_tags) is None:
            raise InputError("this Doc's source has no tags; add a source_tagger to the pipeline")
        return tags

    def segment_links(self) -> list[list[tuple[int, int]]]:
        """Return each segment's links as `make_doc` takes them."""
        links = self.require_links()
        cuts = np.searchsorted(links[:, 0], self.source_starts)
        words = word_indices(self.doc)
        links = np.column_stack([links[:, 0], np.searchsorted(words, links[:, 1])])
        origins = np.column_stack([self.source_starts, np.searchsorted(words, self.target_starts)])
        links -= np.repeat(origins[:-1], np.diff(cuts), axis=0)
        pairs = list(zip(*links.T.tolist(), strict=True))
        return [pairs[start:end] for start, end in pairwise(cuts.tolist())]

    def set_segment_links(self, links: Sequence[Links]) -> None:
        """Set the links from each segment's pairs of (source word, target word)."""
        if len(links) != len(self):
            raise InputError(f"links for {len(links)} segments, but the text has {len(self)}")
        words = word_indices(self.doc)
        source_starts = self.source_starts.tolist()
        target_starts = np.searchsorted(words, self.target_starts).tolist()
        rows = []
        for i, pairs in enumerate(links):
            source_length = source_starts[i + 1] - source_starts[i]
            target_length = target_starts[i + 1] - target_starts[i]
            for source, target in pairs:
                if not (0 <= source < source_length and 0 <= target < target_length):
                    raise InputError(
                        f"segment {i + 1}: link {source}-{target} is outside its "
                        f"{source_length} source and {target_length} target words"
                    )
                rows.append((source_starts[i] + source, target_starts[i] + target))
        joined = np.array(rows, np.int32).reshape(-1, 2)
        joined[:, 1] = words[joined[:, 1]]
        self.links = joined

    def source_place(self, word: int) -> tuple[int, int, int]:
        """Return a source word's segment, and its start and end in that segment's text."""
        segment = int(np.searchsorted(self.source_starts, word, side="right")) - 1
        start, end = (self.source_offsets[word] - self._attrs["source_origins"][segment]).tolist()
        return segment, start, end

    def segment_of(self, token: int) -> int:
        """Return the segment that holds a target token, from 0."""
        return int(np.searchsorted(self.target_starts, token, side="right")) - 1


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
    attrs.update(version=VERSION, fingerprint=_fingerprint(doc), target_starts=target_starts)
    doc.spans[KEY] = SpanGroup(doc, name=KEY, attrs=attrs)
    if links is not None:
        Bitext(doc).set_segment_links(links)
    return doc


def word_indices(doc: Doc) -> Ints:
    """Return the indices of the tokens that are not whitespace."""
    return (doc.to_array(IS_SPACE) == 0).nonzero()[0].astype(np.int32)


def token_texts(doc: Doc) -> list[str]:
    """Return the text of every token."""
    return list(map(doc.vocab.strings.__getitem__, doc.to_array(ORTH).tolist()))


def token_norms(doc: Doc) -> list[str]:
    """Return the normalised text of every token."""
    return normalize_all(token_texts(doc))


def _fingerprint(doc: Doc) -> int:
    return zlib.crc32(doc.to_array(ORTH).tobytes())


@cache
def stock_tokenizer(lang: str) -> Any:
    """Return spaCy's tokeniser for a language, with a cache that suits a corpus."""
    tokenizer: Any = spacy.blank(lang).tokenizer
    if isinstance(tokenizer, Tokenizer):
        tokenizer.max_cache_size = 200_000
    return tokenizer


def _join_target(nlp: Language, segments: Sequence[SegmentText]) -> tuple[Doc, Ints]:
    words: list[Any] = []
    spaces: list[bool] = []
    starts = [0]
    for segment in segments:
        if isinstance(segment, str):
            orths, flags = nlp.make_doc(segment).to_array([ORTH, SPACY]).T.tolist()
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
            rows = stock_tokenizer(lang)(segment).to_array([IDX, LENGTH, IS_SPACE])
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
