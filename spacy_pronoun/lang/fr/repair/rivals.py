"""Other words of a sentence that may stand for the same thing as a pronoun."""

from collections.abc import Iterator

from .. import function_words as fr
from .agreement import Agreement
from .sentence import Sentence
from .subjects import is_impersonal, is_subject

_DEMONSTRATIVES = ("celui-ci", "celle-ci", "ceux-ci", "celles-ci")


def rivals(s: Sentence, k: int, agreement: Agreement) -> Iterator[int]:
    """Yield the pronouns that have the gender and number of the subject at k."""
    subject = s[k].text
    feminine, plural = subject.startswith("e"), subject.endswith("s")
    stressed = subject if feminine else "eux" if plural else "lui"
    for j, word in enumerate(s.words):
        if j == k or j in agreement.agreeing:
            continue
        if is_subject(s, j):
            rival = word.text == subject and not is_impersonal(s, j)
        elif word.text == stressed:
            rival = stressed != "lui" or _is_stressed(s, j)
        elif word.text in _DEMONSTRATIVES:
            rival = word.text == _DEMONSTRATIVES[feminine + 2 * plural]
        else:
            rival = j not in agreement.clause and _is_like_object(s, j, feminine, plural)
        if rival:
            yield j


def _is_stressed(s: Sentence, k: int) -> bool:
    """Tell `avec lui` from the dative `lui`, which is the same in both genders."""
    return s[k + 1].pos not in ("VERB", "AUX") and s[k + 1].text not in fr.CLITICS


def _is_like_object(s: Sentence, k: int, feminine: bool, plural: bool) -> bool:
    """Whether an object pronoun shows that gender, itself or through its participle."""
    word, verb = s[k], s[k + 1]
    if word.pos != "PRON" or fr.NEUTRAL_OBJECT.fullmatch(verb.text):
        return False
    if word.text != ("les" if plural else "l'"):
        return not plural and word.text == ("la" if feminine else "le")
    participles = [s[j] for j in range(k + 2, k + 6) if s[j].participle]
    verb = s[k + 1 + (verb.text in ("en", "y", "lui", "leur"))]
    if verb.pos != "AUX" or not participles or fr.NEUTRAL_OBJECT.fullmatch(participles[0].text):
        return False
    return participles[0].text.endswith(("e", "es")) == feminine
