"""What an encoder says about each slot: which pronoun fits, and which nouns it looks at."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from spacy.tokens import Doc

from ...bitext import Bitext
from ...lang.grammar import HIDDEN
from ...pronouns.pairs import LanguagePair
from ...pronouns.slots import NOWHERE, Slot
from ..features import Extractor, Features, concatenate, take
from .register import shares
from .text import write_out
from .windows import Window, cut_windows

if TYPE_CHECKING:
    from .network import Reading

_WINDOWS_AT_ONCE = 256
_SENTENCE_END = re.compile(r"[.!?…]+(?= )")
"""The heads were trained on windows cut by this rule, so `util.sentences` cannot take its place."""
_LEAST_PROBABILITY = 1e-7


class Pieces(NamedTuple):
    """A document in an encoder's vocabulary."""

    ids: list[int]
    starts: np.ndarray
    """Each token's first piece, then the number of pieces."""
    windows: list[Window]


@dataclass(frozen=True)
class EncoderFeatures(Extractor):
    """Adds an encoder's evidence to the features of another extractor.

    base: The other extractor, which lists the candidates.
    encoder, precision, context, window: As for `EncoderEvidence`.
    blind: Whether `base` is blind. If so, every word that shows a pronoun's gender is masked.
    """

    base: Extractor
    encoder: str
    precision: str
    context: int
    window: int
    blind: bool

    def __call__(self, doc: Doc, slots: Sequence[Slot], pair: LanguagePair) -> Features:
        return self.many([(doc, slots)], pair)[0]

    def many(
        self, docs: Sequence[tuple[Doc, Sequence[Slot]]], pair: LanguagePair, device: str = "cpu"
    ) -> list[Features]:
        from .cache import read_cached
        from .network import get_encoder

        encoder = get_encoder(self.encoder, self.precision, device)
        encoder.check_window(self.window)
        features = [self.base(doc, slots, pair) for doc, slots in docs]
        texts = [self._cut(doc, slots, pair, encoder.tokenizer) for doc, slots in docs]
        queries = [(t.ids[w.start : w.end], w.marks) for t in texts for w in t.windows]
        spellings, classes = _spellings(pair, encoder.tokenizer)
        readings = chain.from_iterable(
            read_cached(encoder, queries[i : i + _WINDOWS_AT_ONCE], spellings)
            for i in range(0, len(queries), _WINDOWS_AT_ONCE)
        )
        for (doc, slots), own, text in zip(docs, features, texts, strict=True):
            own |= _evidence(readings, text, slots, own["antecedents"], classes)
            if not self.blind:
                own["shares"] = shares(doc, slots, pair, own["fits"])
            own["source"] = _source_pronouns(doc, slots, pair)
        return features

    def _cut(self, doc: Doc, slots: Sequence[Slot], pair: LanguagePair, tokenizer: Any) -> Pieces:
        """Write a document out with its masks, and cut it into pieces and windows."""
        tokens = sorted(slot.token for slot in slots)
        hidden = pair.grammar.hide_gender(doc) if self.blind else dict.fromkeys(tokens, HIDDEN)
        text, places = write_out(doc, hidden, tokenizer.mask_token)
        ids, piece_ends = _encode(text, tokenizer)
        token_starts = piece_ends.searchsorted([*places, len(text)], side="right")
        breaks = [0, *(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]
        sentences = piece_ends.searchsorted(breaks, side="right")
        windows = cut_windows(token_starts[tokens].tolist(), sentences, self.context, self.window)
        return Pieces(ids.tolist(), token_starts, windows)


def _encode(text: str, tokenizer: Any) -> tuple[np.ndarray, np.ndarray]:
    """Return the pieces of a text, and the offset at which each ends."""
    encoded = tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
    ids = np.array(encoded["input_ids"])
    starts, ends = np.array(encoded["offset_mapping"]).T
    # After a mask, SentencePiece adds a piece for a space even where the text has none.
    after_mask = 1 + np.flatnonzero(ids[:-2] == tokenizer.mask_token_id)
    invented = [i for i in after_mask if starts[i] >= starts[i + 1] and text[starts[i] - 1] != " "]
    return np.delete(ids, invented), np.delete(ends, invented)


def _spellings(pair: LanguagePair, tokenizer: Any) -> tuple[list[int], np.ndarray]:
    """Return the pieces that the pronouns start with, and a row for each class that marks its own.

    A pronoun has other pieces when it is capitalised, and when no space comes before it.
    """
    labels = [(word, word) for word in pair.classes] + list(pair.spellings.items())
    label_of_piece: dict[int, str] = {}
    for word, label in labels:
        for before, text in (("", word), ("", word.capitalize()), ("a-", word)):
            encoded = tokenizer(before + text, add_special_tokens=False)
            first_piece = encoded["input_ids"][encoded.char_to_token(len(before))]
            label_of_piece.setdefault(first_piece, label)
    table = [[own == label for own in label_of_piece.values()] for label in pair.classes]
    return list(label_of_piece), np.array(table)


def _evidence(
    readings: Iterator["Reading"],
    text: Pieces,
    slots: Sequence[Slot],
    candidates: np.ndarray,
    classes: np.ndarray,
) -> Features:
    """Take the readings of one document's windows, and return a row for each of its slots."""
    in_text_order = np.argsort([slot.token for slot in slots], kind="stable")
    window_ends = np.cumsum([len(window.marks) for window in text.windows])
    candidates_by_window = np.split(candidates[in_text_order], window_ends[:-1])
    parts = [
        _describe(next(readings), text.starts, window.start, nouns, classes)
        for window, nouns in zip(text.windows, candidates_by_window, strict=True)
    ]
    return take(concatenate(parts), in_text_order.argsort())


def _describe(
    reading: "Reading", starts: np.ndarray, origin: int, candidates: np.ndarray, classes: np.ndarray
) -> Features:
    """Pool one window's spellings by class, and its attention by candidate.

    starts, origin: The first piece of each token of the document, and that of the window.
    """
    n_slots, length, n_heads = reading.attention.shape
    # With running totals, the attention to a token's pieces is the difference of two entries.
    totals = np.zeros((n_slots, length + 1, n_heads), np.float32)
    totals[:, 1:] = reading.attention.cumsum(axis=1, dtype=np.float32)
    slots = np.arange(n_slots)[:, None]
    first = (starts[candidates] - origin).clip(0, length)
    end = (starts[candidates + 1] - origin).clip(0, length)
    attention = (totals[slots, end] - totals[slots, first]) * (candidates != NOWHERE)[..., None]
    probabilities = np.exp(reading.spellings.astype(np.float32)) @ classes.T
    return {
        "states": reading.states,
        "fits": np.log(probabilities + _LEAST_PROBABILITY),
        "attention": np.sqrt(attention).astype(np.float16),
    }


def _source_pronouns(doc: Doc, slots: Sequence[Slot], pair: LanguagePair) -> np.ndarray:
    """Return a row for each slot, with a 1 in the column of its source pronoun."""
    bitext = Bitext.of(doc)
    found = ["" if not bitext or i == NOWHERE else bitext.source_norm(i) for _, i in slots]
    return np.array([[own == word for word in pair.source_pronouns] for own in found], np.float32)
