"""A trained word aligner."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..bundled import BUNDLED
from ..util.errors import InputError
from ..util.outputs import write_bytes
from ..util.words import Numbering
from .counts import Counts, Floats
from .text import Ints, Pair, cut_windows, encode, over_windows, stem

if TYPE_CHECKING:
    from .kernels import Model

THRESHOLD = 0.1
FILE = "model"
"""The aligner's name in its pipe's folder."""


class Aligner:
    """Links the words of sentence pairs, new ones too. Make one with `train` or `load`.

    counts: What training learned.

    >>> Aligner.load("en-fr").languages
    ('en', 'fr')
    """

    def __init__(self, counts: Counts) -> None:
        self.counts = counts

    @property
    def languages(self) -> tuple[str, str]:
        """The codes of the source and the target language; `xx` where one is not known."""
        source, target = self.counts.languages
        return source, target

    def check_languages(self, source: str, target: str) -> None:
        """Refuse text in other languages than the aligner's. `xx` fits any."""
        for own, given in zip(self.languages, (source, target), strict=True):
            if own != given and "xx" not in (own, given):
                raise InputError(
                    f"the word aligner is for {'-'.join(self.languages)}, not {source}-{target}; "
                    "make one with `spacy-pronoun train-aligner`"
                )

    def align(
        self, pairs: Iterable[Pair], *, threshold: float = THRESHOLD, threads: int | None = 1
    ) -> list[Ints]:
        """Link the words of sentence pairs.

        pairs: For each pair, a list of source words and a list of target words.
        threshold: A link needs the product of the two directions' posteriors to be above this.
        threads: None is one for each core. The result is the same for any number.
        RETURNS: For each pair, sorted rows of (source word, target word), counted from 0.
        """
        links, starts = self.align_joined(pairs, threshold=threshold, threads=threads)
        cuts = np.searchsorted(links[:, 0], starts[:, 0])
        links -= np.repeat(starts[:-1], np.diff(cuts), axis=0)
        return [links[start:end] for start, end in pairwise(cuts.tolist())]

    def align_joined(
        self, pairs: Iterable[Pair], *, threshold: float = THRESHOLD, threads: int | None = 1
    ) -> tuple[Ints, Ints]:
        """Return the links with words counted through all the pairs, and where each pair starts."""
        from .kernels import find_links

        if not 0 < threshold < 1:
            raise InputError(f"the aligner's threshold must be between 0 and 1, not {threshold}")
        words, source, target, starts = encode(pairs)
        units, model = self.units(words), self.model
        source, target = units[source], units[target]

        def job(windows: Ints) -> Ints:
            return find_links(source, target, windows, model, float(threshold))[0]

        return np.concatenate(list(over_windows(job, cut_windows(starts), threads))), starts

    def lexical_weights(self, source: Ints, target: Ints, windows: Ints) -> Floats:
        """Weigh pairs of phrases (Koehn, Och and Marcu 2003, but summed over all links).

        source, target: Running words, as `units` gives them.
        windows: Rows of source start and end, then target start and end.
        RETURNS: Rows of log P(target | source), log P(source | target), and a soft count of the
            target words, then the source words, that the other side does not explain.
        """
        from .kernels import weigh

        return weigh(source, target, np.ascontiguousarray(windows, np.int32), self.model)

    def pruned(self, least: float) -> "Aligner":
        """Return a smaller aligner, without the pairs that were linked fewer than `least` times."""
        return Aligner(self.counts.pruned(least))

    def to_bytes(self) -> bytes:
        """Return what `save` writes."""
        return self.counts.to_bytes()

    @classmethod
    def from_bytes(cls, data: bytes, name: str | None = None) -> "Aligner":
        """Read what `to_bytes` gave. `name` says where it came from, for errors."""
        return cls(Counts.from_bytes(data, name))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the aligner to one file."""
        write_bytes(path, self.to_bytes())

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Aligner":
        """Load a file, or the aligner alone of a pipeline folder or a shipped pipeline."""
        file = find_file(path) or Path(path)
        return cls.from_bytes(file.read_bytes(), str(file))

    def __reduce__(self) -> tuple[Any, ...]:
        return Aligner, (self.counts,)

    @cached_property
    def model(self) -> "Model":
        """The counts in the form that the kernels read."""
        from .kernels import build_model

        return build_model(self.counts)

    @cached_property
    def _numbers(self) -> tuple[dict[str, int], dict[str, int]]:
        words, stems = self.counts.words, self.counts.stems
        return (
            {word: unit for unit, word in enumerate(words)},
            {text: unit for unit, text in enumerate(stems, len(words))},
        )

    def units(self, words: list[str]) -> Ints:
        """Return the numbers of each normalised word and of its stem.

        A word or stem that training never saw gets a number that holds only for this call.
        """
        known_words, known_stems = self._numbers
        known = len(known_words) + len(known_stems)
        units = np.empty((len(words), 2), np.int32)
        units[:, 0] = [known_words.get(word, known + i) for i, word in enumerate(words)]
        units[:, 1] = self.counts.stem_of.take(units[:, 0], mode="clip")
        new_stems = Numbering()
        for i in np.flatnonzero(units[:, 0] >= known).tolist():
            text = stem(words[i])
            units[i, 1] = known_stems.get(text) or known + len(words) + new_stems[text]
        return units


def find_file(model: str | PathLike[str]) -> Path | None:
    """Return the file that `Aligner.load` would read, if there is one."""
    inside = Path(model, "word_aligner", FILE)
    return next(filter(Path.is_file, [Path(model), inside, BUNDLED / inside]), None)
