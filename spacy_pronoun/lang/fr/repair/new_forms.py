"""The forms that a pronoun's dependents take with another agreement."""

import re

from ...grammar import Agreement
from .. import function_words as fr
from ..conjugation import to_plural, to_singular
from ..forms import AGREEMENTS
from ..inflection import Pair, load_inflections
from ..sentences import Sentence
from .predicates import PredicateReader

_COMPOSED = re.compile(r"[(·./-]e?s?\b(?<=[es])|[%{$]")
"""What follows a word that is written for both genders or numbers, as in `cassé(e)`."""
_FOUR_FORMS = [
    dict(zip(AGREEMENTS, row.split(), strict=True))
    for row in (
        "lui-même elle-même eux-mêmes elles-mêmes",
        "lui elle eux elles",
        "quel quelle quels quelles",
        "tel telle tels telles",
    )
]
_OWNED = {
    "Sing": frozenset("son sa ses sien sienne siens siennes lui".split()),
    "Plur": frozenset("leur leurs".split()),
}
"""Words that show the number of an owner or a receiver."""


class Refusal(Exception):
    """Why a repair cannot be made whole, in words for a translator."""


def new_dependents(found: PredicateReader, new: Agreement) -> dict[int, str]:
    """Return the new text of each word that changes with a pronoun, or raise a Refusal."""
    s = found.s
    changes = _new_verbs(found, new) if (new.number == "Plur") != found.plural else {}
    for k in sorted(found.agreeing | found.doubtful | found.masculine):
        word = s[k]
        if not word.text[:1].isalpha() or "_" in word.text or _COMPOSED.match(s.text, word.end):
            raise Refusal(f"{word.raw!r} holds or touches a placeholder that may have to agree")
        wanted = Agreement("Masc", "Sing") if k in found.masculine else new
        form = _inflect(s, k, found.plural, wanted)
        if form is None and k in found.agreeing:
            raise Refusal(f"the other forms of {word.raw!r} are not known")
        if form != word.text and k not in found.agreeing and k not in found.masculine:
            raise Refusal(f"{word.raw!r} may or may not agree with the pronoun")
        if form is not None and form != word.text:
            if word.raw.isupper() and not s[found.pronoun].raw.isupper():
                raise Refusal(f"{word.raw!r} may be a value that must stay as it is")
            changes[k] = form
    return changes


def both_genders(s: Sentence, k: int, plural: bool) -> Pair | None:
    """Return the masculine and feminine of the word at k, or None if they are in doubt."""
    word = s[k].text
    if word in ("tout", "toute") or (word == "toutes" and s[k + 1].text == "seules"):
        return "tout", _adverb_tout(s[k + 1].text, plural)
    if word in fr.FIXED_PAIRS:
        return fr.FIXED_PAIRS[word]
    table = load_inflections()
    if word.endswith(("s", "x")) and not table.knows(word, False) and table.knows(word, True):
        plural = True
    regular = word.endswith(("e", "es")) or fr.ADJECTIVE_LIKE.fullmatch(word)
    known = table.knows(word.rpartition("-")[2], plural) or table.knows(word, plural)
    return table.genders(word, plural) if (known or regular) and "enceinte" not in word else None


def _inflect(s: Sentence, k: int, was_plural: bool, new: Agreement) -> str | None:
    word = s[k].text
    is_feminine = new.gender == "Fem"
    plural = new.number == "Plur"
    if plural == was_plural:
        pair = both_genders(s, k, plural)
        return pair and pair[is_feminine]
    if word in ("tout", "toute"):
        return _adverb_tout(s[k + 1].text, plural) if is_feminine else "tout"
    for forms in _FOUR_FORMS:
        if word in forms.values():
            return forms[new]
    if word in fr.FIXED_PAIRS or word == "les":
        raise Refusal(f"{s[k].raw!r} does not fit another number")
    pair = load_inflections().in_number(word, was_plural, plural)
    return pair and pair[is_feminine]


def _adverb_tout(following: str, plural: bool) -> str:
    """Return the adverb `tout` before a feminine: it agrees only before a consonant."""
    if fr.starts_with_vowel(following):
        return "tout"
    return "toutes" if plural else "toute"


def _new_verbs(found: PredicateReader, new: Agreement) -> dict[int, str]:
    """Put the verbs into the new number, if nothing else in the sentence shows the old one."""
    s = found.s
    old_number = "Plur" if found.plural else "Sing"
    for k, word in enumerate(s.words):
        if word.text in _OWNED[old_number] and k not in found.agreeing and k != found.pronoun:
            raise Refusal(f"{word.raw!r} may have to change its number too")
        if k in found.fixed_number:
            raise Refusal(f"{word.raw!r} does not fit another number")
        if k not in found.verbs and found.verbs and _lacks_subject(s, k, old_number):
            raise Refusal(f"the pronoun may or may not be the subject of {word.raw!r}")
    changes = {}
    for k in sorted(found.verbs):
        verb = s[k].text
        if new.number == "Plur":
            form = to_plural(verb)
        else:
            form = to_singular(verb, any(w.text.endswith(("que", "qu'")) for w in s.words[:k]))
        if form is None:
            raise Refusal(f"the other number of {s[k].raw!r} is not known")
        changes[k] = form
    return changes


def _lacks_subject(s: Sentence, k: int, number: str) -> bool:
    """Whether a verb of that number follows a comma or a conjunction, and so shares a subject."""
    word = s[k]
    before = k - 1
    while s[before].text in fr.CLITICS or (s[before].pos == "ADV" and s[before].text != "puis"):
        before -= 1
    if s[before].text not in fr.LINKS and s[before].text not in (")", ":"):
        return False
    if s[k + 1].inverted or s[k + 1].enclitic:
        return False
    if number == "Plur":
        return word.text.endswith(("ent", "ont")) and (word.verbal or before < k - 1)
    # The tagger takes many such verbs for nouns, but a noun is not followed by an article.
    has_object = s[k + 1].text in ("le", "la", "les", "l'", "un", "une") and word.nominal
    return word.text.endswith(("e", "t", "d", "a")) and (word.finite or has_object)
