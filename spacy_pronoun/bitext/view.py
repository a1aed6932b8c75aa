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

from ..formats.markup import Branch, PlainText, other_branches, raw_edits, read_markup
from ..formats.records import Edit
from ..util.errors import InputError, check_version
from ..util.tokens import word_indices
from ..util.words import normalize, normalize_all

KEY = "bitext"
VERSION = 2
"""Version 2 added the raw text of the segments whose markup was read."""

Ints = NDArray[np.int32]
Links = Iterable[tuple[int, int]]


class Bitext:
    """The typed view of a bilingual Doc.

    Word indices count through the whole document: source ones into `source_words`, target ones
    into the Doc. The source has no whitespace tokens; the Doc may. The words and texts of both
    sides are plain, without markup. A "place" is (segment, start, end) in the raw segment, as it
    was given to `make_doc`.

    doc: A Doc from `make_doc`. Any other raises an InputError.

    >>> import spacy, spacy_pronoun
    >>> doc = spacy_pronoun.make_doc(spacy.blank("xx"), "A *red* door", "En *rød* dør")
    >>> bitext = Bitext(doc)
    >>> bitext
    <Bitext en-xx: 1 segment, 3 source words, 3 target tokens>
    >>> bitext.source_words[1], bitext.source_place(1)
    ('red', (0, 3, 6))
    >>> bitext.raw_edits(Edit(3, 6, "rød", "blå"))
    [(0, Edit(start=4, end=7, old='rød', new='blå'))]
    """

    def __init__(self, doc: Doc) -> None:
        if KEY not in doc.spans:
            raise InputError("this Doc has no source text; build it with spacy_pronoun.make_doc")
        self.doc = doc
        self._attrs: dict[str, Any] = doc.spans[KEY].attrs
        self._readings: dict[tuple[str, int], PlainText] = {}
        version = self._attrs.get("version")
        if version is None:
            raise InputError(
                f"this Doc has lost its source: doc.spans[{KEY!r}] was overwritten, or the Doc "
                "went through JSON; build it again, and store it with a DocBin"
            )
        check_version("this Doc's bitext", version, VERSION)
        if self._attrs["fingerprint"] != fingerprint(doc):
            raise InputError(
                "the Doc's tokens changed after make_doc, so its links are stale; "
                "merge or split tokens first and pass the words to make_doc"
            )

    @classmethod
    def of(cls, doc: Doc) -> "Bitext | None":
        """Return the view of `doc`, or None if it has no source."""
        return cls(doc) if KEY in doc.spans else None

    def __len__(self) -> int:
        """The number of segment pairs."""
        return len(self.source_starts) - 1

    def __repr__(self) -> str:
        return (
            f"<Bitext {self.source_lang}-{self.doc.lang_}: "
            f"{len(self)} segment{'' if len(self) == 1 else 's'}, "
            f"{len(self.source_offsets)} source words, {len(self.doc)} target tokens>"
        )

    @property
    def source_lang(self) -> str:
        """The source's language code."""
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
        """The words of all the source segments."""
        text = self.source_text
        return [text[start:end] for start, end in zip(*self.source_offsets.T.tolist(), strict=True)]

    @cached_property
    def source_norms(self) -> list[str]:
        """The source words in lower case, with straight quotes."""
        return normalize_all(self.source_words)

    @property
    def source_tags(self) -> list[str] | None:
        """A Penn Treebank tag for each source word, or None before tagging."""
        return None if self._attrs.get("source_tags") is None else self._split_tags

    @source_tags.setter
    def source_tags(self, tags: Sequence[str]) -> None:
        joined = " ".join(tags)
        if not len(tags) == len(joined.split()) == len(self.source_offsets):
            raise InputError(f"each of the {len(self.source_offsets)} source words needs one tag")
        self._attrs["source_tags"] = joined
        vars(self).pop("_split_tags", None)

    @cached_property
    def _split_tags(self) -> list[str]:
        return self._attrs["source_tags"].split()

    @property
    def links(self) -> Ints | None:
        """Rows of (source word, target token), sorted, or None before alignment."""
        return self._attrs.get("links")

    @links.setter
    def links(self, links: Ints) -> None:
        rows = np.asarray(links, np.int32).reshape(-1, 2)
        self._attrs["links"] = rows[np.lexsort((rows[:, 1], rows[:, 0]))]
        vars(self).pop("_by_source", None)
        vars(self).pop("_by_token", None)

    def require_links(self) -> Ints:
        """Return `links`, or raise an InputError that says how to get them."""
        if self.links is None:
            raise InputError("this Doc has no word links; add a word_aligner to the pipeline")
        return self.links

    def require_source_tags(self) -> list[str]:
        """Return `source_tags`, or raise an InputError that says how to get them."""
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
        """Return a source word's segment, and its start and end in the raw segment."""
        segment = int(np.searchsorted(self.source_starts, word, side="right")) - 1
        start, end = (self.source_offsets[word] - self._attrs["source_origins"][segment]).tolist()
        plain = self._plain("source", segment)
        return (segment, *plain.raw_span(start, end)) if plain else (segment, start, end)

    def target_place(self, start: int, end: int) -> tuple[int, int, int]:
        """Return the segment of `doc.text[start:end]`, and its start and end in the raw segment."""
        segment, start, end = self._within_segment(start, end)
        plain = self._plain("target", segment)
        return (segment, *plain.raw_span(start, end)) if plain else (segment, start, end)

    def raw_edits(self, edit: Edit) -> list[tuple[int, Edit]]:
        """Turn an edit of `doc.text` into pairs of a segment and an edit of its raw text.

        There are several if the edit spans markup, which always stays in place.
        """
        segment, start, end = self._within_segment(edit.start, edit.end)
        own = Edit(start, end, edit.old, edit.new)
        plain = self._plain("target", segment)
        return [(segment, each) for each in (raw_edits(own, plain) if plain else [own])]

    def other_branches(self, edit: Edit) -> list[Branch]:
        """Return the unread branches of the ICU messages that an edit of `doc.text` touches.

        A repair must change each of them too, or be refused.
        """
        segment, start, end = self._within_segment(edit.start, edit.end)
        plain = self._plain("target", segment)
        return other_branches(Edit(start, end, edit.old, edit.new), plain) if plain else []

    def raw_source(self, segment: int) -> str:
        """Return a source segment with its markup."""
        return self._raw("source", segment) or self._text("source", segment)

    def raw_target(self, segment: int) -> str:
        """Return a target segment with its markup. One that has none may lack a last space."""
        return self._raw("target", segment) or self._text("target", segment)

    def _raw(self, side: str, segment: int) -> str | None:
        return self._attrs.get(f"raw_{side}s", {}).get(str(segment))

    def _text(self, side: str, segment: int) -> str:
        if side == "target":
            first, last = self.target_starts[segment : segment + 2].tolist()
            return self.doc[first:last].text
        start, next_start = self._attrs["source_origins"][segment : segment + 2].tolist()
        return self.source_text[start : next_start - 1]

    def _plain(self, side: str, segment: int) -> PlainText | None:
        """Read a segment's markup again, for its map. None means that it has no markup."""
        raw = self._raw(side, segment)
        if raw is not None and (side, segment) not in self._readings:
            plain = read_markup(raw)
            if plain.text.rstrip() != self._text(side, segment).rstrip():
                raise InputError(
                    f"the markup of {side} segment {segment + 1} was read in another way when "
                    "this Doc was made; build the Doc again"
                )
            self._readings[side, segment] = plain
        return self._readings.get((side, segment))

    def _within_segment(self, start: int, end: int) -> tuple[int, int, int]:
        """Return the segment in which a stretch of `doc.text` starts, and its offsets there."""
        token = bisect_right(range(len(self.doc)), start, key=lambda i: self.doc[i].idx) - 1
        segment = self.segment_of(token)
        origin = self.doc[int(self.target_starts[segment])].idx
        return segment, start - origin, end - origin

    def linked_sources(self, token: int) -> list[int]:
        """Return the source words that a target token is linked to, in order."""
        sources, tokens = self._by_token
        return sources[bisect_left(tokens, token) : bisect_right(tokens, token)]

    def linked_tokens(self, word: int) -> list[int]:
        """Return the target tokens that a source word is linked to, in order."""
        sources, tokens = self._by_source
        return tokens[bisect_left(sources, word) : bisect_right(sources, word)]

    @cached_property
    def _by_source(self) -> list[list[int]]:
        return self.require_links().T.tolist()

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
    """Return a checksum of the tokens, which shows whether stored indices still fit them."""
    return zlib.crc32(doc.to_array(ORTH).tobytes())
