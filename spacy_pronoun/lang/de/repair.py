"""Rewrites a chain of pronouns, with the possessives, relatives and verbs that depend on them.

A half-made repair is worse than none, so every doubt is a refusal.
"""

from collections.abc import Collection, Iterator, Mapping

from spacy.tokens import Doc

from ...formats.records import Edit
from ..grammar import Agreement, Pronoun, Repair
from ..spelling import spell_like
from . import lexicon
from .changes import Change, RefusedError, replace_word
from .declension import DETERMINERS, PLURAL, adjective_ending, agreements
from .forms import (
    PERSONAL,
    RELATIVE,
    RELATIVE_FORMS,
    column_of,
)
from .nouns import allowed_for
from .phrases import is_nominal, read_phrases
from .possessives import possessive_edits
from .pronouns import Mention, find_mentions
from .sentences import CLITIC, COORDINATORS, Clause, Word, read_sentences
from .source import Source
from .verbs import PLURAL_OF, SINGULAR_OF, is_copular, verb_number

_PLURAL_WORDS = frozenset(
    "alle beide beiden zusammen gemeinsam einander miteinander gegenseitig jeweils".split()
)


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
    except RefusedError as refusal:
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
        Change(mention, frozenset(map(column_of, pronoun.allowed)), column_of(wanted[pronoun]))
        for mention in chain
        if wanted[pronoun := mention.pronoun] not in pronoun.allowed
    ]
    others = [m for m in mentions if m.pronoun not in wanted and not m.pronoun.impersonal]
    changed = [mention.sentence for mention in chain]
    undecided = [m for m in others if m.sentence in changed and m.pronoun not in keep]
    for change in changes:
        _refuse_partial_chain(change, undecided)
        _refuse_agreeing_words(change)
        _refuse_afterthought(change)
        yield _pronoun_edit(change)
        yield from _verb_edits(change)
        yield from _relative_edits(change)
    if changes:
        yield from possessive_edits(changes, others, sentences, source)


def _refuse_partial_chain(change: Change, undecided: list[Mention]) -> None:
    mention = change.mention
    for other in undecided:
        if not other.pronoun.allowed.isdisjoint(mention.pronoun.allowed):
            raise RefusedError(f"{other.word.text!r} may stand for the same thing")


def _pronoun_edit(change: Change) -> Edit:
    mention = change.mention
    word, case = mention.word, mention.case
    if mention.pronoun.impersonal:
        raise RefusedError(f"{word.text!r} seems to stand for no noun")
    if not case.is_sure and PERSONAL["Nom"][change.new] != PERSONAL["Acc"][change.new]:
        raise RefusedError(f"{word.text!r} may be the subject or the object")
    form = PERSONAL[case.name][change.new]
    if form == "es":
        if mention.pronoun.role == "stressed":
            raise RefusedError("'es' cannot follow a preposition")
        if case.name == "Acc" and word is mention.clause.body[0] and word.after.is_finite:
            raise RefusedError("'es' cannot open a clause as its object")
        is_compared = word.before.norm in ("als", "wie") and not mention.clause.is_verb_final
        if _is_conjunct(mention) or is_compared or word.before.norm in ("nur", "auch", "sogar"):
            raise RefusedError("'es' cannot be stressed")
    if word.norm == CLITIC:
        space = " " if word.before.end == word.start else ""
        return Edit(word.start, word.end, word.text, space + form)
    return replace_word(word, form)


def _is_conjunct(mention: Mention) -> bool:
    """Whether a pronoun is joined to another phrase, as in "er und ich"."""
    word, body = mention.word, mention.clause.body
    return any(
        other.norm in ("und", "oder") and other in body for other in (word.before, word.after)
    )


def _verb_edits(change: Change) -> Iterator[Edit]:
    """Change the number of a subject's verb, if it is an auxiliary or a modal verb."""
    mention = change.mention
    clause, verb = mention.clause, mention.clause.verb
    to_plural = change.new == PLURAL
    if not to_plural and PLURAL not in change.old:
        return
    if not to_plural and not _PLURAL_WORDS.isdisjoint(clause.norms):
        raise RefusedError("another word of the clause needs a plural")
    if any(verb.norm.startswith(("nenn", "nannt", "genannt", "heiß")) for verb in clause.verbs):
        raise RefusedError("the name that it is given may have to change its number")
    if not to_plural and mention.word.before.norm in ("von", "unter", "zwischen"):
        raise RefusedError(f"{mention.word.before.text!r} may need a plural")
    if mention.case.is_sure and mention.case.name != "Nom":
        return
    if verb is not None and (verb_number(verb) == PLURAL) == to_plural:
        return
    if not mention.case.is_sure:
        raise RefusedError(f"{mention.word.text!r} may be the subject or the object")
    forms = PLURAL_OF if to_plural else SINGULAR_OF
    if verb is None or verb.norm not in forms or _is_conjunct(mention):
        raise RefusedError("the verb would have to change its number")
    has_predicate_noun = is_copular(clause) and any(
        not phrase.is_prepositional for phrase in read_phrases(clause, {})
    )
    if has_predicate_noun or "als" in clause.norms or _may_share_subject(clause):
        raise RefusedError("more words than the verb may have to change their number")
    yield replace_word(verb, forms[verb.norm])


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


def _refuse_agreeing_words(change: Change) -> None:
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
            raise RefusedError(f"{phrase.head.text!r} may have to change too")
    for word in clause.words:
        in_phrase = any(p.first.start <= word.start <= p.last.start for p in phrases)
        if in_phrase or word is mention.word or not (is_described or word.before.norm == "als"):
            continue
        is_declined = word.pos in ("ADJ", "DET") and adjective_ending(word.norm)
        stands_alone = (
            word.norm in DETERMINERS or word.norm.endswith("jenige") or word.norm == "eins"
        )
        if (is_declined or stands_alone) and word.pos != "ADP" and not word.is_verb:
            raise RefusedError(f"{word.text!r} may have to change too")


def _refuse_afterthought(change: Change) -> None:
    """Refuse if a noun after the clause spells the pronoun out: "Er ist gut, der Wein"."""
    clause = change.mention.clause
    following = clause.following
    if following is None or following.verbs or clause.words[-1].after.text != ",":
        return
    for phrase in read_phrases(following, {})[:1]:
        is_determined = phrase.first is following.words[0] and phrase.first.norm in DETERMINERS
        fits = not allowed_for(phrase).isdisjoint(change.mention.pronoun.allowed)
        if is_determined and fits and not phrase.is_prepositional:
            raise RefusedError(f"the pronoun may stand for {phrase.head.text!r}")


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


def _relative_edits(change: Change) -> Iterator[Edit]:
    relative = find_relative(change.mention)
    if relative is None:
        return
    cases = {cell.case for cell in RELATIVE_FORMS[relative.norm] if cell.column in change.old}
    forms = {RELATIVE[case][change.new] for case in cases}
    if len(forms) > 1 or PLURAL in (change.new, *change.old) or is_nominal(relative.after):
        raise RefusedError(f"the clause that starts with {relative.text!r} may have to change too")
    yield replace_word(relative, forms.pop())
