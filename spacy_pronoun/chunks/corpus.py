"""A corpus that is read once and then counted many times, in the memory of its vocabulary."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

import numpy as np
from numpy.typing import NDArray

from ..util.errors import InputError
from ..util.words import Numbering

Ints = NDArray[np.int64]

EDGE = 0
"""The id that stands before and after every sentence. Its word is the empty string."""

_BLOCK = 1 << 18


class Corpus:
    """The distinct words, as written, and their counts. The running text goes to a spool file."""

    def __init__(self, sentences: Iterable[Sequence[str]], spool: IO[bytes]) -> None:
        numbering = Numbering({"": EDGE})
        block = array("i", [EDGE])
        for sentence in sentences:
            if isinstance(sentence, str):
                raise InputError(f"a sentence is a list of words, not a string: {sentence[:40]!r}")
            if sentence:
                block.extend(map(numbering.__getitem__, filter(str.strip, sentence)))
                block.append(EDGE)
            if len(block) > _BLOCK:
                spool.write(block)
                del block[:]
        spool.write(block)
        self._spool = spool
        self.words = list(numbering)
        self.counts = np.zeros(len(self.words), np.int64)
        for block_ids in self._blocks():
            self.counts += np.bincount(block_ids[1:], minlength=len(self.words))

    def bigrams(self, first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
        """Count neighbours, with each word renamed by `first` or `second`; -1 leaves it out.

        Returns the two names and the count of each distinct pair.
        """
        keys = counts = np.zeros(0, np.int64)
        for block in self._blocks():
            pairs = first[block[:-1]] << 32 | second[block[1:]]
            new_keys, new_counts = np.unique(pairs[pairs >= 0], return_counts=True)
            places = np.searchsorted(keys, new_keys)
            known = np.append(keys, -1)[places] == new_keys
            counts[places[known]] += new_counts[known]
            keys = np.insert(keys, places[~known], new_keys[~known])
            counts = np.insert(counts, places[~known], new_counts[~known])
        return keys >> 32, keys & 0xFFFFFFFF, counts

    def _blocks(self) -> Iterator[NDArray[np.intc]]:
        """Yield the ids in blocks, each of which starts with the last id of the one before."""
        size = np.dtype(np.intc).itemsize
        self._spool.seek(0)
        while len(data := self._spool.read(size * _BLOCK)) > size:
            yield np.frombuffer(data, np.intc)
            self._spool.seek(-size, 1)
