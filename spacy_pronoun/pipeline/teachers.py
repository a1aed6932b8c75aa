"""Other spaCy pipelines as taggers, and as teachers of ours."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Token

from ..util.errors import InputError
from ..util.tokens import tokenize

FEATURES = frozenset(
    "Definite Gender Mood Number Person Poss PronType Reflex Tense VerbForm".split()
)
"""The morphology that a target tagger learns."""

_NOT_FOR_TAGGING = ["parser", "senter", "ner", "lemmatizer"]
_SPACED_ELISION = re.compile(r"(?<![\w'])([^\W\d]+') (?=\w)")
_ENCLITIC = re.compile(r"-[^\W\d]{2,}")
_OPENING = re.compile(r"(^\W*|[.!?«] )(\w+)")
_INSIDE = re.compile(r"(?<=[\w,][ '])\w+")


def load_tagging_pipeline(name: str) -> Language:
    """Load a pipeline without the components that tags do not need."""
    try:
        return spacy.load(name, exclude=_NOT_FOR_TAGGING)
    except OSError as error:
        raise InputError(
            f"cannot load the spaCy pipeline {name!r}; install it or give its folder"
        ) from error


def teach(
    teacher: Language,
    sentences: Sequence[str],
    *,
    morphology: bool,
    truecase: bool = False,
    read_as: Mapping[str, str] | None = None,
) -> Iterator[tuple[list[str], list[str]]]:
    """Yield each sentence's words and labels: fine-grained tags, or POS with morphology.

    truecase: Show the teacher an opening word in lower case, if that is how it is mostly written.
    read_as: Words that the teacher was not trained on, each with one that it should see instead.
        They take its POS alone.
    """
    texts = _tidy(teacher, sentences)
    shown = _truecase(texts) if truecase else texts
    docs = (_substitute(tokenize(teacher.make_doc, text), read_as or {}) for text in shown)
    tagged = teacher.pipe(docs, as_tuples=True, batch_size=128)
    for number, (text, (doc, spans)) in enumerate(zip(texts, tagged, strict=True)):
        words: list[str] = []
        labels: list[str] = []
        recut = number % 2  # Half of the sentences are cut as other tokenisers would cut them.
        for token, (start, end) in zip(doc, spans, strict=True):
            word, label = text[start:end], _label(token, morphology)
            if token.text.lower() != word.lower():
                label = label.partition("|")[0]
            if recut and start and text[start - 1 : start + 1].isalpha():
                words[-1] += word
            elif recut and morphology and _ENCLITIC.fullmatch(word):
                words += ["-", word[1:]]
                labels += ["PUNCT", label]
            else:
                words.append(word)
                labels.append(label)
        yield words, labels


def _label(token: Token, morphology: bool) -> str:
    tag = token.pos_ if morphology else token.tag_
    if not tag:
        raise InputError(f"the teacher sets no token.{'pos' if morphology else 'tag'}")
    if not morphology:
        return tag
    return "PUNCT" if token.text == "-" else _keep_features(tag, str(token.morph))


@cache
def _keep_features(pos: str, morph: str) -> str:
    return "|".join([pos, *(pair for pair in morph.split("|") if pair.split("=")[0] in FEATURES)])


def _tidy(teacher: Language, sentences: Sequence[str]) -> list[str]:
    """Spell sentences as teachers were trained to expect, with no space after an elision."""

    @cache
    def is_elision(word: str) -> bool:
        return teacher.make_doc(word + "a")[0].text == word

    def close_up(match: re.Match[str]) -> str:
        return match[1] if is_elision(match[1]) else match[0]

    composed = (unicodedata.normalize("NFC", text).replace("’", "'") for text in sentences)
    return [_SPACED_ELISION.sub(close_up, " ".join(text.split())) for text in composed]


def _truecase(texts: Sequence[str]) -> list[str]:
    inside = Counter(chain.from_iterable(map(_INSIDE.findall, texts)))

    def lower(match: re.Match[str]) -> str:
        word = match[2]
        small = word.lower()
        usual = inside[small] > inside[word] and len(small) == len(word)
        return match[1] + (small if usual else word)

    return [_OPENING.sub(lower, text) for text in texts]


def _substitute(doc: Doc, read_as: Mapping[str, str]) -> tuple[Doc, list[tuple[int, int]]]:
    """Return the Doc for the teacher, and where its tokens stood in the text."""
    spans = [(start, start + length) for start, length in doc.to_array(["IDX", "LENGTH"]).tolist()]
    if not read_as or not any(token.lower_ in read_as for token in doc):
        return doc, spans
    words = [read_as.get(token.lower_, token.text) for token in doc]
    for i in range(len(doc) - 1, 0, -1):
        if doc[i].lower_ in read_as and doc[i - 1].text_with_ws == "-":
            words[i - 1 : i + 1] = ["-" + words[i]]
            spans[i - 1 : i + 1] = [(spans[i - 1][0], spans[i][1])]
    return Doc(doc.vocab, words=words), spans
