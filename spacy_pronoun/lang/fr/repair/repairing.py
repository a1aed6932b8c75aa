"""The repair of a sentence: all of it, or nothing and a reason."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from spacy.tokens import Doc

from ....bitext import Bitext
from ....formats.records import Edit
from ....util.errors import InputError
from .. import function_words as fr
from ..inflection import load_inflections
from .agreement import Agreement
from .rivals import rivals
from .sentence import UNSEEN, Sentence
from .spelling import adverb_tout, make_edits, spell_like
from .subjects import is_impersonal, is_subject

_PRONOUN = re.compile(r"\b(ils?|elles?)\b", re.IGNORECASE)
_COMPOSED = re.compile(r"[(·./]e\b|[%{$]")


@dataclass(slots=True, frozen=True)
class Repair:
    suggestion: str
    """The pronoun in the other gender, in the same case and without a hyphen."""
    edits: tuple[Edit, ...] = ()
    """In text order, with offsets into `doc.text`."""
    refusal: str | None = None
    """Why there are no edits."""


class _Refusal(Exception):
    pass


def agreeing_words(doc: Doc, i: int) -> list[int]:
    """Return the tokens that agree in gender with the pronoun in token i, or may, or ought to."""
    s, k = _find(doc, i)
    if not is_subject(s, k):
        return []
    agreement = Agreement(s, k)
    words = (j for j in agreement.agreeing | agreement.doubtful if s[j].pos != UNSEEN)
    pairs = ((j, _genders(s, j, agreement.plural)) for j in words)
    return sorted({s[j].token for j, pair in pairs if pair is None or pair[0] != pair[1]})


def refers_to_nothing(doc: Doc, i: int) -> bool:
    """Whether token i holds an impersonal il, as in il faut or il est tard."""
    s, k = _find(doc, i)
    return is_subject(s, k) and is_impersonal(s, k)


def repair(doc: Doc, i: int | Sequence[int], keep: Collection[int] = ()) -> Repair:
    """Change the gender of il, elle, ils or elles, in a Doc that has POS and morphology.

    i: The token of the wrong pronoun, or those of all the wrong pronouns in one sentence. The
        suggestion is for the first.
    keep: Tokens of pronouns that are right. A rival pronoun that is in neither `i` nor `keep`
        makes the repair a refusal, since the sentence might be left half repaired.
    """
    wrong = list(i) if isinstance(i, Sequence) else [int(i)]
    places = [_find(doc, token) for token in wrong]
    written = _written_pronoun(doc, wrong[0])
    stressed = written.lower().startswith("e") and not is_subject(*places[0])
    pair = (fr.STRESSED if stressed else fr.SUBJECTS)[written.lower()]
    suggestion = spell_like(pair[written.lower() == pair[0]], written)
    edits: dict[int, Edit] = {}
    try:
        for s, k in places:
            for edit in make_edits(s, _changes(s, k, {*wrong, *keep}, keep)):
                if edits.setdefault(edit.start, edit) != edit:
                    raise _Refusal(f"two pronouns need different forms of {edit.old!r}")
                _check_within_segment(s, edit)
    except _Refusal as refusal:
        return Repair(suggestion, refusal=str(refusal))
    return Repair(suggestion, tuple(edits[start] for start in sorted(edits)))


def _written_pronoun(doc: Doc, i: int) -> str:
    if not (match := _PRONOUN.search(doc[i].text)):
        raise InputError(f"token {i} is {doc[i].text!r}, not il, elle, ils or elles")
    return match[0]


def _find(doc: Doc, i: int) -> tuple[Sentence, int]:
    """Return the pronoun's sentence and its index there, or -1 if it is part of another word."""
    _written_pronoun(doc, i)
    if not doc[i].pos:
        raise InputError("repair needs POS and morphology; add a target_tagger to the pipeline")
    s = Sentence(doc, i)
    found = (k for k, word in enumerate(s.words) if word.token == i and word.text in fr.SUBJECTS)
    return s, next(found, -1)


def _changes(s: Sentence, k: int, judged: Collection[int], keep: Collection[int]) -> dict[int, str]:
    """Return the new text of each word that changes with the pronoun at k."""
    if not is_subject(s, k):
        raise _Refusal("the pronoun is not a subject")
    if is_impersonal(s, k):
        raise _Refusal("the pronoun is impersonal")
    agreement = Agreement(s, k)
    for j in rivals(s, k, agreement):
        if s[j].token not in judged:
            raise _Refusal(f"{s[j].raw!r} may stand for the same thing")
    if s.cut_short and max(agreement.agreeing, default=0) > len(s) - 10:
        raise _Refusal("the sentence is too long to follow")
    feminine, plural = s[k].text.startswith("i"), agreement.plural
    changes = {k: fr.SUBJECTS[s[k].text][feminine]}
    for j in sorted(agreement.agreeing | agreement.doubtful | agreement.masculine):
        word = s[j]
        if word.token in keep and word.text in fr.STRESSED:
            continue
        if word.pos == UNSEEN or _COMPOSED.match(s.between(word.end, word.end + 3)):
            raise _Refusal(f"{word.raw!r} holds or touches a placeholder that may have to agree")
        if (pair := _genders(s, j, plural)) is None:
            raise _Refusal(f"the other gender of {word.raw!r} is not known")
        new = pair[feminine and j not in agreement.masculine]
        if new != word.text and j in agreement.doubtful:
            raise _Refusal(f"{word.raw!r} may or may not agree with the pronoun")
        if new != word.text:
            changes[j] = new
    return changes


def _genders(s: Sentence, k: int, plural: bool) -> tuple[str, str] | None:
    word = s[k].text
    if word in ("tout", "toute") or (word == "toutes" and s[k + 1].text == "seules"):
        return "tout", adverb_tout(s[k + 1].text, plural)
    if word in fr.FIXED_PAIRS:
        return fr.FIXED_PAIRS[word]
    table = load_inflections()
    plural |= word.endswith(("s", "x")) and not table.knows(word, False) and table.knows(word, True)
    regular = word.endswith(("e", "es")) or fr.ADJECTIVE_LIKE.fullmatch(word)
    known = table.knows(word.rpartition("-")[2], plural) or table.knows(word, plural)
    return table.genders(word, plural) if (known or regular) and "enceinte" not in word else None


def _check_within_segment(s: Sentence, edit: Edit) -> None:
    """An elision cannot join the end of one subtitle or line to the start of the next."""
    if edit.old[-1].isspace() and (bitext := Bitext.of(s.tokens.doc)):
        j = next(j for j, word in enumerate(s.words) if word.start == edit.start)
        if bitext.segment_of(s[j].token) != bitext.segment_of(s[j + 1].token):
            raise _Refusal("an elision would join two segments")
