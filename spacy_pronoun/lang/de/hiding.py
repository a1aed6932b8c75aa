"""Takes gender out of German words, for the models that must not see it."""

from spacy.tokens import Doc

from ..grammar import HIDDEN
from .declension import ARTICLES, adjective_ending
from .forms import FORMS, POSSESSIVES, RELATIVE_FORMS
from .pronouns import find_mentions, is_possessive
from .repair import find_relative
from .sentences import read_sentences
from .source import Source

_SHARED_STEMS = {
    **dict.fromkeys(POSSESSIVES, "sein"),
    **dict.fromkeys(FORMS, "er"),
    **dict.fromkeys([*ARTICLES, *RELATIVE_FORMS], "der"),
    "zur": "zum",
}
_SHORTEST_STEM = 3


def neutralize(word: str) -> str:
    """Reduce a word to a stem that all its genders share.

    word: A normalised word.
    RETURNS: The stem. "ihr" counts as a pronoun, though it is a possessive too.

    >>> [neutralize(word) for word in ("ihn", "sie", "eine", "ein", "neuer", "neues")]
    ['er', 'er', 'ein', 'ein', 'neu', 'neu']
    """
    if word in _SHARED_STEMS:
        return _SHARED_STEMS[word]
    # "unser" and "unsere" must meet, so endings are taken off until none is left.
    while (ending := adjective_ending(word)) and len(word) - len(ending) >= _SHORTEST_STEM:
        word = word.removesuffix(ending)
    return word


def hide_gender(doc: Doc) -> dict[int, str]:
    """Mask the third-person pronouns, their relatives and the third-person possessives.

    doc: A tagged Doc.
    RETURNS: A new text, with HIDDEN in it, for each of those tokens.

    >>> from spacy_pronoun import load
    >>> sorted(hide_gender(load("en-de")("Er hat seinen Zweck erfüllt, sehen Sie.")))
    [0, 2]
    """
    sentences = read_sentences(doc)
    hidden = {}
    for mention in find_mentions(sentences, Source(doc)):
        word = mention.word
        host = doc[word.token].text[: -len(word.text)]
        hidden[word.token] = f"{host} {HIDDEN}" if host else HIDDEN
        if relative := find_relative(mention):
            hidden[relative.token] = HIDDEN
    for sentence in sentences:
        for word in sentence.words:
            is_third_person = word.text.islower() or word.may_open_sentence
            if word.norm in POSSESSIVES and is_third_person and is_possessive(word):
                hidden[word.token] = HIDDEN
    return hidden
