"""What the English source says about a German word, where German alone is ambiguous."""

from itertools import pairwise

from spacy.tokens import Doc

from ...bitext import Bitext
from .sentences import Word

YOU = frozenset("you your yours yourself yourselves".split())
THIRD_PERSON = frozenset("it they them he him she her".split())

_SUBJECTS = frozenset(["he", "she", "they"])
_OBJECTS = frozenset(["him", "them"])
_BE = frozenset("is are was were be been 's 're".split())
_GIVING = frozenset("gives gave returns returned indicates specifies outputs prints".split())
_CLAUSE_OPENERS = frozenset("that to whether if how".split())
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
        return [self._bitext.source_norms[index] for index in self._segment_indices(word)]

    def case(self, word: Word) -> str | None:
        """Return "Nom" or "Acc" if a word translates an English subject or object pronoun."""
        if self._bitext is None or self._tags is None:
            return None
        norms = self._bitext.source_norms
        pronouns = [index for index in self._segment_indices(word) if norms[index] in THIRD_PERSON]
        if len(pronouns) > 1:
            pronouns = sorted(set(pronouns).intersection(self._bitext.linked_sources(word.token)))
        return _english_case(norms, self._tags, pronouns[0]) if pronouns else None

    def gives(self, word: Word) -> bool:
        """Whether a word renders the "it" of "it returns" or "it indicates"."""
        if self._bitext is None or self._tags is None:
            return False
        verbs = (verb for it in self._linked_it(word) for verb in _following(self._tags, it)[:1])
        return any(self._bitext.source_norms[verb] in _GIVING for verb in verbs)

    def undergoes(self, word: Word) -> bool:
        """Whether a word renders the "it" of "it is read", but not of "it is said that"."""
        if self._bitext is None or self._tags is None:
            return False
        norms = self._bitext.source_norms
        participles = (_passive_participle(norms, self._tags, it) for it in self._linked_it(word))
        return any(
            index is not None and _CLAUSE_OPENERS.isdisjoint(norms[index + 1 : index + 2])
            for index in participles
        )

    def _linked_it(self, word: Word) -> list[int]:
        assert self._bitext is not None
        linked = self._bitext.linked_sources(word.token)
        return [index for index in linked if self._bitext.source_norms[index] == "it"]

    def _segment_indices(self, word: Word) -> range:
        assert self._bitext is not None
        segment = self._bitext.segment_of(word.token)
        return range(*self._bitext.source_starts[segment : segment + 2].tolist())


def _following(tags: list[str], index: int) -> list[int]:
    """Return the next few words, without adverbs."""
    return [i for i in range(index + 1, min(index + 6, len(tags))) if tags[i] != "RB"]


def _passive_participle(norms: list[str], tags: list[str], subject: int) -> int | None:
    pairs = pairwise(_following(tags, subject)[:3])
    return next((j for i, j in pairs if norms[i] in _BE and tags[j] == "VBN"), None)


def _english_case(norms: list[str], tags: list[str], index: int) -> str | None:
    """Return the case of an English pronoun, or None if it may well change in translation."""
    pronoun = norms[index]
    following = _following(tags, index)
    if _passive_participle(norms, tags, index) is not None:
        return None  # The subject of a passive often becomes a German object.
    if pronoun in _SUBJECTS:
        return "Nom"
    if pronoun in _OBJECTS:
        return "Acc"
    after = tags[following[0]] if following else "."
    before = tags[index - 1] if index else ""
    if before in _FINITE_TAGS and after not in (".", ",", "IN", "TO", "RP", "CC", *_FINITE_TAGS):
        return None  # It may be the subject of a question, as in "does it work".
    if after in _FINITE_TAGS:
        return "Nom"
    if pronoun == "her" and tags[index] != "PRP":
        return None
    return "Acc" if before.startswith("VB") else None
