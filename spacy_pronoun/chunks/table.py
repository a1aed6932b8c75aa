"""The marker table: everything that the chunker knows about a language."""

import tempfile
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..util.errors import InputError
from .corpus import EDGE, Corpus
from .cutter import Cutter
from .markers import Marker, MarkerCutter, find_markers
from .phrases import PhraseCutter, PhraseModel
from .roles import learn_phrases
from .spelling import is_unsegmented

WORDS_FOR_EACH_MARKER = 50
"""A corpus is refused below this, or for a handful of markers below the square of their number."""
RELIABLE_WORDS = 20_000
"""A smaller corpus gets a warning."""

UNSEGMENTED = (
    "this text is not split into words; name its language for spaCy's segmenter, as with "
    "--lang zh, or put spaces between its words and pass --tokenized"
)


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
    check_corpus: bool = True,
) -> MarkerTable:
    """Learn a marker table from raw text, in one pass.

    sentences: Lists of words, as they are written, with their punctuation.
    n_markers: How many markers to keep.
    formula: The paper's formula 2, -log2(count) / length, lowest first; or its formula 1,
        -log2(count / total) / length, highest first.
    phrases: Whether to learn the phrase model too, which takes a few seconds.
    lang: The language code to record in the table.
    check_corpus: Whether to refuse a corpus that is far too small or is not split into words.
    RETURNS: The MarkerTable.

    >>> sentences = [["a", "key", "fell", "."], ["we", "found", "a", "door", "."]] * 5000
    >>> [marker.word for marker in learn_table(sentences, 2, phrases=False).markers]
    ['a', '.']
    """
    if n_markers < 1:
        raise InputError(f"the number of markers must be at least 1, not {n_markers}")
    if formula not in (1, 2):
        raise InputError(f"the formula is 1 or 2, not {formula!r}")
    with tempfile.TemporaryFile() as spool:
        corpus = Corpus(sentences, spool)
        if len(corpus.words) == 1:
            raise InputError("the corpus is empty: it has no words to learn markers from")
        if check_corpus:
            _check(corpus, n_markers)
        markers = find_markers(corpus, n_markers, formula)
        return MarkerTable(markers, learn_phrases(corpus) if phrases else None, lang)


def _check(corpus: Corpus, n_markers: int) -> None:
    if is_unsegmented(zip(corpus.words, corpus.counts.tolist(), strict=True)):
        raise InputError(UNSEGMENTED)
    words = int(corpus.counts.sum() - corpus.counts[EDGE])
    needed = n_markers * min(n_markers, WORDS_FOR_EACH_MARKER)
    if words < needed:
        raise InputError(
            f"the corpus is too small: it has {words:,} words, and {n_markers} markers need at "
            f"least {needed:,}. A table becomes reliable from about {RELIABLE_WORDS:,}"
        )
    if words < RELIABLE_WORDS:
        warnings.warn(
            f"the corpus has only {words:,} words; a table becomes reliable from about "
            f"{RELIABLE_WORDS:,}",
            stacklevel=3,
        )
