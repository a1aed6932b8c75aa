"""Carries "sein" and "ihr" along when the pronoun that they hang on changes."""

from collections.abc import Iterator

from ...formats.records import Edit
from .changes import Change, RefusedError, replace_word
from .declension import agreements
from .forms import POSSESSIVE_STEMS, POSSESSIVES, is_polite
from .nouns import allowed_for
from .phrases import read_phrases
from .pronouns import Mention, is_possessive
from .sentences import Clause, Sentence, Word
from .source import YOU, Source

_ENGLISH_POSSESSIVES = {
    "it": "its",
    "they": "their",
    "them": "their",
    "he": "his",
    "him": "his",
    "she": "her",
    "her": "her",
}
_FUSED_ENDINGS = ("erseits", "etwegen", "esgleichen", "ige", "igen", "s")
"""What follows the stem in words such as "seinerseits"."""
_OTHER_OWNERS = {
    "sein": frozenset("man wer jeder jemand niemand keiner einer alles dieser der das".split()),
    "ihr": frozenset("alle viele einige manche beide andere jede keine diese die".split()),
}
"""Words that can own a possessive when no noun follows them."""


def possessive_edits(
    changes: list[Change], others: list[Mention], sentences: list[Sentence], source: Source
) -> Iterator[Edit]:
    """Rewrite the possessives of a chain. One whose owner is in doubt raises a RefusedError.

    changes: The pronouns that change, in text order.
    others: The pronouns that do not.
    sentences: The sentences of their segments.
    source: The English source, which may show that a possessive has another owner.
    YIELDS: The edits.

    >>> from spacy_pronoun import load
    >>> from spacy_pronoun.lang.de.pronouns import find_mentions
    >>> from spacy_pronoun.lang.de.sentences import read_sentences
    >>> doc = load("en-de")("Sie ändert ihre Farbe.")
    >>> sentences, source = read_sentences(doc), Source(doc)
    >>> change = Change(next(find_mentions(sentences, source)), frozenset(["Fem"]), "Masc")
    >>> [edit.new for edit in possessive_edits([change], [], sentences, source)]
    ['seine']
    """
    pronouns = {mention.word for mention in [*others, *(change.mention for change in changes)]}
    first = sentences.index(changes[0].mention.sentence)
    clauses = (clause for sentence in sentences[first:] for clause in sentence.clauses)
    for clause in clauses:
        for word in clause.words:
            if word in pronouns or (stem := _stem(word)) is None:
                continue
            if candidates := [change for change in changes if _may_own(change, word, stem, source)]:
                owner = _find_owner(word, stem, clause, candidates, others)
                yield replace_word(word, POSSESSIVE_STEMS[owner.new] + word.norm[len(stem) :])


def _stem(word: Word) -> str | None:
    """Return "sein" or "ihr" if a word is a form of one of these possessives."""
    for stem in "sein", "ihr":
        if not word.norm.startswith(stem) or is_polite(word):
            continue
        if word.norm == stem:
            return stem if is_possessive(word) else None
        if word.norm in POSSESSIVES or word.norm[len(stem) :] in _FUSED_ENDINGS:
            return stem
    return None


def _may_own(change: Change, possessive: Word, stem: str, source: Source) -> bool:
    """Whether a possessive fits the old pronoun but not the new one, and the source allows it."""
    old_stems = {POSSESSIVE_STEMS[column] for column in change.old}
    if stem not in old_stems or stem == POSSESSIVE_STEMS[change.new]:
        return False
    english = source.linked(possessive) & {*_ENGLISH_POSSESSIVES.values(), *YOU}
    pronouns = source.linked(change.mention.word) & _ENGLISH_POSSESSIVES.keys()
    expected = {_ENGLISH_POSSESSIVES[pronoun] for pronoun in pronouns}
    return not (english and expected and english.isdisjoint(expected))


def _find_owner(
    possessive: Word, stem: str, clause: Clause, candidates: list[Change], others: list[Mention]
) -> Change:
    """Return the pronoun that a possessive hangs on, or refuse if something else may own it."""
    doubt = RefusedError(f"it is not clear whose {possessive.text!r} is")
    owners = [change for change in candidates if _reaches(change.mention, clause)]
    if not owners or (possessive.text[0].isupper() and stem == "ihr"):
        raise doubt
    owner = owners[-1].mention
    # A subject owns the possessives of its clause, unless a rival stands in that clause too.
    if owner.clause is clause and owner.case == ("Nom", True):
        clauses = [clause]
    elif possessive.norm == "ihr":
        raise doubt  # It may be a dative, as in "ich gab ihr Geld".
    else:
        clauses = owner.sentence.clauses[: owner.sentence.clauses.index(clause) + 1]
    fitting = agreements(*(column for column, own in POSSESSIVE_STEMS.items() if own == stem))
    for other in others:
        if other.clause in clauses and not other.pronoun.allowed.isdisjoint(fitting):
            raise doubt
    for each in clauses:
        phrases = read_phrases(each, {})
        earlier = [phrase for phrase in phrases if phrase.head.start < possessive.start]
        alone = {word.norm for word in set(each.words) - {phrase.first for phrase in phrases}}
        if any(not allowed_for(phrase).isdisjoint(fitting) for phrase in earlier):
            raise doubt
        if not alone.isdisjoint(_OTHER_OWNERS[stem]):
            raise doubt
    return owners[-1]


def _reaches(mention: Mention, clause: Clause) -> bool:
    """Whether a pronoun is near enough to own a possessive in a clause."""
    if mention.clause is clause:
        return True
    is_next = mention.clause.following is clause and clause.words[0].before.text != ":"
    return is_next and (mention.case.name == "Nom" or clause.is_zu_infinitive)
