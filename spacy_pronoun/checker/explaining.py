"""From a Doc's verdicts to findings, with their places, antecedents and repairs."""

from collections.abc import Callable
from dataclasses import replace

from spacy.tokens import Doc

from ..bitext import Bitext
from ..lang import Agreement, Grammar, Pronoun
from ..lang.en.pronouns import NOUN_NUMBERS
from ..util.words import normalize
from .chains import Chain, Edits, Refusal
from .deciding import share_certainty
from .finding import GENDER_NAMES, Finding, Mention
from .origin import CERTAIN
from .verdicts import Verdict, checked_grammar, verdicts


def findings(doc: Doc) -> list[Finding]:
    """Return the wrong pronouns of a Doc, with their repairs.

    doc: A Doc that a `pronoun_checker` has seen.
    RETURNS: The findings in text order. Those of one chain share the edits that repair them all.

    >>> import spacy_pronoun
    >>> nlp = spacy_pronoun.load("en-fr")
    >>> source = "I found the key. It is broken."
    >>> target = "J'ai trouvé la clé. Il est cassé."
    >>> (finding,) = findings(nlp(spacy_pronoun.make_doc(nlp, source, target)))
    >>> finding.kind, finding.suggestion, [edit.new for _, edit in finding.edits]
    ('gender', 'Elle', ['Elle', 'cassée'])
    """
    return share_certainty(_explain(doc, lambda verdict: verdict.wrong))


def suspects(doc: Doc) -> list[Finding]:
    """Return the findings, and also the pronouns that would be findings in a worse translation."""
    return _explain(doc, lambda verdict: verdict.is_suspect if verdict.evidence else verdict.wrong)


def _explain(doc: Doc, is_wanted: Callable[[Verdict], bool]) -> list[Finding]:
    judged = {verdict.token: verdict for verdict in verdicts(doc)}
    if not any(map(is_wanted, judged.values())):
        return []
    grammar = checked_grammar(doc)
    pronouns = {
        pronoun: _completed(doc, grammar, pronoun, judged[pronoun.token])
        for pronoun in grammar.pronouns(doc)
        if pronoun.token in judged
    }
    return [
        _finding(doc, pronoun, verdict, Chain(doc, grammar, pronouns, pronoun))
        for pronoun, verdict in pronouns.items()
        if is_wanted(verdict)
    ]


def _completed(doc: Doc, grammar: Grammar, pronoun: Pronoun, verdict: Verdict) -> Verdict:
    """Fill in what a verdict of version 1, or of a slot network, does not say."""
    if not verdict.is_suspect or verdict.expected or verdict.antecedent is None:
        return verdict
    written = min(pronoun.allowed)
    gender = next(gender for gender in grammar.genders if gender != written.gender)
    noun = verdict.antecedent
    starts = (phrase.start for phrase in grammar.noun_phrases(doc, {}) if phrase.head == noun)
    phrase = next(starts, noun), noun + 1
    return replace(verdict, expected=Agreement(gender, written.number), phrase=phrase)


def _finding(doc: Doc, pronoun: Pronoun, verdict: Verdict, chain: Chain) -> Finding:
    assert verdict.phrase is not None
    bitext = Bitext.of(doc)
    edits: Edits = ()
    also: list[tuple[str, str]] = []
    refusal = None
    try:
        plain_edits = chain.repair()
        edits = chain.in_segments(plain_edits)
        others = (e for e in plain_edits if e.end <= pronoun.start or e.start >= pronoun.end)
        also = [(edit.old, edit.new) for edit in others]
    except Refusal as error:
        refusal = str(error)
    written = pronoun.as_written(doc)
    phrase = doc[verdict.phrase[0] : verdict.phrase[1]]
    suggestion = chain.grammar.spell(doc, pronoun, chain.expected)
    keeps_number = any(own.number == chain.expected.number for own in pronoun.allowed)
    return Finding(
        kind="gender" if keeps_number else "number",
        pronoun=_target_mention(bitext, written, pronoun.start),
        # The gender of some pronouns shows only in their participles, which `also` then lists.
        suggestion=written if normalize(suggestion) == normalize(written) else suggestion,
        confidence=verdict.confidence,
        certain=verdict.confidence >= CERTAIN,
        evidence=verdict.evidence,
        antecedent=_target_mention(bitext, phrase.text, phrase.start_char),
        gender=GENDER_NAMES[chain.expected.gender],
        source_pronoun=_source_mention(bitext, verdict.source),
        source_antecedent=_source_mention(bitext, _source_noun(bitext, chain.noun)),
        edits=edits,
        unrepairable=refusal,
        also=tuple(also),
    )


def _target_mention(bitext: Bitext | None, text: str, start: int) -> Mention:
    end = start + len(text)
    return Mention(text, *(bitext.target_place(start, end) if bitext else (0, start, end)))


def _source_mention(bitext: Bitext | None, word: int | None) -> Mention | None:
    if bitext is None or word is None:
        return None
    return Mention(bitext.source_words[word], *bitext.source_place(word))


def _source_noun(bitext: Bitext | None, token: int) -> int | None:
    """Return the last English noun that a token is linked to, or else the last word."""
    if bitext is None:
        return None
    tags = bitext.require_source_tags()
    linked = bitext.linked_sources(token)
    return max(linked, key=lambda word: (tags[word] in NOUN_NUMBERS, word), default=None)
