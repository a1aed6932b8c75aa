"""Hides the gender of French pronouns from an encoder.

The weights of saved checkers depend on exactly which words are hidden.
"""

import re
from collections.abc import Iterator

from spacy.tokens import Doc

from ...util.tokens import token_norms
from ..grammar import HIDDEN
from .pronouns import is_subject
from .repair.new_forms import both_genders
from .repair.subjects import SubjectReader
from .sentences import UNSEEN, read_sentences

_SUBJECT = re.compile(r"\b(?:il|elle)s?\b(?![-‑]même)", re.IGNORECASE)
_GENDERED = re.compile(
    r"(lui|eux|elles?)(-mêmes?)?|(celui|ceux|celles?)(-ci|-là)?|(le|la|les)quel(le)?s?"
)
_ELISIONS = {"s'": "i", "d'": "e"}
_BEFORE_OBJECTS = frozenset(["je", "tu", "on", "ne", "me", "te", "se"])


def hide_gender(doc: Doc) -> dict[int, str]:
    """Return the replacements that mask each French gendered pronoun and all that agrees with a
    subject one, so that a text and its twin in the other gender read the same."""
    norms = token_norms(doc)
    subjects = [i for i, norm in enumerate(norms) if _SUBJECT.search(norm)]
    replacements = dict.fromkeys(_agreeing_tokens(doc) if subjects else (), HIDDEN)
    for i, norm in enumerate(norms):
        if _GENDERED.fullmatch(norm) or _is_object(doc, norms, i):
            replacements[i] = HIDDEN
    replacements |= {i: _SUBJECT.sub(HIDDEN, doc[i].text) for i in subjects}
    elided = (i - 1 for i in replacements if i and norms[i - 1] in _ELISIONS)
    return replacements | {
        i: doc[i].text[0] + _ELISIONS[norms[i]]
        for i in elided
        if norms[i] == "d'" or _SUBJECT.match(norms[i + 1])
    }


def _agreeing_tokens(doc: Doc) -> Iterator[int]:
    """Yield the tokens that show the gender of a subject pronoun, or may, or ought to."""
    for s in read_sentences(doc):
        for k, word in enumerate(s.words):
            if not is_subject(s, k):
                continue
            found = SubjectReader(s, k, plural=word.text.endswith("s"))
            for j in found.agreeing | found.doubtful:
                if s[j].pos != UNSEEN and s[j].text[:1].isalpha():
                    pair = both_genders(s, j, found.plural)
                    if pair is None or pair[0] != pair[1]:
                        yield s[j].token


def _is_object(doc: Doc, norms: list[str], i: int) -> bool:
    """Whether the token is le or la as a pronoun, which taggers often take for an article."""
    return norms[i] in ("le", "la") and (
        doc[i].pos_ == "PRON" or (i > 0 and norms[i - 1] in _BEFORE_OBJECTS)
    )
