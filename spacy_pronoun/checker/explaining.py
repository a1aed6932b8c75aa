"""From a Doc's verdicts to findings, with their places, antecedents and repairs."""

from collections.abc import Sequence
from itertools import groupby

from spacy.tokens import Doc, Span

from ..bitext import Bitext
from ..formats.records import Edit
from ..lang.fr.repair.single import repair, sentence_bounds
from .finding import Finding, Mention
from .verdicts import Verdict, verdicts


def findings(doc: Doc) -> list[Finding]:
    """Return the wrong pronouns of a Doc that `pronoun_checker` has seen, with their repairs.

    The findings of one sentence share one list of edits, which repairs them all.

    doc: A Doc that the pipeline has processed.
    RETURNS: The findings, in the order of the text.

    >>> from spacy_pronoun import load, make_doc
    >>> nlp = load("en-fr")
    >>> doc = make_doc(nlp, "I found the key. It is broken.", "J'ai trouvé la clé. Il est cassé.")
    >>> [(finding.found, finding.suggestion) for finding in findings(nlp(doc))]
    [('Il', 'Elle')]
    """
    judged = {verdict.token: verdict for verdict in verdicts(doc)}
    places = _Places(doc)
    found = []
    wrong = [verdict for verdict in judged.values() if verdict.wrong]
    for sentence, group in groupby(wrong, lambda verdict: sentence_bounds(doc, verdict.token)):
        chain = list(group)
        others = [judged[i] for i in sentence if i in judged and not judged[i].wrong]
        change = [v.token for v in chain + others if v.wrong or _follows(v, chain)]
        keep = [v.token for v in others if v.token not in change and _stands(v, chain)]
        mended = repair(doc, sorted(change), keep=keep)
        edits, refusal = mended.edits, mended.refusal
        if places.bitext and any(map(places.bitext.other_branches, edits)):
            edits, refusal = (), "a word that agrees has several variants"
        for verdict in chain:
            suggestion = repair(doc, verdict.token).suggestion
            found.append(_finding(verdict, places, suggestion, edits, refusal))
    return found


def _follows(verdict: Verdict, chain: list[Verdict]) -> bool:
    """Whether a pronoun that is not surely wrong by itself continues one that is."""
    return verdict.skipped == "unsure" and any(
        (verdict.pronoun, verdict.antecedent) == (other.pronoun, other.antecedent)
        for other in chain
    )


def _stands(verdict: Verdict, chain: list[Verdict]) -> bool:
    """Whether a pronoun clearly has nothing to do with the wrong ones."""
    return verdict.skipped in (None, "person") and all(
        verdict.antecedent != other.antecedent for other in chain
    )


class _Places:
    """Turns a Doc's offsets into offsets in its segments."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self.bitext = Bitext.of(doc)

    def target(self, start: int, end: int, text: str) -> Mention:
        place = self.bitext.target_place(start, end) if self.bitext else (0, start, end)
        return Mention(text, *place)

    def edits(self, edit: Edit) -> list[tuple[int, Edit]]:
        return self.bitext.raw_edits(edit) if self.bitext else [(0, edit)]

    def source(self, word: int | None) -> Mention | None:
        if self.bitext is None or word is None:
            return None
        segment, start, end = self.bitext.source_place(word)
        return Mention(self.bitext.source_words[word], segment, start, end)

    def linked_word(self, token: int) -> int | None:
        if self.bitext is None:
            return None
        return max(self.bitext.linked_sources(token), default=None)


def _finding(
    verdict: Verdict,
    places: _Places,
    suggestion: str,
    edits: Sequence[Edit],
    refusal: str | None,
) -> Finding:
    assert verdict.antecedent is not None
    doc, token = places.doc, places.doc[verdict.token]
    end = token.idx + len(token)
    start = end - len(verdict.pronoun)
    phrase = _noun_phrase(doc, places.bitext, verdict.antecedent)
    return Finding(
        pronoun=places.target(start, end, token.text[start - end :]),
        suggestion=suggestion,
        confidence=verdict.confidence,
        antecedent=places.target(phrase.start_char, phrase.end_char, phrase.text),
        gender="feminine" if verdict.pronoun.startswith("il") else "masculine",
        source_pronoun=places.source(verdict.source),
        source_antecedent=places.source(places.linked_word(verdict.antecedent)),
        edits=tuple(raw for edit in edits for raw in places.edits(edit)),
        unrepairable=refusal,
        also=tuple((e.old, e.new) for e in edits if e.end <= start or e.start >= end),
    )


def _noun_phrase(doc: Doc, bitext: Bitext | None, noun: int) -> Span:
    """Return a noun with its determiner and what stands between them."""
    first = int(bitext.target_starts[bitext.segment_of(noun)]) if bitext else 0
    for i in range(noun - 1, first - 1, -1):
        if doc[i].pos_ == "DET":
            return doc[i : noun + 1]
        if doc[i].pos_ not in ("ADJ", "NUM") and not doc[i].is_space:
            break
    return doc[noun : noun + 1]
