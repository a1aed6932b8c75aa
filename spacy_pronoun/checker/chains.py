"""Repairs a chain, the pronouns that stand for one thing, whole or not at all."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from spacy.tokens import Doc

from ..bitext import Bitext
from ..formats.markup import Branch, raw_edits
from ..formats.records import Edit
from ..lang import Agreement, Grammar, Pronoun
from ..util.words import normalize
from .verdicts import Verdict

MEMBER = 0.65
"""A pronoun belongs to a chain when the chain's noun is this likely to be its antecedent."""
STRANGER = 0.2
"""Below this it stands for something else. In between, the chain is left alone."""
SAME_MENTION = 60
"""The same noun within this many tokens is taken to name the same thing."""

Edits = tuple[tuple[int, Edit], ...]


class Refusal(Exception):
    """There is no safe repair, for the reason given."""


class Chain:
    """The pronouns that must change together with one that looks wrong.

    pronouns: Every pronoun of the Doc, with its verdict.
    """

    def __init__(
        self, doc: Doc, grammar: Grammar, pronouns: Mapping[Pronoun, Verdict], first: Pronoun
    ) -> None:
        self.doc = doc
        self.grammar = grammar
        verdict = pronouns[first]
        assert verdict.expected is not None and verdict.antecedent is not None
        self.expected: Agreement = verdict.expected
        self.noun: int = verdict.antecedent
        self.members = [first]
        self.strangers: list[Pronoun] = []
        self.doubtful: list[Verdict] = []
        for pronoun, other in pronouns.items():
            if pronoun == first or (other.skipped == "unaligned" and not pronoun.impersonal):
                continue
            share = self._share(other)
            if share < STRANGER or self.expected in pronoun.allowed:
                self.strangers.append(pronoun)
            elif share >= MEMBER and other.expected == self.expected:
                self.members.append(pronoun)
            else:
                self.doubtful.append(other)

    def repair(self) -> tuple[Edit, ...]:
        """Return the edits of `doc.text`, or raise a Refusal."""
        if self.doubtful:
            raise Refusal(f"{self.doubtful[0].pronoun!r} may stand for the same thing")
        changes = dict.fromkeys(self.members, self.expected)
        repair = self.grammar.rewrite(self.doc, changes, self.strangers)
        if repair.refusal or not repair.edits:
            raise Refusal(repair.refusal or "no safe repair")
        return repair.edits

    def in_segments(self, edits: tuple[Edit, ...]) -> Edits:
        """Take the edits to the raw segments, and to every branch of an ICU message."""
        if (bitext := Bitext.of(self.doc)) is None:
            return tuple((0, edit) for edit in edits)
        placed = []
        for edit in edits:
            own = bitext.raw_edits(edit)
            segment = own[0][0]
            placed += own
            for branch in bitext.other_branches(edit):
                placed += [(segment, raw) for raw in self._repair_branch(edit, branch)]
        return tuple(sorted(placed, key=lambda pair: (pair[0], pair[1].start)))

    def _share(self, verdict: Verdict) -> float:
        """Return the probability that a pronoun stands for the chain's noun."""
        candidates = verdict.candidates
        if verdict.evidence is None and verdict.antecedent is not None:
            candidates = ((verdict.antecedent, 1.0),)
        noun = normalize(self.doc[self.noun].text)
        return sum(
            probability
            for head, probability in candidates
            if abs(head - self.noun) <= SAME_MENTION and normalize(self.doc[head].text) == noun
        )

    def _repair_branch(self, edit: Edit, branch: Branch) -> list[Edit]:
        """Repair a branch of one word, by putting it in the place of the word that was read."""
        refusal = Refusal(f"the message's {branch.name!r} branch cannot be repaired with it")
        word = branch.plain.text.strip()
        span = self.doc.char_span(edit.start, edit.end)
        is_pronoun = any(member.start <= edit.start < member.end for member in self.members)
        if span is None or len(span) > 1 or is_pronoun or not word.isalpha():
            raise refusal
        words = [word if token.i == span.start else token.text for token in self.doc]
        spaces = [bool(token.whitespace_) for token in self.doc]
        twin = Doc(self.doc.vocab, words=words, spaces=spaces)
        tags: Any = self.doc.to_array(["POS", "MORPH"])
        twin.from_array(["POS", "MORPH"], tags)
        by_token = {pronoun.token: pronoun for pronoun in self.grammar.pronouns(twin)}
        changing = {member.token for member in self.members}
        changes = {own: self.expected for token, own in by_token.items() if token in changing}
        repair = self.grammar.rewrite(twin, changes, set(by_token.values()) - set(changes))
        if repair.refusal or len(changes) != len(changing):
            raise refusal
        start = branch.plain.text.index(word)
        return [
            raw
            for own in repair.edits
            if own.start == edit.start
            for raw in raw_edits(replace(own, start=start, end=start + len(own.old)), branch.plain)
        ]
