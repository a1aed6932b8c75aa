"""Keeps `l' eau` and `qu' il`, as MT systems print them, from being cut at the apostrophe."""

from collections.abc import Callable
from itertools import product
from typing import Any

from spacy.language import Language
from spacy.util import registry

_ELIDED = "c d j l m n s t qu jusqu lorsqu puisqu quoiqu".split()


@registry.callbacks("spacy_pronoun.FrenchElisions.v1")
def make_french_elisions() -> Callable[[Language], Language]:
    return add_elisions


def add_elisions(nlp: Language) -> Language:
    tokenizer: Any = nlp.tokenizer
    for word, case, apostrophe in product(_ELIDED, (str.lower, str.title), "'’"):
        text = case(word) + apostrophe
        tokenizer.add_special_case(text, [{"ORTH": text}])
    return nlp
