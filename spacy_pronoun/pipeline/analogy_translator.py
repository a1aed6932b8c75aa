"""The `analogy_translator` pipe."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from ..util.errors import InputError
from ..util.sentences import layout_letter
from ..util.translation_defaults import MEMORY_FILE, MIN_CONFIDENCE, PIPE_NAME
from .layout import sentence_starts
from .stored_pipe import StoredPipe

if TYPE_CHECKING:
    from ..analogy.translation import Example, Memory, Translation, Translator


@Language.factory(
    PIPE_NAME,
    default_config={
        "n_best": 3,
        "min_confidence": MIN_CONFIDENCE,
        "spans_key": "translations",
        "chunks_key": "marker_chunks",
    },
    assigns=["doc.spans"],
)
def make_analogy_translator(
    nlp: Language,
    name: str,
    n_best: int,
    min_confidence: float,
    spans_key: str,
    chunks_key: str | None,
) -> "AnalogyTranslator":
    return AnalogyTranslator(
        nlp.lang or "xx",
        name,
        n_best=n_best,
        min_confidence=min_confidence,
        spans_key=spans_key,
        chunks_key=chunks_key,
    )


class AnalogyTranslator(StoredPipe):
    """Translate a Doc's sentences and chunks with a translation memory, by analogy.

    After Lepage and Denoual (2005), and Takeya and Lepage's proposal to work chunk by chunk.
    Sets `doc.spans[spans_key]` to the sentences and, if the Doc has `doc.spans[chunks_key]`,
    `doc.spans[spans_key + "_chunks"]` to the chunks. In each group, `attrs["translations"][i]`
    lists the translations of span i, the best first.

    lang, name: The pipeline's language, and the pipe's name in it.
    n_best: The most translations of a span.
    min_confidence: Withholds the less confident drafts, and those with doubts. 0 gives them all.
    spans_key: Where the results go.
    chunks_key: The chunks to translate, or None for none.

    >>> import spacy
    >>> from spacy_pronoun.analogy.translation import build_memory
    >>> nlp = spacy.blank("en")
    >>> pipe = nlp.add_pipe("analogy_translator")
    >>> pipe.memory = build_memory([("Wait 5 minutes", "Attendez 5 minutes")])
    >>> nlp("Wait 12 minutes").spans["translations"].attrs["translations"][0][0]["translation"]
    'Attendez 12 minutes'
    """

    file = MEMORY_FILE

    def __init__(
        self,
        lang: str,
        name: str = PIPE_NAME,
        *,
        n_best: int = 3,
        min_confidence: float = MIN_CONFIDENCE,
        spans_key: str = "translations",
        chunks_key: str | None = "marker_chunks",
    ) -> None:
        if not isinstance(n_best, int) or n_best < 1:
            raise InputError(f"n_best must be a whole number from 1, not {n_best!r}")
        self.lang = lang
        self.name = name
        self.n_best = n_best
        self.min_confidence = min_confidence
        self.spans_key = spans_key
        self.chunks_key = chunks_key
        self._translator: Translator | None = None

    @property
    def translator(self) -> "Translator":
        if self._translator is None:
            raise InputError(
                f"{self.name} has no memory; call nlp.get_pipe({self.name!r}).initialize("
                f"memory=FILE) or set initialize.components.{self.name}.memory in the config, "
                "with a bilingual file or one from `spacy-pronoun build-memory`"
            )
        return self._translator

    @property
    def memory(self) -> "Memory":
        return self.translator.memory

    @memory.setter
    def memory(self, memory: "Memory") -> None:
        from ..analogy.translation import Translator

        memory.check_languages(self.lang, None)
        self._translator = Translator(memory)

    def __call__(self, doc: Doc) -> Doc:
        self._annotate(doc, self.spans_key, _sentences(doc), self.translator.translate)
        if self.chunks_key in doc.spans:
            chunks = list(doc.spans[self.chunks_key])
            self._annotate(doc, f"{self.spans_key}_chunks", chunks, self.translator.translate_chunk)
        return doc

    def _annotate(
        self, doc: Doc, key: str, spans: list[Span], translate: Callable[..., list["Translation"]]
    ) -> None:
        translations = [
            [t.to_json() for t in translate(span.text, self.n_best, self.min_confidence)]
            for span in spans
        ]
        doc.spans[key] = SpanGroup(doc, name=key, spans=spans, attrs={"translations": translations})

    def analogies(self, doc: Doc, n: int = 10) -> list[tuple[Span, list[tuple["Example", ...]]]]:
        """List, for each chunk of `doc`, up to `n` triples for which A : B :: C : chunk holds."""
        if self.chunks_key not in doc.spans:
            raise InputError(f"this Doc has no spans[{self.chunks_key!r}]; add a marker_chunker")
        return [(c, self.translator.analogies(c.text, n)) for c in doc.spans[self.chunks_key]]

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Any]] | None = None,
        *,
        nlp: Language | None = None,
        memory: str | Path | None = None,
        target_lang: str | None = None,
    ) -> None:
        """Give the pipe its memory. spaCy's own arguments are not used.

        memory: A saved memory, or a bilingual file to build one from. None changes nothing.
        target_lang: The language to translate into, if the file does not say.
        """
        if memory is None:
            return
        from ..analogy.translation import Memory, build_memory, memory_files

        paths = [Path(memory)]
        if saved := memory_files.saved_memory(paths):
            loaded = Memory.load(saved)
            loaded.check_languages(None, target_lang)
        else:
            source_lang = None if self.lang == "xx" else self.lang
            languages = memory_files.choose_languages(paths, source_lang, target_lang)
            loaded = build_memory(memory_files.read_entries(paths, languages), languages=languages)
        self.memory = loaded

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.memory.to_bytes() if self._translator else b""

    def restore(self, data: bytes, name: str) -> None:
        from ..analogy.translation import Memory

        self.memory = Memory.from_bytes(data, name)


def _sentences(doc: Doc) -> list[Span]:
    layout = "".join([layout_letter(token.text, doc.lang_) for token in doc])
    spans = (doc[start:end] for start, end in pairwise(sentence_starts(doc, layout)))
    return [span for span in spans if span.text.strip()]
