"""Tags and aligns documents, and finds their slots."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from ..bitext import Bitext, make_doc
from ..bundled import shipped_pipeline
from ..formats.pharaoh import parse_links
from ..formats.records import Segment
from ..formats.task import TaskLine
from ..pronouns.pairs import LanguagePair, get_pair
from ..pronouns.task_docs import extract_lines, lines_to_doc
from ..util.tokens import for_corpora, word_indices
from .merging import ATTRS
from .sources import Parallel, Source


@dataclass(frozen=True)
class Converter:
    """The settings of a conversion. Its methods are jobs that any worker can run."""

    pair: str = "en-fr"
    aligner: str | None = None
    source_tagger: str | None = None
    target_tagger: Path | None = None
    tokenized: bool = False
    links_path: Path | None = None

    def to_text(self, documents: list[Source]) -> str:
        """Return the documents as a task file with six fields."""
        pair = get_pair(self.pair)
        return "".join(
            f"{int(i == 0)}\t{line}\n"
            for document in documents
            for i, line in enumerate(self._lines(document, pair))
        )

    def to_docs(self, documents: list[Source]) -> DocBin:
        """Return the documents, tagged and with slots and gold classes."""
        nlp, pair = _annotator(self), get_pair(self.pair)
        lines = (self._lines(document, pair) for document in documents)
        docs = (nlp(lines_to_doc(nlp, each, pair, restore=True)) for each in lines)
        return DocBin(ATTRS, docs=docs)

    def to_shard(self, documents: list[Source]) -> bytes:
        """Return the same as a `.spacy` file."""
        return self.to_docs(documents).to_bytes()

    def _lines(self, document: Source, pair: LanguagePair) -> list[TaskLine]:
        if not isinstance(document, Parallel):
            return document
        nlp = _annotator(self)
        cut = str.split if self.tokenized else str
        sides = [
            [cut(getattr(s, side)) for s in document.segments] for side in ("source", "target")
        ]
        doc = make_doc(nlp, *sides, source_lang=pair.source_lang, markup=document.links is None)
        if document.links is None:
            nlp.get_pipe("word_aligner")(doc)
        else:
            self._add_links(doc, document.segments, document.links)
        return extract_lines(doc, pair)

    def _add_links(self, doc: Doc, segments: list[Segment], texts: list[str]) -> None:
        assert self.links_path is not None
        bitext = Bitext(doc)
        starts = bitext.source_starts, word_indices(doc).searchsorted(bitext.target_starts)
        lengths = zip(*((side[1:] - side[:-1]).tolist() for side in starts), strict=True)
        bitext.set_segment_links(
            [
                parse_links(text, sizes, self.links_path, segment.number)
                for text, sizes, segment in zip(texts, lengths, segments, strict=True)
            ]
        )


@cache
def _annotator(settings: Converter) -> Language:
    pair = get_pair(settings.pair)
    nlp = for_corpora(spacy.blank(pair.target_lang))
    if settings.source_tagger and Path(settings.source_tagger).is_file():
        nlp.add_pipe("source_tagger").initialize(path=settings.source_tagger)  # type: ignore[attr-defined]
    else:
        nlp.add_pipe("source_tagger", config={"model": settings.source_tagger})
    nlp.add_pipe("target_tagger").initialize(path=settings.target_tagger)  # type: ignore[attr-defined]
    aligner = settings.aligner or shipped_pipeline(pair.source_lang, pair.target_lang)
    nlp.add_pipe("word_aligner").initialize(path=aligner)  # type: ignore[attr-defined]
    return nlp
