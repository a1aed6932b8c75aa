"""Rewrites a chain of pronouns, with the possessives, relatives and verbs that depend on them.

A half-made repair is worse than none, so every doubt is a refusal.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from spacy.tokens import Doc

from ...formats.records import Edit
from ..grammar import Agreement, Pronoun, Repair
from ..spelling import spell_like
from . import lexicon
from .declension import DETERMINERS, PLURAL, adjective_ending, agreements
from .forms import (
    PERSONAL,
    POSSESSIVE_STEMS,
    POSSESSIVES,
    RELATIVE,
    RELATIVE_FORMS,
    column_of,
    is_polite,
)
from .nouns import allowed_for
from .phrases import is_nominal, read_phrases
from .pronouns import Mention, find_mentions, is_possessive
from .sentences import CLITIC, COORDINATORS, Clause, Sentence, Word, read_sentences
from .source import YOU, Source
from .verbs import PLURAL_OF, SINGULAR_OF, is_copular, verb_number

_POSSESSIVE_OF = {
    "it": "its", "they": "their", "them": "their", "he": "his", "him": "his", "she": "her",
    "her": "her",
}  # fmt: skip
"""The possessive of each English pronoun."""
_FUSED_POSSESSIVES = ("erseits", "etwegen", "esgleichen", "ige", "igen", "s")
"""What follows the stem in words such as "seinerseits"."""
_PLURAL_WORDS = frozenset("alle beide einander miteinander gegenseitig jeweils".split())


class _RefusedError(Exception):
    """The repair cannot be made safely. The message says why."""


@dataclass(slots=True, frozen=True)
class _Change:
    mention: Mention
    old: frozenset[str]
    """The columns that the pronoun can be in now."""
    new: str


def spell(doc: Doc, pronoun: Pronoun, agreement: Agreement) -> str:
    """Return a pronoun as it reads with another agreement.

    doc, pronoun: A tagged Doc, and a pronoun that was found in it.
    agreement: The gender and number that it should show.
    RETURNS: The form in the same case, or in the likelier case if that is not sure.

    >>> from spacy_pronoun import load
    >>> from spacy_pronoun.lang import get_grammar
    >>> doc = load("en-de")("Es ist alt, aber ich mag es.")
    >>> masculine = Agreement("Masc", "Sing")
    >>> [spell(doc, pronoun, masculine) for pronoun in get_grammar("de").pronouns(doc)]
    ['Er', 'ihn']
    """
    sentences = read_sentences(doc, pronoun.token, pronoun.token)
    for mention in find_mentions(sentences, Source(doc)):
        if mention.pronoun.start == pronoun.start:
            form = PERSONAL[mention.case.name][column_of(agreement)]
            return spell_like(form, mention.word.text)
    raise ValueError(f"this Doc has no pronoun at character {pronoun.start}")


def rewrite(doc: Doc, changes: Mapping[Pronoun, Agreement], keep: Collection[Pronoun]) -> Repair:
    """Give pronouns another agreement, together with every word that depends on them.

    doc: A tagged Doc.
    changes: The pronouns of one chain, each with its new agreement.
    keep: Pronouns that are known to stand for something else.
    RETURNS: All the edits, or none and the reason.

    >>> from spacy_pronoun import load
    >>> from spacy_pronoun.lang import get_grammar
    >>> doc = load("en-de")("Es hat seinen Zweck erfüllt.")
    >>> [pronoun] = get_grammar("de").pronouns(doc)
    >>> [edit.new for edit in rewrite(doc, {pronoun: Agreement("Fem", "Sing")}, []).edits]
    ['Sie', 'ihren']
    """
    try:
        edits = set(_edits(doc, changes, keep)) if changes else set()
    except _RefusedError as refusal:
        return Repair(refusal=str(refusal))
    if len({edit.start for edit in edits}) < len(edits):
        return Repair(refusal="two of the pronouns need different forms of one word")
    changed = (edit for edit in edits if edit.old != edit.new)
    return Repair(tuple(sorted(changed, key=lambda edit: edit.start)))


def _edits(
    doc: Doc, wanted: Mapping[Pronoun, Agreement], keep: Collection[Pronoun]
) -> Iterator[Edit]:
    tokens = [pronoun.token for pronoun in wanted]
    sentences = read_sentences(doc, min(tokens), max(tokens))
    source = Source(doc)
    mentions = list(find_mentions(sentences, source))
    chain = [mention for mention in mentions if mention.pronoun in wanted]
    if len(chain) < len(wanted):
        raise ValueError("a pronoun to change was not found in this Doc")
    changes = [
        _Change(mention, frozenset(map(column_of, pronoun.allowed)), column_of(wanted[pronoun]))
        for mention in chain
        if wanted[pronoun := mention.pronoun] not in pronoun.allowed
    ]
    others = [m for m in mentions if m.pronoun not in wanted and not m.pronoun.impersonal]
    for change in changes:
        _refuse_partial_chain(change, [other for other in others if other.pronoun not in keep])
        _refuse_agreeing_words(change)
        yield _pronoun_edit(change)
        yield from _verb_edits(change)
        yield from _relative_edits(change)
    if changes:
        yield from _possessive_edits(changes, others, sentences, source)


def _replace(word: Word, form: str) -> Edit:
    return Edit(word.start, word.end, word.text, spell_like(form, word.text))


def _refuse_partial_chain(change: _Change, undecided: list[Mention]) -> None:
    mention = change.mention
    for other in undecided:
        fits = not other.pronoun.allowed.isdisjoint(mention.pronoun.allowed)
        if fits and other.sentence is mention.sentence:
            raise _RefusedError(f"{other.word.text!r} may stand for the same thing")


def _pronoun_edit(change: _Change) -> Edit:
    mention = change.mention
    word, case = mention.word, mention.case
    if mention.pronoun.impersonal:
        raise _RefusedError(f"{word.text!r} seems to stand for no noun")
    if not case.is_sure and PERSONAL["Nom"][change.new] != PERSONAL["Acc"][change.new]:
        raise _RefusedError(f"{word.text!r} may be the subject or the object")
    form = PERSONAL[case.name][change.new]
    if form == "es":
        if mention.pronoun.role == "stressed":
            raise _RefusedError("'es' cannot follow a preposition")
        if case.name == "Acc" and word is mention.clause.body[0] and word.after.is_finite:
            raise _RefusedError("'es' cannot open a clause as its object")
        is_compared = word.before.norm in ("als", "wie") and not mention.clause.is_verb_final
        if _is_conjunct(mention) or is_compared or word.before.norm in ("nur", "auch", "sogar"):
            raise _RefusedError("'es' cannot be stressed")
    if word.norm == CLITIC:
        space = " " if word.before.end == word.start else ""
        return Edit(word.start, word.end, word.text, space + form)
    return _replace(word, form)


def _is_conjunct(mention: Mention) -> bool:
    """Whether a pronoun is joined to another phrase, as in "er und ich"."""
    word, body = mention.word, mention.clause.body
    return any(
        other.norm in ("und", "oder") and other in body for other in (word.before, word.after)
    )


def _verb_edits(change: _Change) -> Iterator[Edit]:
    """Change the number of a subject's verb, if it is an auxiliary or a modal verb."""
    mention = change.mention
    clause, verb = mention.clause, mention.clause.verb
    to_plural = change.new == PLURAL
    if not to_plural and PLURAL not in change.old:
        return
    if not to_plural and not _PLURAL_WORDS.isdisjoint(clause.norms):
        raise _RefusedError("another word of the clause needs a plural")
    if mention.case.is_sure and mention.case.name != "Nom":
        return
    if verb is not None and (verb_number(verb) == PLURAL) == to_plural:
        return
    if not mention.case.is_sure:
        raise _RefusedError(f"{mention.word.text!r} may be the subject or the object")
    forms = PLURAL_OF if to_plural else SINGULAR_OF
    if verb is None or verb.norm not in forms or _is_conjunct(mention):
        raise _RefusedError("the verb would have to change its number")
    has_predicate_noun = is_copular(clause) and any(
        not phrase.is_prepositional for phrase in read_phrases(clause, {})
    )
    if has_predicate_noun or "als" in clause.norms or _may_share_subject(clause):
        raise _RefusedError("more words than the verb may have to change their number")
    yield _replace(verb, forms[verb.norm])


def _may_share_subject(clause: Clause) -> bool:
    """Whether another verb of the sentence may have the same subject."""
    if sum(verb.is_finite for verb in clause.verbs) > 1:
        return True
    following = clause.following
    while following is not None:
        starts_with_verb = bool(following.body) and following.body[0].is_verb
        goes_on = following.words[0].norm in COORDINATORS or clause.is_verb_final
        if following.verbs and (starts_with_verb or goes_on):
            return True
        following = following.following
    return False


def _refuse_agreeing_words(change: _Change) -> None:
    """Refuse if a noun or an adjective shows the pronoun's gender: "sie ist die beste"."""
    mention = change.mention
    clause = mention.clause
    is_described = mention.case.name == "Nom" and is_copular(clause)
    phrases = read_phrases(clause, {})
    for phrase in phrases:
        is_predicate = is_described and not phrase.is_prepositional and phrase.can_be("Nom")
        is_person = lexicon.PERSON in phrase.description
        describes = is_predicate or phrase.first.before.norm == "als"
        if is_person and describes and allowed_for(phrase).isdisjoint(agreements(change.new)):
            raise _RefusedError(f"{phrase.head.text!r} may have to change too")
    for word in clause.words:
        in_phrase = any(p.first.start <= word.start <= p.last.start for p in phrases)
        if in_phrase or word is mention.word or not (is_described or word.before.norm == "als"):
            continue
        is_declined = word.pos in ("ADJ", "DET") and adjective_ending(word.norm)
        stands_alone = (
            word.norm in DETERMINERS or word.norm.endswith("jenige") or word.norm == "eins"
        )
        if (is_declined or stands_alone) and word.pos != "ADP" and not word.is_verb:
            raise _RefusedError(f"{word.text!r} may have to change too")


def find_relative(mention: Mention) -> Word | None:
    """Find a relative pronoun that hangs on a pronoun, as in "er, der alles weiß".

    mention: The pronoun.
    RETURNS: The relative, or None.

    >>> from spacy_pronoun import load
    >>> doc = load("en-de")("Er, der alles weiß, schweigt.")
    >>> find_relative(next(find_mentions(read_sentences(doc), Source(doc)))).text
    'der'
    """
    word = mention.word.after
    if word.norm in ("selbst", "allein"):
        word = word.after
    clause = mention.clause.following
    if word.text != "," or clause is None or not clause.is_verb_final or clause.is_zu_infinitive:
        return None
    relative = word.after.after if word.after.pos == "ADP" else word.after
    columns = {cell.column for cell in RELATIVE_FORMS.get(relative.norm, ())}
    return None if agreements(*columns).isdisjoint(mention.pronoun.allowed) else relative


def _relative_edits(change: _Change) -> Iterator[Edit]:
    relative = find_relative(change.mention)
    if relative is None:
        return
    cases = {cell.case for cell in RELATIVE_FORMS[relative.norm] if cell.column in change.old}
    forms = {RELATIVE[case][change.new] for case in cases}
    if len(forms) > 1 or PLURAL in (change.new, *change.old) or is_nominal(relative.after):
        raise _RefusedError(f"the clause that starts with {relative.text!r} may have to change too")
    yield _replace(relative, forms.pop())


def _possessive_edits(
    changes: list[_Change], others: list[Mention], sentences: list[Sentence], source: Source
) -> Iterator[Edit]:
    """Carry "sein" and "ihr" along. One whose owner is in doubt stops the repair."""
    pronouns = {mention.word for mention in [*others, *(change.mention for change in changes)]}
    first = sentences.index(changes[0].mention.sentence)
    for sentence in sentences[first:]:
        for clause in sentence.clauses:
            for word in clause.words:
                stem = None if word in pronouns else _possessive_stem(word)
                owners = [
                    change for change in changes if stem and _may_own(change, word, stem, source)
                ]
                if stem and owners:
                    owner = _find_owner(word, stem, clause, sentence, owners, others)
                    yield _replace(word, POSSESSIVE_STEMS[owner.new] + word.norm[len(stem) :])


def _possessive_stem(word: Word) -> str | None:
    """Return "sein" or "ihr" if a word is a form of one of these possessives."""
    for stem in "sein", "ihr":
        if not word.norm.startswith(stem) or is_polite(word):
            continue
        if word.norm == stem:
            return stem if is_possessive(word) else None
        if word.norm in POSSESSIVES or word.norm[len(stem) :] in _FUSED_POSSESSIVES:
            return stem
    return None


def _may_own(change: _Change, possessive: Word, stem: str, source: Source) -> bool:
    """Whether a possessive fits the old pronoun but not the new one, and the source allows it."""
    old_stems = {POSSESSIVE_STEMS[column] for column in change.old}
    if stem not in old_stems or stem == POSSESSIVE_STEMS[change.new]:
        return False
    english = source.linked(possessive) & {*_POSSESSIVE_OF.values(), *YOU}
    expected = {_POSSESSIVE_OF.get(word) for word in source.linked(change.mention.word)} - {None}
    return not (english and expected and english.isdisjoint(expected))


def _find_owner(
    possessive: Word,
    stem: str,
    clause: Clause,
    sentence: Sentence,
    candidates: list[_Change],
    others: list[Mention],
) -> _Change:
    """Return the pronoun that a possessive hangs on, or refuse if something else may own it."""
    doubt = _RefusedError(f"it is not clear whose {possessive.text!r} is")
    owners = [
        change
        for change in candidates
        if change.mention.sentence is sentence
        if change.mention.word.start < possessive.start or change.mention.clause is clause
    ]
    if not owners or (possessive.text[0].isupper() and stem == "ihr"):
        raise doubt
    is_subject = any(
        owner.mention.clause is clause and owner.mention.case == ("Nom", True) for owner in owners
    )
    # A subject owns the possessives of its clause, unless a rival stands in that clause too.
    clauses = [clause] if is_subject else sentence.clauses[: sentence.clauses.index(clause) + 1]
    fitting = agreements(*(column for column, own in POSSESSIVE_STEMS.items() if own == stem))
    rivals = [other.pronoun.allowed for other in others if other.clause in clauses]
    for each in clauses:
        rivals += [
            allowed_for(phrase)
            for phrase in read_phrases(each, {})
            if phrase.head.start < possessive.start
        ]
        if stem == "sein" and not each.norms.isdisjoint(
            ("man", "wer", "jeder", "jemand", "niemand")
        ):
            raise doubt
    if any(not rival.isdisjoint(fitting) for rival in rivals):
        raise doubt
    if possessive.norm == "ihr" and not is_subject:
        raise doubt  # It may be a dative, as in "ich gab ihr Geld".
    return owners[-1]
