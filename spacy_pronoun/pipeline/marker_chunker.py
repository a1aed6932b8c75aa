"""The `marker_chunker` component."""

import warnings
from collections.abc import Callable, Iterable
from itertools import pairwise
from operator import itemgetter
from pathlib import Path
from typing import Any

from spacy.attrs import ORTH
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.vocab import Vocab

from ..chunks import (
    LANGUAGES,
    Cutter,
    MarkerTable,
    bundled_table,
    format_table,
    parse_table,
    read_table,
    write_table,
)
from ..chunks.cutter import Memo
from ..chunks.spelling import closing_quotes
from ..chunks.table import check_strategy
from ..util.sentences import layout_letter, quote_opens
from .layout import Bounds, sentence_starts, word_bounds

LABEL = "CHUNK"
_FILE = "markers.tsv"
_UNSPACED_LANGUAGES = ("zh", "ja")
"""Spacing cannot show which way their quotation marks face, but the marks themselves do."""


@Language.factory(
    "marker_chunker",
    default_config={"strategy": "markers", "spans_key": "marker_chunks"},
    assigns=["doc.spans"],
)
def make_marker_chunker(nlp: Language, name: str, strategy: str, spans_key: str) -> "MarkerChunker":
    if getattr(nlp.tokenizer, "segmenter", None) == "char":
        warnings.warn(
            f"{name} needs words, but this tokeniser gives single characters; set "
            'nlp.tokenizer.segmenter to "jieba" or "pkuseg" in the config',
            stacklevel=2,
        )
    return MarkerChunker(nlp.lang or "xx", name, strategy=strategy, spans_key=spans_key)


class MarkerChunker:
    """Cuts sentences into chunks at marker words, with no tagger or treebank.

    After Takeya and Lepage's count of the analogies between chunks in 11 European languages.
    Sets `doc.spans[spans_key]`: spans labelled CHUNK, in order, that hold every word once and
    never cross a sentence. The `phrases` strategy gives shorter, phrase-sized chunks.

    >>> import spacy
    >>> nlp = spacy.blank("en")
    >>> _ = nlp.add_pipe("marker_chunker")
    >>> list(nlp("The keys of the old house were lost.").spans["marker_chunks"])
    [The keys of, the old house were lost.]
    """

    def __init__(
        self,
        lang: str,
        name: str = "marker_chunker",
        *,
        strategy: str = "markers",
        spans_key: str = "marker_chunks",
    ) -> None:
        check_strategy(strategy)
        self.lang = lang
        self.name = name
        self.strategy = strategy
        self.spans_key = spans_key
        self._table: MarkerTable | None = None
        self._cutter: _DocCutter | None = None
        # A span group does not keep its Doc alive, and `nlp(text).spans[key]` needs someone to.
        self._latest: Doc | None = None

    @property
    def table(self) -> MarkerTable:
        """The table that was loaded or assigned, or else the one that ships for the language."""
        return self._table or bundled_table(self.lang)

    @table.setter
    def table(self, table: MarkerTable) -> None:
        table.cutter(self.strategy)  # refuses a table that cannot serve the strategy
        self._table, self._cutter = table, None

    def __call__(self, doc: Doc) -> Doc:
        cutter = self._cutter
        if cutter is None or cutter.vocab is not doc.vocab:
            cutter = self._cutter = _DocCutter(self.table.cutter(self.strategy), doc.vocab)
        doc.spans[self.spans_key] = SpanGroup(doc, name=self.spans_key, spans=cutter.spans(doc))
        self._latest = doc
        return doc

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        markers: Path | str | None = None,
    ) -> None:
        """Load the table in the file `markers`. Without one, the pipe keeps what it has."""
        if markers is not None:
            self.table = read_table(markers)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return format_table(self.table).encode() if self._has_table() else b""

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "MarkerChunker":
        if data:
            self.table = parse_table(data.decode(errors="ignore").split("\n"), self.name)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the table, a shipped one too, so that an upgrade does not change the chunks."""
        if self._has_table():
            write_table(self.table, Path(path, _FILE))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "MarkerChunker":
        if Path(path).exists():
            self.table = read_table(Path(path, _FILE))
        return self

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_cutter": None, "_latest": None}

    def _has_table(self) -> bool:
        return self._table is not None or self.lang in LANGUAGES


class _DocCutter:
    """Applies a cutter to the Docs of one vocabulary, looking at each distinct token once."""

    def __init__(self, cutter: Cutter, vocab: Vocab) -> None:
        self.vocab = vocab
        self._cutter = cutter
        self._lang = vocab.lang or ""
        self._letters = Memo(self._code_and_layout)

    def _code_and_layout(self, orth: int) -> str:
        text = self.vocab.strings[orth]
        code = self._cutter.code(text)
        if self._lang in _UNSPACED_LANGUAGES and text in ("”", "’"):
            return self._cutter.quote_code(code, opens=False) + ")"
        return code + layout_letter(text, self._lang)

    def spans(self, doc: Doc) -> list[Span]:
        orths = doc.to_array(ORTH).tolist()
        letters = "".join(itemgetter(*orths)(self._letters)) if orths else ""
        codes, layout = letters[::2], letters[1::2]
        find_chunks, label = self._cutter.pattern.findall, self.vocab.strings.add(LABEL)
        spans = []
        for start, end in pairwise(sentence_starts(doc, layout)):
            sentence = layout[start:end]
            if "-" in sentence or '"' in sentence or " " in sentence or "\n" in sentence:
                words = word_bounds(doc, layout, start, end)
                first = 0
                for chunk in find_chunks(self._word_codes(doc, words, codes, layout)):
                    last = first + len(chunk) - 1
                    spans.append(Span(doc, words[first][0], words[last][1], label))
                    first = last + 1
            else:  # Each token is a word.
                for chunk in find_chunks(codes, start, end):
                    spans.append(Span(doc, start, start + len(chunk), label))
                    start += len(chunk)
        return spans

    def _word_codes(self, doc: Doc, words: list[Bounds], codes: str, layout: str) -> str:
        letters: list[str] = []
        spaced_quotes = []
        for first, last in words:
            letter = codes[first]
            if last > first + 1:
                letter = self._cutter.codes["".join([doc[i].text for i in range(first, last)])]
            elif layout[first] == '"' and (opens := quote_opens(doc, layout, first)) is not None:
                letter = self._cutter.quote_code(letter, opens)
            elif layout[first] == '"':
                spaced_quotes.append(len(letters))
            letters.append(letter)
        if spaced_quotes:  # Spacing does not show which way these face, but their partners do.
            closing = closing_quotes([doc[first].text for first, _ in words])
            for i in set(closing).intersection(spaced_quotes):
                letters[i] = self._cutter.quote_code(letters[i], opens=False)
        return "".join(letters)
