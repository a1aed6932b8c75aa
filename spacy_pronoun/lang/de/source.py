"""What the English source says about a German word, where German alone is ambiguous."""

from spacy.tokens import Doc

from ...bitext import Bitext
from .sentences import Word

YOU = frozenset("you your yours yourself yourselves".split())
THIRD_PERSON = frozenset("it they them he him she her".split())

_SUBJECTS = frozenset(["he", "she", "they"])
_OBJECTS = frozenset(["him", "her", "them"])
_FINITE_TAGS = ("VBZ", "VBD", "VBP", "MD")


class Source:
    """The source of a Doc. Without a source or without links, it knows nothing.

    doc: The Doc.

    >>> import spacy_pronoun
    >>> from spacy_pronoun.lang.de.sentences import read_sentences
    >>> nlp = spacy_pronoun.load("en-de")
    >>> doc = nlp(spacy_pronoun.make_doc(nlp, "I see them.", "Ich sehe sie."))
    >>> pronoun = read_sentences(doc)[0].words[2]
    >>> Source(doc).linked(pronoun), Source(doc).case(pronoun)
    ({'them'}, 'Acc')
    """

    def __init__(self, doc: Doc) -> None:
        bitext = Bitext.of(doc)
        self._bitext = bitext if bitext is not None and bitext.links is not None else None
        self._tags = None if self._bitext is None else self._bitext.source_tags

    def linked(self, word: Word) -> set[str]:
        """Return the English words that a German one is linked to, in lower case."""
        if self._bitext is None:
            return set()
        return set(map(self._bitext.source_norm, self._bitext.linked_sources(word.token)))

    def segment(self, word: Word) -> list[str]:
        """Return the English words of a German one's segment, in lower case."""
        if self._bitext is None:
            return []
        segment = self._bitext.segment_of(word.token)
        start, end = self._bitext.source_starts[segment : segment + 2].tolist()
        return self._bitext.source_norms[start:end]

    def case(self, word: Word) -> str | None:
        """Return "Nom" or "Acc" if a word translates an English subject or object pronoun."""
        if self._bitext is None:
            return None
        for index in self._bitext.linked_sources(word.token):
            english = self._bitext.source_norm(index)
            if english in _SUBJECTS:
                return "Nom"
            if english in _OBJECTS:
                return "Acc"
            if english == "it" and self._tags is not None:
                return _case_of_it(self._tags, index)
        return None


def _case_of_it(tags: list[str], index: int) -> str | None:
    following = next((tag for tag in tags[index + 1 : index + 4] if tag != "RB"), "")
    if following in _FINITE_TAGS:
        return "Nom"
    before = tags[index - 1] if index else ""
    if before in _FINITE_TAGS and following not in (".", ",", "IN", "TO", "RP", "CC"):
        return None  # It may be the subject of a question, as in "does it work".
    return "Acc" if before.startswith(("VB", "IN", "TO")) else None
