"""Recognises the "es" that stands for no noun."""

import re

from .declension import PLURAL
from .phrases import Phrase
from .sentences import QUOTES, Clause, Word
from .verbs import PLURAL_OF, SEIN, is_copular, takes_no_object, verb_number


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_IMPERSONAL_VERBS = _words(
    """gibt gab gäbe gebe regnet regnete regnen geregnet schneit schneite schneien geschneit
    hagelt donnert blitzt dämmert mangelt bedarf"""
)
_IDIOMS = [
    (_words("geht ging ginge gehen gegangen"), _words("um darum worum wie")),
    (_words("geht ging ginge gehen gegangen"), _words("mir dir ihm ihr uns euch ihnen")),
    (_words("handelt handelte handele handeln empfiehlt"), _words("sich")),
    (_words("kommt kam käme kommen gekommen"), _words("darauf vor dazu zu zum")),
    (_words("tut tat"), _words("leid weh")),
    (_words("sieht sah aussieht scheint"), _words("so danach wie")),
    (_words("vorkommt vorkam"), _words("so")),
    (_words("dauert dauerte dauern gedauert"), _words("lange bis")),
    (_words("sei"), _words("denn")),
    (_words("spielt spielte"), _words("rolle")),
    (_words("kann könnte soll sollte muss müsste darf wird würde hat"), _words("geben gegeben")),
]  # fmt: skip
"""Verbs that are impersonal when one of some other words is in their clause."""
_PRESENTING_VERBS = _words(
    """besteht bestand existiert fehlt fehlte folgt folgte erscheint erschien herrscht herrschte
    passiert geschieht bleibt blieb liegt lag steht stand kommt kam tritt trat gilt entsteht"""
)
"""Their subject may follow them while "es" holds the first place: "Es fehlt ein Wert"."""
_VERBS_WITH_CLAUSE = _words(
    """scheint schien heißt hieß gilt galt genügt reicht empfiehlt lohnt gelingt gelang freut stimmt
    dauert dauerte dauern fällt fiel macht spielt passiert passieren vorkommen geschieht hängt
    hilft liegt kommt sieht steht"""
)
"""Their subject may be a later clause, which "es" anticipates: "Es scheint, dass ..."."""
_VERBS_OF_DOING = re.compile(
    r"versuch|probier|(ge)?schaff|weiß|wissen|wusst|gewusst|(ge)?sag|tu[ent]?$|tat(en)?$|getan|(ge)?mein|(ge)?wag"
)
"""Their object is an action or a fact: "Versuchen Sie es später"."""
_PREDICATES = _words("möglich unmöglich egal schade spät früh ratsam soweit uhr wahr sinnvoll so")
_CLAUSE_OPENERS = _words(
    "dass daß ob wie was wer wen wem wo wann warum wieso weshalb welche welcher welches"
)
_HOLDING = ("halt", "hält", "hielt")
"""As in "hält es für nötig, dass ..."."""
_CLOCK_TIME = re.compile(r"\d\d?:\d\d")
_JUDGEMENTS = _words("besser gut schön besten ordnung wäre genügt reicht hilft")
"""With one of these, "es" anticipates a clause with "wenn": "Es wäre schade, wenn ..."."""
_DURATIONS = _words("dauert dauerte dauern gedauert")
_INDEFINITE_SUBJECTS = _words("nichts niemand jemand alles")
_PREDICATE_PRONOUNS = _words("ich du wir etwas nichts jemand niemand einer eine eines eins")


def is_impersonal(word: Word, case: str, clause: Clause, phrases: list[Phrase]) -> bool:
    """Tell whether its construction shows that "es" stands for no noun.

    word, case: The pronoun, and its case.
    clause, phrases: Its clause, and the noun phrases in that.
    RETURNS: True for "es regnet", "es gibt", "es ist ein Fehler" and "es ist gut, dass ...".

    >>> from spacy_pronoun import load
    >>> from spacy_pronoun.lang.de.sentences import read_sentences
    >>> [sentence] = read_sentences(load("en-de")("Es regnet."))
    >>> is_impersonal(sentence.words[0], "Nom", sentence.clauses[0], [])
    True
    """
    verb = clause.verb
    opens_clause = word is clause.body[0] and word.after is verb
    if verb is not None and verb_number(verb) == PLURAL and opens_clause:
        return True
    if is_copular(clause) and _has_predicate(clause, phrases):
        return True
    if case == "Acc" and not opens_clause:
        does = "eilig" in clause.norms or any(_VERBS_OF_DOING.match(v.norm) for v in clause.verbs)
        return does or _is_idiom(clause, sure_only=True) or _anticipates(clause)
    if case == "Acc" or _is_idiom(clause):
        return True
    verbs = {verb.norm for verb in clause.verbs}
    may_present = takes_no_object(clause) or not verbs.isdisjoint(_PRESENTING_VERBS)
    has_subject = _has_nominative(phrases) or not clause.norms.isdisjoint(_INDEFINITE_SUBJECTS)
    if opens_clause and may_present and has_subject:
        return True
    expects_clause = takes_no_object(clause) or not verbs.isdisjoint(_VERBS_WITH_CLAUSE | SEIN)
    # In "Ermöglicht es, die Liste zu ordnen", the subject is left out.
    expects_clause |= verb is clause.body[0] and word is clause.body[-1]
    expects_clause |= "für" in clause.norms and any(verb.startswith(_HOLDING) for verb in verbs)
    return expects_clause and _anticipates(clause)


def _is_idiom(clause: Clause, sure_only: bool = False) -> bool:
    """Whether the clause is one such as "es gibt" or "es geht um".

    sure_only: Leave out the cases in which a person may be the subject, as in "er gibt es mir".
    """
    norms = clause.norms
    has_giver = not norms.isdisjoint(("ich", "er", "sie", "man", "mir", "ihm", "dir"))
    if not norms.isdisjoint(_IMPERSONAL_VERBS):
        has_particle = clause.body[-1].norm in ("an", "aus", "ab", "zurück", "frei", "weiter")
        return not has_particle and not (sure_only and has_giver)
    if sure_only:
        return (
            "geben" in norms
            and clause.verb is not None
            and clause.verb.norm in PLURAL_OF
            and not has_giver
        )
    return any(
        not norms.isdisjoint(verbs) and not norms.isdisjoint(others) for verbs, others in _IDIOMS
    )


def _has_nominative(phrases: list[Phrase]) -> bool:
    return any(
        phrase.can_be("Nom") and not phrase.is_prepositional
        for phrase in phrases
        if phrase.first.before.norm not in ("als", "wie", "und", "oder")
        if phrase.first.before.pos not in ("NOUN", "PROPN", "NUM", "X", "DET")
        if phrase.first.before.norm not in QUOTES or phrase.first.before.before.pos != "PROPN"
    )


def _has_predicate(clause: Clause, phrases: list[Phrase]) -> bool:
    """Whether a copula links "es" to a noun, or to a word that describes only situations."""
    if _has_nominative(phrases):
        return True
    if clause.norms.isdisjoint(SEIN):
        return False
    for word in clause.words:
        if word.norm in _PREDICATE_PRONOUNS and word.after.pos not in ("NOUN", "ADJ", "ADV"):
            return word.before.norm not in ("als", "wie")
        if word.norm in _PREDICATES and word.after.pos not in ("ADV", "ADJ"):
            return True
        if _CLOCK_TIME.fullmatch(word.text) and word.before.pos != "ADP":
            return True
    return False


def _anticipates(clause: Clause) -> bool:
    """Whether the next clause is one that "es" can stand in for."""
    following = clause.following
    if following is None or not following.body or clause.words[-1].after.text != ",":
        return False
    opener = following.body[0].norm
    if opener in ("um", "bis"):
        return not clause.norms.isdisjoint(_DURATIONS)
    if following.is_zu_infinitive:
        return opener not in ("ohne", "statt", "anstatt")
    if opener == "wenn":
        return not clause.norms.isdisjoint(_JUDGEMENTS)
    if opener == "als":
        return following.body[0].after.is_verb or following.body[0].after.norm == "ob"
    is_consequence = any(word.norm == "so" for word in clause.body[1:]) and opener in (
        "dass",
        "daß",
        "wie",
    )
    return opener in _CLAUSE_OPENERS and not is_consequence
