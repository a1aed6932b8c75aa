"""What a verb's form says about its subject. Forms are surer here than the tagger's features."""

from .declension import PLURAL
from .sentences import Clause, Word

PLURAL_OF = dict(
    pair.split("/")
    for pair in """ist/sind war/waren wäre/wären sei/seien hat/haben hatte/hatten hätte/hätten
    wird/werden wurde/wurden würde/würden kann/können konnte/konnten könnte/könnten muss/müssen
    musste/mussten müsste/müssten soll/sollen sollte/sollten darf/dürfen durfte/durften
    dürfte/dürften will/wollen wollte/wollten mag/mögen möchte/möchten weiß/wissen""".split()
)
"""The third person of the auxiliary and modal verbs, in the singular and the plural."""
SINGULAR_OF = {plural: singular for singular, plural in PLURAL_OF.items()}

SEIN = frozenset("ist sind war waren wäre wären sei seien sein gewesen bin bist seid".split())
_WERDEN = frozenset("wird werden wurde wurden würde würden worden geworden".split())
_BLEIBEN = frozenset("bleibt bleiben blieb blieben geblieben".split())
_SINGULARS_IN_N = ("kann", "begann", "gewann", "sann", "rann", "schien", "bin")


def verb_number(verb: Word) -> str:
    """Return the number of a finite verb.

    verb: The verb.
    RETURNS: "Sing" or "Plur".

    >>> [verb_number(Word(0, 0, text, text, "VERB", {})) for text in ("kann", "können", "sind")]
    ['Sing', 'Plur', 'Plur']
    """
    ends_in_n = verb.norm.endswith("n") and not verb.norm.endswith(_SINGULARS_IN_N)
    return PLURAL if ends_in_n or verb.norm == "sind" else "Sing"


def is_imperative(verb: Word) -> bool:
    """Tell whether a verb that opens its clause is an order such as "nimm" or "öffne".

    verb: The verb.
    RETURNS: The answer. It is False for a form that could be a third person.

    >>> [is_imperative(Word(0, 0, text, text, "VERB", {})) for text in ("nimm", "nimmt", "kann")]
    [True, False, False]
    """
    is_third_person = verb.norm in PLURAL_OF or verb.features.get("Tense") == "Past"
    return not (is_third_person or verb.norm.endswith(("t", "te", "n", "sind", "muß")))


def is_copular(clause: Clause) -> bool:
    """Tell whether a clause's main verb is "sein", "werden" or "bleiben".

    clause: The clause.
    RETURNS: Whether it has such a verb, and otherwise only auxiliary and modal verbs.

    >>> is_copular(Clause([Word(0, 0, text, text, "AUX", {}) for text in ("kann", "sein")]))
    True
    """
    verbs = {verb.norm for verb in clause.verbs}
    others = verbs - SEIN - _WERDEN - _BLEIBEN
    return others != verbs and all(verb in PLURAL_OF or verb in SINGULAR_OF for verb in others)


def takes_no_object(clause: Clause) -> bool:
    """Tell whether a clause is copular or passive, so that nothing in it is an accusative object.

    clause: The clause.
    RETURNS: The answer. It is True for a perfect tense with "sein" too.

    >>> from spacy_pronoun import load
    >>> from spacy_pronoun.lang.de.sentences import read_sentences
    >>> [sentence] = read_sentences(load("en-de")("Sie wird gelöscht, er wird sie löschen."))
    >>> [takes_no_object(clause) for clause in sentence.clauses]
    [True, False]
    """
    verbs = {verb.norm for verb in clause.verbs}
    if is_copular(clause):
        return True
    if any(verb.before.norm == "zu" for verb in clause.verbs) or "haben" in verbs:
        return False
    has_participle = any(verb.features.get("VerbForm") == "Part" for verb in clause.verbs)
    return has_participle and not verbs.isdisjoint(SEIN | _WERDEN)
