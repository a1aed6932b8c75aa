"""The `source_tagger` component."""

from itertools import pairwise

from spacy.language import Language
from spacy.tokens import Doc

from ..bitext import Bitext, with_stand_ins
from ..util.errors import InputError
from .tagger_pipe import TaggerPipe
from .teachers import load_tagging_pipeline


@Language.factory("source_tagger", default_config={"model": None})
def make_source_tagger(nlp: Language, name: str, model: str | None) -> "SourceTagger":
    return SourceTagger(name, model=model)


class SourceTagger(TaggerPipe):
    """Tags the source side of a bilingual Doc, with an averaged perceptron (Collins 2002).

    Sets `Bitext(doc).source_tags`, unless the Doc has them already or has no source.

    model: The name or folder of a spaCy pipeline to tag with instead.

    >>> import spacy, spacy_pronoun
    >>> nlp = spacy.blank("xx")
    >>> _ = nlp.add_pipe("source_tagger")
    >>> doc = nlp(spacy_pronoun.make_doc(nlp, "I found the key.", "J'ai trouvé la clé."))
    >>> spacy_pronoun.Bitext(doc).source_tags
    ['PRP', 'VBD', 'DT', 'NN', '.']
    """

    def __init__(self, name: str = "source_tagger", *, model: str | None = None) -> None:
        super().__init__(name, "en-??/source_tagger" if model is None else None)
        self.pipeline = None if model is None else load_tagging_pipeline(model)

    def __call__(self, doc: Doc) -> Doc:
        bitext = Bitext.of(doc)
        if bitext is None or bitext.source_tags is not None:
            return doc
        words = with_stand_ins(bitext.source_words)
        if self.pipeline is None:
            tagger = self._tagger_for(bitext.source_lang)
            bitext.source_tags = tagger(words, bitext.source_starts)
        else:
            bitext.source_tags = _tag_with(self.pipeline, words, bitext.source_starts.tolist())
        return doc


def _tag_with(pipeline: Language, words: list[str], starts: list[int]) -> list[str]:
    docs = (Doc(pipeline.vocab, words=words[start:end]) for start, end in pairwise(starts))
    tags = [token.tag_ for doc in pipeline.pipe(docs) for token in doc]
    if not all(tags):
        raise InputError("source_tagger's model sets no token.tag; name a pipeline with a tagger")
    return tags
