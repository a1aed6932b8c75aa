"""Loads a resolver, and asks it where a pronoun points.

A resolver is a folder with a `resolver.json`. A small one holds its whole network in ONNX. A large
one holds a head for an encoder that is loaded by name, and it is heard together with a small one.
"""

import json
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np

from ...bundled import BUNDLED
from ...util.errors import InputError, check_version
from ..encoder.requirements import require_transformers
from .spelling import spell_plainly

VERSION = 1
SHIPPED = BUNDLED / "resolvers"
NO_NOUN, OUTSIDE = 0, -1
"""The first and the last column of a resolver's answer. The words of the window lie between."""
_WINDOWS_KEPT = 4096
"""Several translations of one source ask about the same windows."""
_LEAST_PROBABILITY = 1e-5

Network = Callable[[str, Sequence[int]], tuple[np.ndarray, np.ndarray]]
"""Takes a text and its pronouns' offsets. Returns the last character of each piece, and for each
pronoun the log-probabilities of the pieces."""


class Resolver:
    """Points from English pronouns to the words that they stand for.

    It reads one window at a time, so no answer depends on what else is being checked. Its network
    is loaded at the first question, which a text without a doubtful pronoun never asks.
    """

    def __init__(self, folder: Path, device: str, encoder: str | None) -> None:
        self.folder = folder
        self.device = device
        self.encoder = encoder
        file = folder / "resolver.json"
        self.settings = json.loads(file.read_text("utf-8"))
        check_version("resolver", self.settings["version"], VERSION, file)
        if self.needs_transformers:
            require_transformers()
        self.small = (
            get_resolver(small, "cpu", None) if (small := self.settings.get("small")) else None
        )
        self.point = lru_cache(maxsize=_WINDOWS_KEPT)(self._point)

    @property
    def needs_transformers(self) -> bool:
        return "encoder" in self.settings

    @property
    def stages(self) -> list["Resolver"]:
        """The resolvers to ask in turn, of which this is the last and the best."""
        return [self.small, self] if self.small else [self]

    @cached_property
    def network(self) -> Network:
        if self.small is None:
            from .small import SmallNetwork

            return SmallNetwork(self.folder)
        from .large import LargeNetwork

        return LargeNetwork(self.folder, self.encoder or self.settings["encoder"], self.device)

    def _point(self, text: str, starts: tuple[int, ...], pronouns: tuple[int, ...]) -> np.ndarray:
        """Resolve some words of a window.

        starts: The offset of each word in the text.
        pronouns: The indices of the words to resolve.
        RETURNS: A row of probabilities for each of them: NO_NOUN, each word, and OUTSIDE.
        """
        characters, scores = self.network(spell_plainly(text), [starts[i] for i in pronouns])
        columns = np.searchsorted(starts, characters, side="right").clip(min=1)
        columns[0], columns[-1] = NO_NOUN, OUTSIDE
        by_word = np.full((len(pronouns), len(starts) + 2), _LEAST_PROBABILITY)
        np.add.at(by_word.T, columns, np.exp(scores).T)
        # A weight below 1 tempers a network that is surer than it is right.
        by_word **= self.settings.get("weight", 1.0)
        if self.small:
            by_word *= self.small.point(text, starts, pronouns) ** self.settings["small_weight"]
        return by_word / by_word.sum(axis=1, keepdims=True)


@cache
def get_resolver(name: str, device: str, encoder: str | None = None) -> Resolver:
    """Return the one copy of a resolver that all checkers on a device share.

    name: A shipped resolver, or a folder.
    device: Where a large encoder runs, as torch names it. A small resolver runs on the CPU.
    encoder: A folder that holds a large resolver's encoder, in place of its name on the hub.
    """
    for folder in (SHIPPED / name, Path(name)):
        if (folder / "resolver.json").is_file():
            return Resolver(folder, device, encoder)
    shipped = " or ".join(sorted(path.name for path in SHIPPED.iterdir()))
    raise InputError(f"unknown resolver {name!r}: name {shipped}, or a resolver's folder")
