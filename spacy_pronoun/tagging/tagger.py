"""The tagger, and its file."""

import zlib
from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from numpy.typing import NDArray

from ..util.errors import InputError, check_version
from ..util.outputs import write_bytes
from ..util.words import normalize_all
from . import features as f
from .labels import label_parts
from .lexicon import Entry, Lexicon

MAGIC = b"spacy-pronoun tagger\n"
VERSION = 1

Ints = NDArray[np.int32]
Rows = NDArray[np.uint32]
_NO_TRAINING = np.zeros(0, np.int32), np.zeros(0, np.int64), 0
"""The gold labels, sums and step with which the perceptron only predicts."""


class Tagger:
    """Gives each word one of `labels`. Whitespace is passed over, and labelled `SPACE`."""

    def __init__(self, lexicon: Lexicon, weights: NDArray[np.int16], lang: str) -> None:
        self.lang = lang
        self.lexicon = lexicon
        self.labels = lexicon.labels
        self.weights = weights
        self._encode = lru_cache(maxsize=1 << 16)(partial(f.encode, lexicon))
        self._usual = np.array([(*entry.labels, 0)[0] for entry in lexicon.entries], np.int32)
        self._names = np.char.startswith(self.labels, "PROPN")
        self._nouns = np.char.startswith(self.labels, "NOUN")

    def __call__(self, words: Sequence[str], starts: Sequence[int] | Ints = ()) -> list[str]:
        """Return the label of each word. `starts` has the first word of each segment."""
        return [self.labels[label] for label in self.predict(words, starts).tolist()]

    def predict(self, words: Sequence[str], starts: Sequence[int] | Ints = ()) -> Ints:
        """Return each word's index into `labels`."""
        from .perceptron import run

        rows, heads = self.encode(words)
        seen, sentences = lay_out(rows, heads, starts)
        usual = self._usual[rows[:-1, f.ENTRY]]
        labels = usual.copy()
        found = run(rows[seen], sentences, *self.tables, self.weights, *_NO_TRAINING)
        labels[seen[:-1]] = found
        # A common noun in lower case is no name, whatever the teacher made of it.
        common = self._names[labels] & self._nouns[usual] & (rows[:-1, f.FLAGS] & f.LOWER > 0)
        return np.where(common, usual, labels)[heads]

    def encode(self, words: Sequence[str]) -> tuple[Rows, NDArray[np.intp]]:
        """Return the rows of the words' pieces and one of zeros, and each word's head row."""
        packed = b"".join([*map(self._encode, words, normalize_all(words)), bytes(4 * f.WIDTH)])
        rows = np.frombuffer(packed, np.uint32).reshape(-1, f.WIDTH)
        return rows, (rows[:, f.FLAGS] & f.HEAD).nonzero()[0]

    @cached_property
    def tables(self) -> tuple[NDArray[Any], ...]:
        """What the perceptron needs to know of the entries and the labels."""
        candidates = self.lexicon.candidates()
        only = np.where(candidates[:, 0].sum(1) == 1, candidates[:, 0].argmax(1), -1)
        verbs = np.array([label.startswith(("V", "AUX", "MD")) for label in self.labels])
        return candidates, only, label_parts(self.labels), verbs

    def to_bytes(self) -> bytes:
        lexicon = self.lexicon
        fields = {
            "lang": self.lang,
            "labels": lexicon.labels,
            "open_labels": lexicon.open_labels,
            "entries": list(map(list, lexicon.entries)),
            "words": list(lexicon.words),
            "word_entries": np.array(list(lexicon.words.values()), "<u4").tobytes(),
            "blind": sorted(lexicon.blind),
            "weights": self.weights.astype(np.int8).tobytes(),
        }
        return MAGIC + bytes([VERSION]) + zlib.compress(srsly.msgpack_dumps(fields))

    @classmethod
    def from_bytes(cls, data: bytes, path: str | Path | None = None) -> "Tagger":
        if not data.startswith(MAGIC) or data == MAGIC:
            raise InputError("not a tagger file; make one with spacy-pronoun train-tagger", path)
        check_version("tagger", data[len(MAGIC)], VERSION, path)
        try:
            fields = srsly.msgpack_loads(zlib.decompress(data[len(MAGIC) + 1 :]))
            entries = [Entry(tuple(labels), *rest) for labels, *rest in fields["entries"]]
            numbers = np.frombuffer(fields["word_entries"], "<u4").tolist()
            words = dict(zip(fields["words"], numbers, strict=True))
            lexicon = Lexicon(
                fields["labels"], fields["open_labels"], entries, words, frozenset(fields["blind"])
            )
            weights = np.frombuffer(fields["weights"], np.int8).astype(np.int16)
            if len(weights) <= label_parts(lexicon.labels).max() + 1:
                raise ValueError("too few weights")
            return cls(lexicon, weights, fields["lang"])
        except (zlib.error, ValueError, KeyError, TypeError) as error:
            raise InputError("the tagger file is truncated or damaged", path) from error

    def save(self, path: Path) -> None:
        write_bytes(path, self.to_bytes())

    @classmethod
    def load(cls, path: Path) -> "Tagger":
        return cls.from_bytes(path.read_bytes(), path)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.lexicon, self.weights, self.lang)


def lay_out(
    rows: Rows, heads: NDArray[np.intp], starts: Sequence[int] | Ints
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the rows that neighbours see, and where among those each sentence starts and ends.

    A sentence starts with a segment or after a full stop, unless it goes on in lower case.
    """
    seen = (rows[:, f.FLAGS] & f.SKIP == 0).nonzero()[0]
    flags = rows[seen, f.FLAGS]
    hyphens = (flags[:-1] & f.HYPHEN).nonzero()[0]
    if len(hyphens):
        before_blind = flags[hyphens + 1] & f.BLIND > 0
        # A linking letter may be cut from its second hyphen.
        before_blind[:-1] |= before_blind[1:] & (np.diff(hyphens) == 1)
        inverting = hyphens[before_blind]
        seen, flags = np.delete(seen, inverting), np.delete(flags, inverting)
    opens = np.zeros(len(seen), np.bool_)
    opens[1:] = flags[:-1] & f.STOP
    after_heads = np.concatenate([[0], heads + 1])
    opens[seen.searchsorted(after_heads[np.asarray(starts, np.intp)])] = True
    opens &= flags & f.LOWER == 0
    opens[0] = opens[-1] = True
    return seen, opens.nonzero()[0]
