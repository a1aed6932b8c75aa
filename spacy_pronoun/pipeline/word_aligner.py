"""The `word_aligner` pipe."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..alignment.aligner import FILE, THRESHOLD, Aligner
from ..bitext import Bitext, with_stand_ins
from ..util.errors import InputError
from ..util.tokens import token_texts, word_indices
from .stored_pipe import StoredPipe


@Language.factory("word_aligner", default_config={"threshold": THRESHOLD}, assigns=["doc.spans"])
def make_word_aligner(nlp: Language, name: str, threshold: float) -> "WordAligner":
    return WordAligner(name, threshold=threshold)


class WordAligner(StoredPipe):
    """Link each segment's source words to its target words, with two HMMs that were trained to
    agree (Liang, Taskar and Klein 2006, "Alignment by Agreement").

    Sets `Bitext(doc).links`. A Doc that has links already, or no source, is left alone.

    threshold: A link needs the product of the two directions' posteriors to be above this.

    >>> import spacy
    >>> from spacy_pronoun import make_doc
    >>> nlp = spacy.blank("fr")
    >>> nlp.add_pipe("word_aligner").initialize(path="en-fr")
    >>> Bitext(nlp(make_doc(nlp, "a red door", "une porte rouge"))).segment_links()
    [[(0, 0), (1, 2), (2, 1)]]
    """

    file = FILE

    def __init__(self, name: str = "word_aligner", *, threshold: float = THRESHOLD) -> None:
        self.name = name
        self.threshold = threshold
        self.aligner: Aligner | None = None

    @property
    def source_lang(self) -> str | None:
        """The source language of the loaded aligner, which `make_doc` takes as its default."""
        return self.aligner.languages[0] if self.aligner else None

    def __call__(self, doc: Doc) -> Doc:
        bitext = Bitext.of(doc)
        if bitext is None or bitext.links is not None:
            return doc
        if self.aligner is None:
            raise InputError(
                f"{self.name} has no model; call nlp.get_pipe({self.name!r}).initialize(path=PATH) "
                f"or set initialize.components.{self.name}.path in the config, with 'en-fr' or "
                "a file from `spacy-pronoun train-aligner`"
            )
        self.aligner.check_languages(bitext.source_lang, doc.lang_)
        indices = word_indices(doc)
        source = with_stand_ins(bitext.source_words)
        tokens = token_texts(doc)
        target = with_stand_ins(tokens[i] for i in indices.tolist())
        links, _ = self.aligner.align_joined(
            zip(
                _cut(source, bitext.source_starts),
                _cut(target, np.searchsorted(indices, bitext.target_starts)),
                strict=True,
            ),
            threshold=self.threshold,
        )
        links[:, 1] = indices[links[:, 1]]
        bitext.links = links
        return doc

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Any]] | None = None,
        *,
        nlp: Language | None = None,
        path: str | Path | None = None,
    ) -> None:
        """Load an aligner file, or a pipeline's aligner. Without a path, change nothing."""
        if path is not None:
            self.aligner = Aligner.load(path)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.aligner.to_bytes() if self.aligner else b""

    def restore(self, data: bytes, name: str) -> None:
        self.aligner = Aligner.from_bytes(data, name)


def _cut(words: list[str], starts: np.ndarray) -> Iterable[list[str]]:
    return (words[start:end] for start, end in pairwise(starts.tolist()))
