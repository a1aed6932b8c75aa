"""spaCy's tokenisers, and a Doc's tokens as plain values."""

import re
import warnings
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
import spacy
from numpy.typing import NDArray
from spacy.attrs import IS_SPACE, ORTH
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from .errors import InputError
from .words import normalize_all

_MANY_MARKS = re.compile(r"(?<![^\W_])(?:[^\W_]*+\S){100}(?=\S)")
"""A hundred marks, perhaps with letters but no space between them, in a stretch that goes on."""
_SHORT_TEXT = 1000
"""A text of up to this many characters is quick to tokenise, whatever it holds."""
_CACHED_WORDS = 200_000


def for_corpora(nlp: Language) -> Language:
    """Let a pipeline's tokeniser remember a corpus's words, not only its first 10,000."""
    if isinstance(nlp.tokenizer, Tokenizer):
        nlp.tokenizer.max_cache_size = _CACHED_WORDS
    return nlp


def blank_pipeline(lang: str) -> Language:
    """Return spaCy's blank pipeline for a language, or with a warning its general one."""
    try:
        spacy.util.get_lang_class(lang)
    except ImportError:
        warnings.warn(f"spaCy has no tokeniser for {lang!r}; using its general one", stacklevel=1)
        lang = "xx"
    try:
        return for_corpora(spacy.blank(lang))
    except ImportError as error:
        # Japanese, Korean and a few others need a package of their own.
        raise InputError(f"{error} Or split the words yourself and pass --tokenized.") from None


@cache
def stock_tokenizer(lang: str) -> Any:
    """Return the tokeniser of `blank_pipeline`, which is made once for each language."""
    return blank_pipeline(lang).tokenizer


def tokenize(tokenizer: Callable[[str], Doc], text: str) -> Doc:
    """Tokenise in linear time.

    spaCy searches a stretch without spaces anew for each mark that it splits off, so one with
    hundreds of marks is given to it in parts.
    """
    cuts = [match.end() for match in _MANY_MARKS.finditer(text)] if len(text) > _SHORT_TEXT else []
    if not cuts:
        return tokenizer(text)
    parts = [tokenizer(text[start:end]) for start, end in pairwise([0, *cuts, len(text)])]
    return Doc.from_docs(parts, ensure_whitespace=False)


def word_splitter(lang: str) -> Callable[[str], list[str]]:
    """Return spaCy's tokeniser for a language, as a function from text to words."""
    tokenizer = stock_tokenizer(lang)
    return lambda text: list(filter(str.strip, token_texts(tokenize(tokenizer, text))))


def word_indices(doc: Doc) -> NDArray[np.int32]:
    """Return the indices of the tokens that are not whitespace."""
    return (doc.to_array(IS_SPACE) == 0).nonzero()[0].astype(np.int32)


def token_texts(doc: Doc) -> list[str]:
    """Return the text of every token."""
    return list(map(doc.vocab.strings.__getitem__, doc.to_array(ORTH).tolist()))


def token_norms(doc: Doc) -> list[str]:
    """Return the normalised text of every token."""
    return normalize_all(token_texts(doc))
