"""Turns the phrases of a text into the possible antecedents that the checker asks for."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Literal

from spacy.tokens import Doc

from ..grammar import Agreement, NounPhrase
from . import lexicon
from .declension import PLURAL, Cells, agreements
from .forms import FORMS, SUBJECTS, is_polite
from .phrases import Phrase, read_phrases
from .sentences import QUOTES, Clause, Word, read_sentences
from .verbs import verb_number

Role = Literal["subject", "object", "prepositional", "other"]

_AND = frozenset(["und", "sowie", "&"])
_OR = frozenset(["oder", "bzw.", "beziehungsweise"])


def find_noun_phrases(doc: Doc, glossary: Mapping[str, str]) -> list[NounPhrase]:
    """Find the possible antecedents.

    doc: A tagged Doc.
    glossary: A project's own gender for some words, which are keyed in lower case.
    RETURNS: The nouns, names and coordinations, in the order of their heads.

    >>> from spacy_pronoun import load
    >>> doc = load("en-de")("Die Tür und das Fenster sind offen.")
    >>> [(doc[phrase.head].text, phrase.kind) for phrase in find_noun_phrases(doc, {})]
    [('Tür', 'thing'), ('und', 'coordination'), ('Fenster', 'thing')]
    """
    found: list[NounPhrase] = []
    for sentence in read_sentences(doc):
        pairs: list[tuple[Phrase, NounPhrase]] = []
        for clause in sentence.clauses:
            phrases = read_phrases(clause, glossary)
            subject = _find_subject(clause, phrases)
            pairs += [(phrase, _describe(phrase, clause, phrase is subject)) for phrase in phrases]
        found += [noun_phrase for _, noun_phrase in pairs]
        found += _coordinations(pairs)
    return sorted(found, key=lambda noun_phrase: noun_phrase.head)


def allowed_for(phrase: Phrase) -> frozenset[Agreement]:
    """Return every agreement that a correct pronoun for a phrase could show.

    phrase: The phrase.
    RETURNS: Those of its own gender and number, and more for some nouns for people.

    >>> from spacy_pronoun import load
    >>> [sentence] = read_sentences(load("en-de")("Das Mädchen lacht."))
    >>> [girl] = read_phrases(sentence.clauses[0], {})
    >>> Agreement("Fem", "Sing") in allowed_for(girl)
    True
    """
    return _allowed(phrase.cells, phrase.description)


@cache
def _allowed(cells: Cells, description: str) -> frozenset[Agreement]:
    columns = {cell.column for cell in cells}
    if lexicon.EITHER_SEX in description and columns != {PLURAL}:
        columns |= {"Masc", "Fem"}
    if lexicon.GROUP in description:
        columns.add(PLURAL)
    return agreements(*columns)


def _describe(phrase: Phrase, clause: Clause, is_subject: bool) -> NounPhrase:
    kind: Literal["thing", "person", "name"] = "thing"
    if phrase.is_name:
        kind = "name"
    elif lexicon.PERSON in phrase.description:
        kind = "person"
    return NounPhrase(
        head=phrase.head.token,
        start=phrase.first.token,
        end=phrase.last.token + 1,
        kind=kind,
        allowed=allowed_for(phrase),
        evidence=phrase.evidence,
        role="subject" if is_subject else _role(phrase, clause),
    )


def _role(phrase: Phrase, clause: Clause) -> Role:
    if phrase.is_prepositional:
        return "prepositional"
    return "other" if _is_attribute(phrase) or not clause.verbs else "object"


def _is_attribute(phrase: Phrase) -> bool:
    """Whether a phrase is the genitive in "der Name der Datei"."""
    follows_noun = phrase.first.before.pos in ("NOUN", "PROPN")
    return follows_noun and phrase.first is not phrase.head and phrase.can_be("Gen")


def _find_subject(clause: Clause, phrases: list[Phrase]) -> Phrase | None:
    """Return the first phrase that can be the subject, unless a pronoun is the subject."""
    if clause.verb is None or not phrases or not SUBJECTS.isdisjoint(clause.norms - {"er"}):
        return None
    is_plural = verb_number(clause.verb) == PLURAL
    # All third-person forms count alike, so that a wrong pronoun changes no noun's role.
    pronouns = [word for word in clause.words if word.norm in FORMS and word.norm != "ihr"]
    if is_plural and any(map(is_polite, pronouns)):
        return None
    for phrase in phrases:
        if phrase.is_prepositional or _is_attribute(phrase) or not phrase.can_be("Nom"):
            continue
        columns = {cell.column for cell in phrase.cells if cell.case == "Nom"}
        is_coordinated = phrase.last.after.norm in _AND
        agrees = (PLURAL in columns or is_coordinated) if is_plural else columns != {PLURAL}
        if agrees:
            return None if pronouns and pronouns[0].token < phrase.head.token else phrase
    return None


def _coordinations(pairs: list[tuple[Phrase, NounPhrase]]) -> Iterator[NounPhrase]:
    """Yield a phrase for each list such as "A, B und C"."""
    conjuncts: list[NounPhrase] = []
    last_word = None
    for phrase, noun_phrase in pairs:
        link = _step_back(phrase.first)
        if _step_back(link) is not last_word or link.norm not in {*_AND, *_OR, ","}:
            conjuncts = []
        conjuncts.append(noun_phrase)
        last_word = phrase.last
        if len(conjuncts) > 1 and link.norm != ",":
            allowed = agreements(PLURAL)
            if link.norm in _OR:
                allowed = allowed.union(*(conjunct.allowed for conjunct in conjuncts))
            start, role = conjuncts[0].start, conjuncts[0].role
            end = noun_phrase.end
            yield NounPhrase(link.token, start, end, "coordination", allowed, "text", role)


def _step_back(word: Word) -> Word:
    """Return the word before this one, passing over a quotation mark."""
    return word.before.before if word.before.norm in QUOTES else word.before
