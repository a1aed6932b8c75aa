"""A Doc as sentences of words that do not depend on how a tokeniser cut them.

spaCy makes one token of `est-elle` but two of `sont-ils`, and three of `en-tête`. Here a pronoun
is always a word of its own, and a compound is always one word.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ...bitext import Bitext
from ...formats.records import NAME_PLACEHOLDER, NUMBER_PLACEHOLDER, PLACEHOLDER
from ...util.errors import InputError
from ...util.sentences import sentence_starts
from ...util.words import normalize
from .wordlists import words

UNSEEN = "UNSEEN"
"""The part of speech of a placeholder, and of markup that nobody has read."""
LONGEST_SENTENCE = 500
"""A longer run of words is cut here, so that the work for each pronoun is bounded."""

_LETTERS = r"[\w\u0300-\u036f]+"
_UNREAD_MARKUP = (
    r"%(?:\(\w+\)|\d+\$)?[-+.\d]*(?:l{0,2}[a-zA-Z@]|\d)(?![^\W\d])|%\w{1,60}%"
    r"|[$%]?\{+[^{}]{0,80}\}+|\$\w+|</?[a-zA-Z][^<>]{0,200}>|&\w{2,30};"
    r"|(?<!\w)(?=\w{0,40}_|\w{0,40}[&~]\w)[\w&~]+"
)
_WORD = re.compile(
    rf"(?P<unseen>[{PLACEHOLDER}{NAME_PLACEHOLDER}]|{_UNREAD_MARKUP})"
    rf"|(?i:aujourd|quelqu(?=['’ʼ] ?un))['’ʼ] ?{_LETTERS}"
    r"|(?i:[cçdjlmnst]|\w{0,6}qu)['’ʼ]"
    rf"|{_LETTERS}(?:[-‑]{_LETTERS})*"
    r"|\.{2,}|[^\s\u200b]"
)
_INVERSION = re.compile(r"(?:[-‑]t)?[-‑](ils?|elles?|on|ce|je|tu|[nv]ous)$", re.IGNORECASE)
_IMPERATIVE = re.compile(
    r"[^-‑]{3,}[-‑](les?|la)(?:[-‑](?:moi|toi|lui|leur|[nv]ous|y|en))?", re.IGNORECASE
)
_ABBREVIATIONS = words("m mm mme dr st p cf ex env")
_OPENING_TAGS = words("PRON DET VERB AUX ADV ADP CCONJ SCONJ")
_LINKING_TAGS = words("ADP CCONJ SCONJ")


class Word(NamedTuple):
    """A word, with the tags of the token in which it starts."""

    text: str
    """Normalised. It is empty beyond the ends of the sentence."""
    raw: str = ""
    start: int = 0
    """Its offset in the Doc's text."""
    token: int = -1
    last_token: int = -1
    pos: str = ""
    morph: str = ""
    inverted: bool = False
    """Whether it is a subject that hangs on the verb before it, as in `est-il`."""
    enclitic: bool = False
    """Whether it is an object that hangs on an imperative, as in `jette-le`."""

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

    @property
    def finite(self) -> bool:
        return "VerbForm=Fin" in self.morph and not self.text.endswith(("é", "és"))

    @property
    def infinitive(self) -> bool:
        return "VerbForm=Inf" in self.morph and self.text.endswith(("er", "ir", "ïr", "re"))

    @property
    def participle(self) -> bool:
        """Whether it is a past participle, by its tag or by an ending that no other verb has."""
        return "Tense=Past|VerbForm=Part" in self.morph or (
            self.verbal and self.text.endswith(("é", "és"))
        )

    @property
    def nominal(self) -> bool:
        return self.pos in ("NOUN", "PROPN")

    @property
    def verbal(self) -> bool:
        return self.pos in ("VERB", "AUX")


_EDGE = Word("")


class Sentence:
    """Words by index, with an empty word at every index outside.

    words: The words, in order.
    text: The text of the whole Doc, into which their offsets point.
    """

    def __init__(self, words: list[Word], text: str) -> None:
        self.words = words
        self.text = text
        self._length = len(words)

    def __getitem__(self, k: int) -> Word:
        return self.words[k] if 0 <= k < self._length else _EDGE

    def __len__(self) -> int:
        return self._length

    def phrase(self, start: int, end: int) -> str:
        """Return the normalised words in a range, with a space after each."""
        return "".join([word.text + " " for word in self.words[max(start, 0) : max(end, 0)]])


def read_sentences(doc: Doc) -> list[Sentence]:
    """Cut a tagged Doc into sentences. One sentence may run over several segments.

    doc: A French Doc with parts of speech and morphology.
    RETURNS: Its sentences. They are shared between callers, and must not be changed.
    """
    global _last_read
    rows: Any = doc.to_array(["ORTH", "SPACY", "POS", "MORPH"])
    if len(doc) and not rows[:, 2].any():
        raise InputError("the text has no POS or morphology; add a target_tagger to the pipeline")
    bitext = Bitext.of(doc)
    segment_starts = frozenset(() if bitext is None else bitext.target_starts.tolist())
    key = rows.tobytes(), segment_starts
    last_key, sentences = _last_read
    if key != last_key:
        text, found = _read_words(doc.vocab, rows)
        after_stops = frozenset(sentence_starts(doc, _ABBREVIATIONS))
        groups = _group(found, text, after_stops, segment_starts)
        sentences = [Sentence(group, text) for group in groups]
        _last_read = key, sentences
    return sentences


_last_read: tuple[object, list[Sentence]] = None, []
"""The checker asks several things of each Doc in turn, so the last one is remembered."""


def _read_words(vocab: Vocab, rows: NDArray[np.uint64]) -> tuple[str, list[Word]]:
    orths, spaces, tags, morphs = rows.T.tolist()
    names = {key: vocab.strings[key] for key in {*orths, *tags, *morphs}}
    pieces = [names[orth] + " " * space for orth, space in zip(orths, spaces, strict=True)]
    text = "".join(pieces)
    offsets = list(accumulate(map(len, pieces), initial=0))
    found = []
    for start, end, changes in _cut(text):
        raw = text[start:end]
        token = bisect_right(offsets, start) - 1
        last_token = token if end <= offsets[token + 1] else bisect_right(offsets, end - 1) - 1
        norm = normalize(raw).replace(" ", "")
        word = Word(norm, raw, start, token, last_token, names[tags[token]], names[morphs[token]])
        found.append(word._replace(**changes) if changes else word)
    return text, found


def _cut(text: str) -> Iterator[tuple[int, int, dict[str, Any] | None]]:
    """Yield the offsets of each word, and any fields that its spelling settles."""
    for match in _WORD.finditer(text):
        start, end = match.span()
        raw = match[0]
        if match.lastgroup:
            yield start, end, {"pos": UNSEEN, "morph": ""}
        elif raw == NUMBER_PLACEHOLDER:
            yield start, end, {"pos": "NUM", "morph": ""}
        elif "-" not in raw and "‑" not in raw:
            yield start, end, None
        elif imperative := _IMPERATIVE.fullmatch(raw):
            first, last = imperative.span(1)
            yield start, start + first - 1, {"pos": "VERB", "morph": "Mood=Imp|VerbForm=Fin"}
            yield start + first, start + last, {"pos": "PRON", "morph": "", "enclitic": True}
            if start + last < end:
                yield start + last + 1, end, {"pos": "PRON", "morph": "", "enclitic": True}
        elif (inversion := _INVERSION.search(raw)) and raw.lower() != "rendez-vous":
            yield start, start + inversion.start(), {"pos": "VERB"}
            yield start + inversion.start(1), end, {"pos": "PRON", "inverted": True}
        else:
            yield start, end, None


def _group(
    found: list[Word], text: str, after_stops: frozenset[int], segment_starts: frozenset[int]
) -> Iterator[list[Word]]:
    """Yield the words of each sentence.

    after_stops: The tokens at which the shared splitter starts a sentence.
    """
    sentence: list[Word] = []
    for word in found:
        if sentence:
            previous = sentence[-1]
            stopped = previous.last_token < word.token and (
                word.token in after_stops or previous.last_token + 1 in after_stops
            )
            if stopped:
                opens = not _is_within_name(previous, word)
            else:
                opens = word.raw[0].isupper() and _follows_title(
                    word, previous, text, segment_starts
                )
            if opens or len(sentence) == LONGEST_SENTENCE:
                yield sentence
                sentence = []
        sentence.append(word)
    if sentence:
        yield sentence


def _is_within_name(stop: Word, word: Word) -> bool:
    """Whether a word follows the dot of a name such as `.txt`."""
    return stop.text == "." and stop.end == word.start and word.raw.islower()


def _follows_title(word: Word, previous: Word, text: str, segment_starts: frozenset[int]) -> bool:
    """Whether a capitalised word starts a sentence after a title, which has no full stop."""
    if previous.text == ".":
        # The tokeniser leaves the stop on a word that might be an abbreviation.
        return word.raw.istitle() and word.pos in _OPENING_TAGS
    if previous.pos in _LINKING_TAGS or previous.text == "," or word.inverted or word.enclitic:
        return False
    on_new_line = word.token in segment_starts or "\n" in text[previous.end : word.start]
    if on_new_line and previous.pos not in ("DET", "AUX", "PRON") and not previous.raw.isupper():
        return True
    after_word = previous.raw.isalpha() and previous.pos != "DET"
    return after_word and word.raw.istitle() and word.pos in _OPENING_TAGS
