"""Tells whether "sie" or "es" is a nominative or an accusative, which look alike.

The German clause decides where it can, since a translator may well turn an English subject into
an object. Where the clause only leans one way, the English pronoun has to agree.
"""

from typing import NamedTuple

from .declension import ACCUSATIVE_PREPOSITIONS, PLURAL, TWO_WAY_PREPOSITIONS
from .forms import SUBJECTS, is_polite
from .phrases import Phrase
from .sentences import COORDINATORS, Clause, Word
from .verbs import is_imperative, takes_no_object, verb_number

_SINGULAR_PRONOUNS = frozenset(
    "es 's das dies was etwas nichts alles jemand niemand jeder keiner einer dieser der".split()
)
_PRONOUNS_OF_EITHER_NUMBER = frozenset("sie die diese welche ihr".split())
_PLURAL_PRONOUNS = frozenset("alle viele einige manche beide andere".split())


class Case(NamedTuple):
    """A pronoun's case."""

    name: str
    is_sure: bool
    """False for a best guess, which is good enough for a suggestion but not for a repair."""


_SUBJECT, _OBJECT = Case("Nom", True), Case("Acc", True)


def find_case(word: Word, clause: Clause, phrases: list[Phrase], english: str | None) -> Case:
    """Find the case of "sie" or "es".

    word: The pronoun.
    clause, phrases: Its clause, and the noun phrases in that.
    english: The case of the English pronoun that it translates, if that is known.
    RETURNS: The case, "Nom" or "Acc", and whether it is sure.

    >>> from spacy_pronoun import load
    >>> from spacy_pronoun.lang.de.sentences import read_sentences
    >>> [sentence] = read_sentences(load("en-de")("Ich sehe es."))
    >>> find_case(sentence.words[2], sentence.clauses[0], [], None)
    Case(name='Acc', is_sure=True)
    """
    if word.before.norm in ACCUSATIVE_PREPOSITIONS | TWO_WAY_PREPOSITIONS:
        return _OBJECT
    if word.before.norm in ("und", "oder") and word.before is not clause.words[0]:
        return Case(english or "Nom", False)  # It has the case of the phrase that it is joined to.
    if clause.runs_together:
        return _confirm("Nom" if word.before.pos in ("SCONJ", "ADP") else "Acc", english)
    verb = clause.verb
    if clause.is_zu_infinitive or _has_subject_pronoun(word, clause):
        return _OBJECT
    if verb is None:
        follows_conjunction = word.before.pos == "SCONJ" or not clause.verbs
        return _confirm("Nom" if follows_conjunction else "Acc", english)
    number = verb_number(verb)
    if word is clause.body[0] and word.after is verb and not clause.is_verb_final:
        return _unless_denied("Nom", english if word.norm == "sie" else None)
    if word.norm != "sie" and number == PLURAL:
        return _unless_denied("Acc", english)
    if takes_no_object(clause):
        return _SUBJECT
    is_order = verb is clause.body[0] and is_imperative(verb)
    if is_order or _shares_subject(clause) or _has_nominative_noun(clause, phrases):
        return _unless_denied("Acc", english)
    if word.before.pos in ("NOUN", "PROPN") and not clause.is_verb_final:
        return _confirm("Acc", english)
    if verb.features.get("Person") == "2" or is_imperative(verb):
        return _trust(english, "Acc")
    if rivals := _possible_subjects(word, clause, phrases, number):
        # A relative pronoun comes first whatever its case, so its place shows nothing.
        is_relative = clause.is_verb_final and min(rivals) == clause.body[0].start
        if is_relative and word.before is clause.body[0]:
            return _confirm("Nom", english)
        return _confirm("Acc" if min(rivals) < word.start else "Nom", english)
    if _may_lack_subject(clause):
        return _trust(english, "Nom")
    return _unless_denied("Nom", english)


def _unless_denied(name: str, english: str | None) -> Case:
    """Return a case that the clause makes all but certain."""
    return Case(name, english in (name, None))


def _trust(english: str | None, guess: str) -> Case:
    """Return the English case for a clause that shows nothing."""
    return Case(english or guess, english is not None)


def _confirm(guess: str, english: str | None) -> Case:
    """Return a case that the clause leans to. It is sure only if the English agrees."""
    return Case(english or guess, guess == english)


def _has_subject_pronoun(word: Word, clause: Clause) -> bool:
    """Whether another pronoun in the clause can be nothing but its subject."""
    is_plural = clause.verb is not None and verb_number(clause.verb) == PLURAL
    for other in clause.body:
        if other is word or _is_compared(other, clause):
            continue
        if other.norm in SUBJECTS:
            return True
        opens_clause = other is clause.body[0] and other.after is clause.verb
        if other.text == "Sie" and (opens_clause or (is_polite(other) and is_plural)):
            # In "wenn sie Sie stören", the subject comes first.
            return not (word.norm == "sie" and word.start < other.start and not opens_clause)
    return False


def _has_nominative_noun(clause: Clause, phrases: list[Phrase]) -> bool:
    """Whether a noun in the clause can be nothing but its subject, as "der Hund" can."""
    return any(
        {cell.case for cell in phrase.cells} == {"Nom"}
        for phrase in phrases
        if not _is_compared(phrase.first, clause)
    )


def _is_compared(word: Word, clause: Clause) -> bool:
    """Whether a word follows "als" or "wie", as in "größer als ich"."""
    return word.before.norm in ("als", "wie") and word.before is not clause.body[0]


def _shares_subject(clause: Clause) -> bool:
    """Whether a clause that starts with its verb goes on from a main clause: "und warf sie weg"."""
    is_joined = clause.words[0].norm in COORDINATORS and clause.previous is not None
    return is_joined and clause.verb is clause.body[0] and clause.words[-1].text != "?"


def _may_lack_subject(clause: Clause) -> bool:
    """Whether the subject may stand in an earlier clause, or be left out as in "Öffnet sie"."""
    if clause.words[0].norm in COORDINATORS and clause.is_verb_final:
        return clause.previous is not None and clause.body[0].pos != "SCONJ"
    if clause.verb is not clause.body[0] or clause.words[-1].text == "?":
        return False
    previous = clause.previous
    follows_condition = (
        previous is not None and previous.previous is None and previous.is_verb_final
    )
    return not follows_condition


def _possible_subjects(word: Word, clause: Clause, phrases: list[Phrase], number: str) -> list[int]:
    """Return where each of the other words starts that could be the subject of the verb."""
    is_plural = number == PLURAL
    if clause.body[0].pos == "ADP" and word.before is clause.verb:
        # All that stands before the verb belongs to the preposition.
        phrases = [phrase for phrase in phrases if phrase.head.start > word.start]
    starts = [
        phrase.head.start
        for phrase in phrases
        if not phrase.is_prepositional
        and any(
            cell.case == "Nom" and (is_plural or cell.column != PLURAL) for cell in phrase.cells
        )
    ]
    forms = _PRONOUNS_OF_EITHER_NUMBER | (_PLURAL_PRONOUNS if is_plural else _SINGULAR_PRONOUNS)
    determiners = [phrase.first for phrase in phrases]
    return starts + [
        other.start
        for other in clause.body
        if other.norm in forms and other is not word and other not in determiners
        if other.before.pos != "ADP"
    ]
