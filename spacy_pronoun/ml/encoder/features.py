"""What an encoder says about each slot: which pronoun fits, and which nouns it looks at."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from spacy.tokens import Doc

from ...bitext import Bitext
from ...lang.grammar import HIDDEN
from ...pronouns.pairs import LanguagePair
from ...pronouns.slots import NOWHERE, Slot
from ..features import Extractor, Features, concatenate
from .register import shares
from .text import write_out
from .windows import Window, cut_windows

if TYPE_CHECKING:
    from .network import Reading

_WINDOWS_AT_ONCE = 256
_SENTENCE_END = re.compile(r"[.!?…]+(?= )")


class Pieces(NamedTuple):
    """A document in an encoder's vocabulary."""

    ids: list[int]
    starts: np.ndarray
    """Each token's first piece, then the number of pieces."""
    windows: list[Window]


@dataclass(frozen=True)
class EncoderFeatures(Extractor):
    """Adds to the features of `base`, whose candidates it shares and whose blindness it keeps."""

    base: Extractor
    encoder: str
    precision: str
    context: int
    window: int
    blind: bool

    def __call__(self, doc: Doc, slots: Sequence[Slot], pair: LanguagePair) -> Features:
        return self.many([(doc, slots)], pair)[0]

    def many(
        self, docs: Sequence[tuple[Doc, Sequence[Slot]]], pair: LanguagePair
    ) -> list[Features]:
        from .cache import read_cached
        from .network import get_encoder

        encoder = get_encoder(self.encoder, self.precision)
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
            ends = np.cumsum([len(window.marks) for window in text.windows])
            order = np.argsort([slot.token for slot in slots], kind="stable")
            candidates = np.split(own["antecedents"][order], ends[:-1])
            found = concatenate(
                [
                    _describe(next(readings), text.starts, window.start, nouns, classes)
                    for window, nouns in zip(text.windows, candidates, strict=True)
                ]
            )
            own |= {name: rows[order.argsort()] for name, rows in found.items()}
            if not self.blind:
                own["shares"] = shares(doc, slots, pair, own["fits"])
            own["source"] = _source_pronouns(doc, slots, pair)
        return features

    def _cut(self, doc: Doc, slots: Sequence[Slot], pair: LanguagePair, tokenizer: Any) -> Pieces:
        tokens = sorted(slot.token for slot in slots)
        hidden = pair.grammar.hide_gender(doc) if self.blind else dict.fromkeys(tokens, HIDDEN)
        text, places = write_out(doc, hidden, tokenizer.mask_token)
        encoded = tokenizer(
            text, add_special_tokens=False, return_offsets_mapping=True, verbose=False
        )
        ids = np.array(encoded["input_ids"])
        starts, ends = np.array(encoded["offset_mapping"]).T
        # After a mask, SentencePiece invents a space that the text has not.
        real = np.ones(len(ids), bool)
        real[1:-1] = (ids[:-2] != tokenizer.mask_token_id) | (starts[1:-1] < starts[2:])
        real[1:-1] |= [text[start - 1] == " " for start in starts[1:-1].tolist()]
        ids, ends = ids[real], ends[real]
        firsts = ends.searchsorted([*places, len(text)], side="right")
        breaks = [0, *(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]
        sentences = ends.searchsorted(breaks, side="right")
        windows = cut_windows(firsts[tokens].tolist(), sentences, self.context, self.window)
        return Pieces(ids.tolist(), firsts, windows)


def _spellings(pair: LanguagePair, tokenizer: Any) -> tuple[list[int], np.ndarray]:
    """Return the pieces that the pronouns start with, and a row for each class that marks its own.

    A pronoun may be capitalised, or follow an apostrophe or a hyphen with no space."""
    classes: dict[int, str] = {}
    for word, label in [*zip(pair.classes, pair.classes, strict=True), *pair.spellings.items()]:
        for before, text in (("", word), ("", word.capitalize()), ("a-", word)):
            encoded = tokenizer(before + text, add_special_tokens=False)
            classes.setdefault(encoded["input_ids"][encoded.char_to_token(len(before))], label)
    table = np.array([[own == label for own in classes.values()] for label in pair.classes])
    return list(classes), table


def _describe(
    reading: "Reading", starts: np.ndarray, origin: int, candidates: np.ndarray, classes: np.ndarray
) -> Features:
    """Pool one window's spellings by class, and its attention by candidate."""
    n_slots, length, n_heads = reading.attention.shape
    summed = np.zeros((n_slots, length + 1, n_heads), np.float32)
    summed[:, 1:] = reading.attention.cumsum(axis=1, dtype=np.float32)
    rows = np.arange(n_slots)[:, None]
    first, last = ((starts[candidates + i] - origin).clip(0, length) for i in (0, 1))
    attention = (summed[rows, last] - summed[rows, first]) * (candidates != NOWHERE)[..., None]
    return {
        "states": reading.states,
        "fits": np.log(np.exp(reading.spellings.astype(np.float32)) @ classes.T + 1e-7),
        "attention": np.sqrt(attention).astype(np.float16),
    }


def _source_pronouns(doc: Doc, slots: Sequence[Slot], pair: LanguagePair) -> np.ndarray:
    bitext = Bitext.of(doc)
    found = ["" if not bitext or i == NOWHERE else bitext.source_norm(i) for _, i in slots]
    return np.array([[own == word for word in pair.source_pronouns] for own in found], np.float32)
