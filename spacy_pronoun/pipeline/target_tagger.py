"""The `target_tagger` component."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.language import Language
from spacy.parts_of_speech import IDS
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..bitext import Bitext, with_stand_ins
from ..formats.records import NUMBER_PLACEHOLDER
from ..tagging.tagger import Tagger
from ..util.errors import InputError
from ..util.tokens import token_texts
from .tagger_pipe import TaggerPipe


@Language.factory("target_tagger", assigns=["token.pos", "token.morph"])
def make_target_tagger(nlp: Language, name: str) -> "TargetTagger":
    return TargetTagger(nlp.vocab, name, lang=nlp.lang or "xx")


class TargetTagger(TaggerPipe):
    """A compact morphologizer: an averaged perceptron (Collins 2002) over a lexicon.

    Sets `token.pos` and `token.morph`, unless the Doc has both already. No token's analysis
    depends on which of the tagger's blind pronouns, or `REPLACE`, stands elsewhere in the text.
    A placeholder is a NUM or a PROPN, with no gender or number.

    >>> import spacy
    >>> nlp = spacy.blank("fr")
    >>> _ = nlp.add_pipe("target_tagger")
    >>> key = nlp("J'ai trouvé leur clé.")[4]
    >>> key.pos_, str(key.morph)
    ('NOUN', 'Gender=Fem|Number=Sing')
    """

    def __init__(self, vocab: Vocab, name: str = "target_tagger", *, lang: str) -> None:
        super().__init__(name, f"??-{lang}/target_tagger")
        self.vocab = vocab
        self.lang = lang
        self._rows: tuple[Tagger, NDArray[np.uint64]] | None = None

    def __call__(self, doc: Doc) -> Doc:
        if doc.has_annotation("POS") and doc.has_annotation("MORPH"):
            return doc
        tagger = self._tagger_for(self.lang)
        if len(doc):
            bitext = Bitext.of(doc)
            texts = token_texts(doc)
            words = with_stand_ins(texts)
            labels = tagger.predict(words, () if bitext is None else bitext.target_starts)
            doc.from_array(["POS", "MORPH"], self._attributes(tagger, doc.vocab)[labels])
            if words != texts:
                _tag_placeholders(doc, texts, words)
        return doc

    def _attributes(self, tagger: Tagger, vocab: Vocab) -> Any:
        """Return each label's POS and MORPH values."""
        if self._rows is None or self._rows[0] is not tagger or vocab is not self.vocab:
            rows = []
            for label in tagger.labels:
                pos, _, features = label.partition("|")
                if pos not in IDS:
                    raise InputError(
                        f"{self.name} was given a source tagger, with the tag {pos!r}; "
                        "teach one with train-tagger --side target"
                    )
                rows.append((IDS[pos], vocab.morphology.add(features)))
            self.vocab, self._rows = vocab, (tagger, np.array(rows, np.uint64))
        return self._rows[1]


def _tag_placeholders(doc: Doc, texts: list[str], words: list[str]) -> None:
    """Keep a stand-in's gender and number off its placeholder, whose own are unknown."""
    for i, (text, word) in enumerate(zip(texts, words, strict=True)):
        if text != word:
            doc[i].pos_ = "NUM" if text == NUMBER_PLACEHOLDER else "PROPN"
            doc[i].set_morph("")  # type: ignore[attr-defined]
