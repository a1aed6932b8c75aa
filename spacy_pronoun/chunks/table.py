"""The marker table: everything that the chunker knows about a language."""

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..util.errors import InputError
from .corpus import Corpus
from .cutter import Cutter
from .markers import Marker, MarkerCutter, find_markers
from .phrases import PhraseCutter, PhraseModel
from .roles import learn_phrases


def check_strategy(strategy: str) -> None:
    if strategy not in ("markers", "phrases"):
        raise InputError(f"the strategy is 'markers' or 'phrases', not {strategy!r}")


@dataclass(frozen=True)
class MarkerTable:
    """The markers, best first; the model behind `phrases`; and the language, for its tokeniser."""

    markers: Sequence[Marker]
    phrases: PhraseModel | None = None
    lang: str | None = None

    def __repr__(self) -> str:
        phrases = "no" if self.phrases is None else "a"
        return f"<MarkerTable {self.lang}: {len(self.markers)} markers, {phrases} phrase model>"

    def cutter(self, strategy: str = "markers") -> Cutter:
        """Return a cutter, for `markers` or `phrases`. Keep it: it remembers the words it meets."""
        check_strategy(strategy)
        if strategy == "markers":
            return MarkerCutter(self.markers)
        if self.phrases is None:
            raise InputError(
                "this marker table has no phrase model; learn one with "
                "`spacy-pronoun markers CORPUS -o TABLE`"
            )
        return PhraseCutter(self.phrases)


def learn_table(
    sentences: Iterable[Sequence[str]],
    n_markers: int = 50,
    *,
    formula: int = 2,
    phrases: bool = True,
    lang: str | None = None,
) -> MarkerTable:
    """Learn a table in one pass over sentences, each a list of words as they are written.

    formula: The paper's formula 2, -log2(count) / length, lowest first; or its formula 1,
        -log2(count / total) / length, highest first.
    phrases: Whether to learn the phrase model too, which takes a few seconds.
    """
    if n_markers < 1:
        raise InputError(f"the number of markers must be at least 1, not {n_markers}")
    if formula not in (1, 2):
        raise InputError(f"the formula is 1 or 2, not {formula!r}")
    with tempfile.TemporaryFile() as spool:
        corpus = Corpus(sentences, spool)
        if len(corpus.words) == 1:
            raise InputError("the corpus is empty: it has no words to learn markers from")
        markers = find_markers(corpus, n_markers, formula)
        return MarkerTable(markers, learn_phrases(corpus) if phrases else None, lang)
