"""From a Doc's verdicts to findings, with their places, antecedents and repairs."""

from dataclasses import replace
from itertools import groupby

from spacy.tokens import Doc, Span

from ..bitext import Bitext
from ..formats.records import Edit
from ..lang.fr.repair import repair, sentence_bounds
from .finding import Finding, Mention
from .verdicts import Verdict, verdicts


def findings(doc: Doc) -> list[Finding]:
    """Return the wrong pronouns of a Doc that `pronoun_checker` has seen, with their repairs.

    The findings of one sentence share one list of edits, which repairs them all.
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
        edits = tuple(map(places.edit, mended.edits))
        for verdict in chain:
            suggestion = repair(doc, verdict.token).suggestion
            found.append(_finding(verdict, places, suggestion, edits, mended.refusal))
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
        segment = origin = 0
        if self.bitext:
            token = self.doc.char_span(start, start + 1, alignment_mode="expand")
            assert token is not None
            segment = self.bitext.segment_of(token.start)
            origin = self.doc[int(self.bitext.target_starts[segment])].idx
        return Mention(text, segment, start - origin, end - origin)

    def edit(self, edit: Edit) -> tuple[int, Edit]:
        place = self.target(edit.start, edit.end, edit.old)
        return place.segment, replace(edit, start=place.start, end=place.end)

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
    edits: tuple[tuple[int, Edit], ...],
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
        edits=edits,
        unrepairable=refusal,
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
