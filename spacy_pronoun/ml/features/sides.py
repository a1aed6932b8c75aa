"""The two sides of a Doc as features see them: the same words, however they were tokenised."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from spacy.tokens import Doc

from ...bitext import Bitext
from ...formats.task import SLOT_MARK
from ...pronouns.pairs import LanguagePair
from ...pronouns.slots import Slot, follows_hyphen
from ...util.tokens import token_norms

MASK = "<slot>"
EDGE = "<s>"
"""Fills a window where it reaches past its segment."""
_SENTENCE_ENDS = frozenset([".", "!", "?", "…", "..."])
"""Trained weights count sentences by this rule, so `util.sentences` cannot take its place."""


class Sides:
    """A document's target words, with its source if it has one.

    Whitespace is dropped. A pronoun that is hyphenated to its verb is always one word that begins
    with the hyphen. So words and tokens differ, and the methods take the indices of words.

    doc: The document.
    pair: Its language pair.
    masked: The slots whose words must not be seen. They read `<slot>` and have no tags.
    """

    def __init__(self, doc: Doc, pair: LanguagePair, masked: Sequence[Slot]) -> None:
        self.doc = doc
        self.pair = pair
        self.bitext = Bitext.of(doc)
        self.words, tokens = _target_words(doc, pair, {slot.token for slot in masked})
        self.tokens = np.array(tokens, np.int32)
        """The token of each word."""

    def word_at(self, token: int) -> int:
        """Return the last word of a token."""
        return int(self.tokens.searchsorted(token, side="right")) - 1

    def target_window(self, word: int, left: int, right: int) -> list[str]:
        """Return the words from `left` before to `right` after, padded at the segment's ends."""
        return _window(self.words, self._segment_starts, word, left, right)

    def source_window(self, values: list[str], source: int, left: int, right: int) -> list[str]:
        """Return a window on the source's words or tags. With no source pronoun it is blank."""
        if self.bitext is None or source < 0:
            return [""] * (left + 1 + right)
        return _window(values, self._source_starts, source, left, right)

    @cached_property
    def source_words(self) -> list[str]:
        return [] if self.bitext is None else self.bitext.source_norms

    @cached_property
    def source_tags(self) -> list[str]:
        return [] if self.bitext is None else self.bitext.require_source_tags()

    @cached_property
    def links(self) -> list[tuple[int, int]]:
        """Pairs of (source word, target word), sorted."""
        if self.bitext is None:
            return []
        sources, tokens = self.bitext.require_links().T
        words = self.tokens.searchsorted(tokens)
        # A token that was dropped has no word, so its links go too.
        kept = words < self.tokens.searchsorted(tokens, side="right")
        return list(zip(sources[kept].tolist(), words[kept].tolist(), strict=True))

    @cached_property
    def pos(self) -> list[str]:
        return self._attribute("POS")

    @cached_property
    def morph(self) -> list[str]:
        return self._attribute("MORPH")

    @cached_property
    def sentences(self) -> np.ndarray:
        """Each word's sentence number. A segment that opens with a capital starts a sentence."""
        starts = np.array([word in _SENTENCE_ENDS for word in [".", *self.words]])
        for word in self._segment_starts:
            if word < len(self.words) and not starts[word]:
                starts[word] = self.doc[int(self.tokens[word])].text[0].isupper()
        return starts.cumsum()[:-1]

    @cached_property
    def _source_starts(self) -> list[int]:
        return [] if self.bitext is None else self.bitext.source_starts.tolist()

    @cached_property
    def _segment_starts(self) -> list[int]:
        starts = [0, len(self.doc)] if self.bitext is None else self.bitext.target_starts
        return self.tokens.searchsorted(starts).tolist()

    def _attribute(self, name: str) -> list[str]:
        ids = self.doc.to_array(name)[self.tokens].tolist()
        names = {i: self.doc.vocab.strings[i] for i in set(ids)}
        return ["" if word == MASK else names[i] for word, i in zip(self.words, ids, strict=True)]


@lru_cache(maxsize=4096)
def gender_and_number(morph: str) -> tuple[str, str]:
    """Read the gender and the number from a morphological analysis.

    morph: The analysis, as spaCy writes it.
    RETURNS: Both values. One that is missing or ambiguous is empty.

    >>> gender_and_number("Gender=Fem|Number=Plur"), gender_and_number("Gender=Fem,Masc")
    (('Fem', 'Plur'), ('', ''))
    """
    values = dict(re.findall(r"(\w+)=(\w+)(?:\||$)", morph))
    return values.get("Gender", ""), values.get("Number", "")


def _window(values: list[str], starts: list[int], i: int, left: int, right: int) -> list[str]:
    segment = bisect_right(starts, i)
    start, end = starts[segment - 1], starts[segment]
    if start <= i - left and i + right < end:
        return values[i - left : i + right + 1]
    return [values[j] if start <= j < end else EDGE for j in range(i - left, i + right + 1)]


def _target_words(doc: Doc, pair: LanguagePair, masked: set[int]) -> tuple[list[str], list[int]]:
    """Return the words of a Doc, and the token of each."""
    words: list[str] = []
    tokens: list[int] = []
    for i, norm in enumerate(token_norms(doc)):
        if i in masked:
            norm = MASK
        elif norm.isspace() or norm == pair.inversion_filler or _is_slot_mark(doc, i, norm):
            continue
        elif norm in pair.inverted:
            # The tokeniser may have cut the hyphen off the pronoun.
            if words and words[-1] == "-" and follows_hyphen(doc, i):
                del words[-1], tokens[-1]
                norm = f"-{norm}"
        elif "-" in norm:
            # Or it may have left the verb and the pronoun in one token.
            verb, _, pronoun = norm.rpartition("-")
            if pronoun in pair.inverted:
                norm = f"-{pronoun}"
                if verb := verb.removesuffix(pair.inversion_filler):
                    words.append(verb)
                    tokens.append(i)
        words.append(norm)
        tokens.append(i)
    return words, tokens


def _is_slot_mark(doc: Doc, i: int, norm: str) -> bool:
    """Tell whether a token is a task file's `REPLACE_n`. Its norm is the quicker test."""
    return norm.startswith("replace_") and bool(SLOT_MARK.fullmatch(doc[i].text))
