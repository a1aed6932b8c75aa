"""Other words of a sentence that may stand for the same thing as a pronoun.

If one of them were left as it is, the sentence would be half repaired.
"""

from collections.abc import Collection, Iterator

from ...grammar import Agreement, Pronoun
from .. import function_words as fr
from ..forms import FORMS, stands_for
from ..impersonal import is_neutral
from ..pronouns import is_dative, sentence_pronouns
from ..sentences import Sentence
from ..wordlists import pattern
from .complements import read_dependents
from .predicates import PredicateReader

_STAND_INS = {
    Agreement("Masc", "Sing"): pattern(
        r"ce_dernier_ le_(?:[mts]ien|[nv]ôtre)_ en_(?:\S+_){1,2}un_(?:autre|nouveau|[.,!?])"
    ),
    Agreement("Fem", "Sing"): pattern(
        r"cette_dernière_ la_(?:[mts]ienne|[nv]ôtre)_ en_(?:\S+_){1,2}une_(?:autre|nouvelle|[.,!?])"
    ),
    Agreement("Masc", "Plur"): pattern(r"ces_derniers_ les_[mts]iens_ quelques-uns_"),
    Agreement("Fem", "Plur"): pattern(r"ces_dernières_ les_[mts]iennes_ quelques-unes_"),
}
"""Phrases that take up a noun as a pronoun does, and that no verdict covers."""


def find_rivals(
    s: Sentence,
    dependents: PredicateReader,
    old: frozenset[Agreement],
    new: Agreement,
    judged: Collection[Pronoun],
) -> Iterator[int]:
    """Yield the words that may stand for the same thing as a pronoun, and do not fit its change.

    dependents: What is changed with that pronoun anyway.
    old: What the pronoun could stand for, and no longer can.
    judged: The pronouns that are being changed, or are known to stand for something else.
    """
    pronouns = dict(sentence_pronouns(s))
    for k, word in enumerate(s.words):
        if k in dependents.agreeing or (k in dependents.clause and word.text in FORMS["object"]):
            continue
        pronoun = pronouns.get(k)
        if pronoun is None:
            is_rival = _is_hidden_rival(s, k, old)
        elif pronoun in judged or pronoun.impersonal or pronoun.role == "relative":
            is_rival = False
        elif new in pronoun.allowed:
            is_rival = bool(pronoun.allowed & old) and _has_gendered_adjective(s, k, pronoun)
        else:
            is_rival = bool(pronoun.allowed & old)
        if is_rival:
            yield k


def _has_gendered_adjective(s: Sentence, k: int, pronoun: Pronoun) -> bool:
    """Whether `l'` or `les` may show a gender through another word: `je les trouve beaux`."""
    return pronoun.role == "object" and bool(read_dependents(s, k, pronoun).agreeing)


def _is_hidden_rival(s: Sentence, k: int, old: frozenset[Agreement]) -> bool:
    """Whether a word that the checker does not judge could stand for the same thing."""
    word = s[k]
    if word.text in FORMS["stressed"]:
        is_stressed = not is_dative(s, k) and s[k + 1].text not in fr.CLITICS
        return is_stressed and bool(stands_for("stressed", word.text) & old)
    if word.text in ("le", "la") and word.pos == "PRON" and not is_neutral(s, k, k + 1):
        return bool(stands_for("object", word.text) & old)
    return any(_STAND_INS[agreement].match(s.phrase(k, k + 5)) for agreement in old)
