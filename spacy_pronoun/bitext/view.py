"""The typed view of a bilingual Doc."""

import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import ORTH
from spacy.tokens import Doc

from ..util.errors import InputError, check_version
from ..util.tokens import word_indices
from ..util.words import normalize, normalize_all

KEY = "bitext"
VERSION = 1

Ints = NDArray[np.int32]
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
        if self._attrs["fingerprint"] != fingerprint(doc):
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
        vars(self).pop("_by_token", None)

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

    def linked_sources(self, token: int) -> list[int]:
        """Return the source words that a target token is linked to, in order."""
        sources, tokens = self._by_token
        return sources[bisect_left(tokens, token) : bisect_right(tokens, token)]

    @cached_property
    def _by_token(self) -> list[list[int]]:
        links = self.require_links()
        return links[links[:, 1].argsort(kind="stable")].T.tolist()

    def source_norm(self, word: int) -> str:
        """Return one source word, normalised."""
        return normalize(self.source_text[slice(*self.source_offsets[word].tolist())])

    def segment_of(self, token: int) -> int:
        """Return the segment that holds a target token, from 0."""
        return int(np.searchsorted(self.target_starts, token, side="right")) - 1


def fingerprint(doc: Doc) -> int:
    return zlib.crc32(doc.to_array(ORTH).tobytes())
