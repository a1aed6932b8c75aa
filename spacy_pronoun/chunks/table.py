"""The marker table: everything that the chunker knows about a language."""

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..errors import InputError
from .corpus import Corpus
from .cutter import Cutter
from .markers import Marker, MarkerCutter, find_markers


@dataclass(frozen=True)
class MarkerTable:
    """The markers, best first."""

    markers: Sequence[Marker]

    def cutter(self, strategy: str = "markers") -> Cutter:
        return MarkerCutter(self.markers)


def learn_table(
    sentences: Iterable[Sequence[str]],
    n_markers: int = 50,
    *,
    formula: int = 2,
    phrases: bool = True,
) -> MarkerTable:
    """Learn a table in one pass over sentences, each a list of words as they are written."""
    with tempfile.TemporaryFile() as spool:
        corpus = Corpus(sentences, spool)
        if len(corpus.words) == 1:
            raise InputError("the corpus has no words")
        return MarkerTable(find_markers(corpus, n_markers, formula))
