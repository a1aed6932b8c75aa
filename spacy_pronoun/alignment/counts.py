"""What training learns, and its file."""

from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..util.archives import Archive

REACH = 7
"""The longest jump that has a probability of its own."""
FAR = 2 * REACH + 1
"""Where a row of `jumps` holds the probability of all other jumps."""

Floats = NDArray[np.float32]
Keys = NDArray[np.int64]

_ARCHIVE = Archive("aligner", version=1, compressed=True)


@dataclass(frozen=True)
class Counts:
    """Expected counts over units: the words of both languages, then their stems.

    `seen`, `linked` and `jumps` have a row for the source side and one for the target side. The
    first two have a column for each unit and a last one, of zeros, for unknown units.
    """

    languages: list[str]
    """The source and the target language; `xx` where it is not known."""
    words: list[str]
    stems: list[str]
    stem_of: NDArray[np.int32]
    """The unit of each word's stem."""
    seen: Floats
    """How often each unit occurs."""
    linked: Floats
    """How often it is linked."""
    pairs: Keys
    """Sorted `source unit << 32 | target unit`."""
    together: Floats
    """How often each of `pairs` is linked."""
    jumps: Floats
    """The probabilities of jumps over that side's positions."""

    def pruned(self, least: float) -> "Counts":
        """Drop the pairs linked fewer than `least` times, and the words left without a pair."""
        kept = self.together >= min(least, self.together.max(initial=0))
        source, target = unpack(self.pairs[kept])
        used = np.zeros(self.seen.shape[1], bool)
        used[source] = used[target] = used[-1] = True
        words, stems = np.split(used[:-1], [len(self.words)])
        used[self.stem_of[words]] = True
        renumber = np.cumsum(used, dtype=np.int32) - 1
        return replace(
            self,
            words=list(compress(self.words, words)),
            stems=list(compress(self.stems, stems)),
            stem_of=renumber[self.stem_of[words]],
            seen=self.seen[:, used],
            linked=_round(self.linked[:, used]),
            pairs=pack(renumber[source], renumber[target]),
            together=_round(self.together[kept]),
        )

    def to_bytes(self) -> bytes:
        return _ARCHIVE.write(vars(self) | {"pairs": np.diff(self.pairs, prepend=0)})

    @classmethod
    def from_bytes(cls, data: bytes, name: str | None = None) -> "Counts":
        def build(values: dict[str, Any]) -> Counts:
            values["pairs"] = np.cumsum(values["pairs"])
            return cls(**values)._checked()

        return _ARCHIVE.read(data, name, build)

    def _checked(self) -> "Counts":
        """The kernels do not check their indices, so a file must fit together."""
        units = len(self.words) + len(self.stems)
        if not (
            self.seen.shape == self.linked.shape == (2, units + 1)
            and self.jumps.shape == (2, FAR + 1)
            and self.pairs.shape == self.together.shape
            and self.stem_of.shape == (len(self.words),)
            and all(((u >= 0) & (u < units)).all() for u in (self.stem_of, *unpack(self.pairs)))
        ):
            raise ValueError("the arrays do not fit together")
        return self


def pack(source: NDArray[np.integer], target: NDArray[np.integer]) -> Keys:
    return source.astype(np.int64) << 32 | target


def unpack(pairs: Keys) -> tuple[Keys, Keys]:
    return pairs >> 32, pairs & 0xFFFFFFFF


def _round(counts: Floats) -> Floats:
    """Keep eight significant bits, which halves the file."""
    fractions, exponents = np.frexp(counts)
    return np.ldexp(np.round(fractions * 256) / 256, exponents)
