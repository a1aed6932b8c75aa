"""Finds the third-person pronouns, and tells them from the words that look like them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ..grammar import Pronoun
from . import declension as d
from .cases import Case, find_case
from .forms import FORMS, SUBJECTS, is_polite
from .impersonal import is_impersonal
from .phrases import Phrase, is_nominal, read_phrases
from .sentences import CLITIC, QUOTES, Clause, Sentence, Word
from .source import THIRD_PERSON, YOU, Source
from .verbs import PLURAL_OF, verb_number

ANY_FORM = re.compile(r"\b(?:e[rs]|sie|ih[nmr]|ihnen)\b|['’‘ʼ]s\b", re.IGNORECASE)
"""Matches in every text that holds a pronoun."""


@dataclass(slots=True, frozen=True)
class Mention:
    """A pronoun, with what a repair has to know about its place."""

    pronoun: Pronoun
    word: Word
    case: Case
    clause: Clause
    sentence: Sentence


def find_mentions(sentences: list[Sentence], source: Source) -> Iterator[Mention]:
    """Find the third-person pronouns.

    sentences: The sentences to look in.
    source: Their English source.
    YIELDS: The pronouns in text order, without the polite "Sie" and the other uses of "ihr".

    >>> from spacy_pronoun import load
    >>> from spacy_pronoun.lang.de.sentences import read_sentences
    >>> doc = load("en-de")("Geben Sie ihn ihr, bevor ihr Zug abfährt.")
    >>> [(m.word.text, m.case.name) for m in find_mentions(read_sentences(doc), Source(doc))]
    [('ihn', 'Acc'), ('ihr', 'Dat')]
    """
    for sentence in sentences:
        if not any(word.norm in FORMS for word in sentence.words):
            continue
        for clause in sentence.clauses:
            words = [word for word in clause.body if _is_third_person(word, clause, source)]
            phrases = read_phrases(clause, {}) if words else []
            for word in words:
                case = _case(word, clause, phrases, source)
                pronoun = _describe(word, case, clause, phrases, source)
                yield Mention(pronoun, word, case, clause, sentence)


def is_possessive(word: Word) -> bool:
    """Tell whether a noun follows "ihr" or "sein", so that it can be a possessive.

    word: The word.
    RETURNS: Whether a noun comes next, perhaps after adjectives.

    >>> from spacy_pronoun import load
    >>> from spacy_pronoun.lang.de.sentences import read_sentences
    >>> [sentence] = read_sentences(load("en-de")("Das kann sein altes Haus sein."))
    >>> [is_possessive(word) for word in sentence.words if word.norm == "sein"]
    [True, False]
    """
    following = word.after
    while following.pos in ("ADV", "NUM") or following.norm in QUOTES:
        if following.pos == "ADV" and following.after.pos not in ("ADV", "ADJ"):
            return False
        following = following.after
    return following.pos == "ADJ" or is_nominal(following)


def _is_third_person(word: Word, clause: Clause, source: Source) -> bool:
    if word.norm not in FORMS or is_polite(word) or _is_no_pronoun(word):
        return False
    if word.norm == "ihr":
        return _is_dative(word, clause, source)
    if word.norm in ("sie", "ihnen") and word.text[0].isupper():
        return _opens_as_third_person(word, clause, source)
    # Translators often forget the capital of the polite form.
    return word.norm not in ("sie", "ihnen") or not _stands_for_reader(word, clause, source)


def _is_no_pronoun(word: Word) -> bool:
    """Whether the letters are an acronym, a language code, an ending or a quoted word."""
    before, after = word.before, word.after
    if word.norm == CLITIC:
        is_name = before.text.istitle() and not before.may_open_sentence
        return is_name or before.pos in ("NOUN", "PROPN", "X", "")
    if word.text.isupper():
        return not (before.text.isupper() or after.text.isupper()) or word.pos != "PRON"
    if word.text.istitle() and not word.may_open_sentence:
        return True
    is_glued = before.end == word.start and before.text in ("-", "_", ".", "=")
    is_ending = before.text == "(" and before.before.end == before.start
    is_alternative = "/" in (before.text, after.text)
    return is_glued or is_ending or is_alternative or {before.norm, after.norm} <= QUOTES


def _stands_for_reader(word: Word, clause: Clause, source: Source) -> bool:
    english = source.segment(word)
    if not english or not THIRD_PERSON.isdisjoint(english):
        return False
    # An order has no "you" to link to: "Klicken sie hier".
    is_order = word.before is clause.body[0] and word.before.norm.endswith("n")
    return is_order or not source.linked(word).isdisjoint(YOU)


def _opens_as_third_person(word: Word, clause: Clause, source: Source) -> bool:
    """Whether "Sie" or "Ihnen" at the start of a sentence means "she", "it" or "they"."""
    if word.norm == "sie" and clause.verb is not None and verb_number(clause.verb) == "Sing":
        return True
    english = source.segment(word)
    linked = source.linked(word)
    if not linked.isdisjoint(YOU):
        return False
    if linked.isdisjoint(THIRD_PERSON):
        return (
            "they" in english and YOU.isdisjoint(english) and len(clause.norms & FORMS.keys()) < 2
        )
    # "They can be removed" is often "Sie können sie entfernen", whatever the links say.
    others = sum(other.text in ("sie", "es", "ihn") for other in clause.words)
    return sum(map(THIRD_PERSON.__contains__, english)) > others


def _is_dative(word: Word, clause: Clause, source: Source) -> bool:
    """Whether "ihr" means "to her", and is neither a possessive nor the plural "you"."""
    if word.before.norm in d.DATIVE_PREPOSITIONS and word.before.pos == "ADP":
        return word.after.pos != "NOUN" or word.before.norm in ("mit", "bei", "von")
    linked = source.linked(word)
    if is_possessive(word) or not linked.isdisjoint({*YOU, "its", "their"}):
        return False
    if word.before.norm in d.TWO_WAY_PREPOSITIONS or not linked.isdisjoint(("her", "it")):
        return True
    if clause.verb is None:
        return bool(clause.verbs)
    # The plural "you" has a verb in -t, or "seid".
    has_subject = not SUBJECTS.isdisjoint(clause.norms)
    return (
        has_subject or clause.verb.norm in PLURAL_OF or not clause.verb.norm.endswith(("t", "seid"))
    )


def _case(word: Word, clause: Clause, phrases: list[Phrase], source: Source) -> Case:
    cases = {cell.case for cell in FORMS[word.norm]}
    if len(cases) == 1:
        return Case(cases.pop(), True)
    return find_case(word, clause, phrases, source.case(word))


def _own_verb(subject: Word, clause: Clause) -> Word | None:
    """Return the verb of a subject, if its number is surely that of the subject."""
    verb = clause.verb
    if verb is None or subject.after.norm in ("und", "oder") or clause.runs_together:
        return None
    if verb.before.norm == "zu" or subject.before.norm in ("die", "welche", "was"):
        return None
    may_be_participle = verb.pos == "VERB" and clause.is_verb_final and clause.may_go_on
    return None if may_be_participle else verb


def _is_literal_subject(word: Word, clause: Clause, source: Source) -> bool:
    """Whether the English shows that "es gibt" or "es wird" only looks impersonal."""
    verb = clause.verb.norm if clause.verb else ""
    if verb in ("gibt", "gab"):
        return source.gives(word)
    return verb in ("wird", "wurde") and source.undergoes(word)


def _describe(
    word: Word, case: Case, clause: Clause, phrases: list[Phrase], source: Source
) -> Pronoun:
    columns = {cell.column for cell in FORMS[word.norm]}
    if word.norm == "sie" and case == ("Nom", True) and (verb := _own_verb(word, clause)):
        columns = {d.PLURAL} if verb_number(verb) == d.PLURAL else {"Fem"}
    role: Literal["subject", "object", "stressed"] = "subject" if case.name == "Nom" else "object"
    opens_infinitive = clause.is_zu_infinitive and word.before is clause.body[0]
    if case.name != "Nom" and word.before.norm in d.PREPOSITIONS:
        role = "object" if opens_infinitive and word.before.norm in ("um", "ohne") else "stressed"
    impersonal = columns == {"Neut"} and is_impersonal(word, case.name, clause, phrases)
    impersonal = impersonal and not _is_literal_subject(word, clause, source)
    return Pronoun(word.token, word.start, word.end, role, d.agreements(*columns), impersonal)
