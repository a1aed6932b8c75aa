"""Finds the segments that slip from one form of address into the other.

Unlike gender, this is a property of a whole file, and it needs no model. An `AddressTally` reads
the segments one by one. Unless the form is stated, it can name the slips only at the end, once it
is known which form the file keeps.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, cast

from ..formats.markup import PlainText, plain_text, read_markup
from ..formats.records import Segment
from ..lang import Grammar, get_grammar
from ..lang.address import Address, Form
from ..lang.en import address as signs
from ..lang.en.address import English
from ..lang.spelling import spell_like
from ..util.errors import InputError
from .finding import Finding, Mention

if TYPE_CHECKING:
    from spacy.tokens import Doc

RULES = "auto", "formal", "informal", "off"

LEAST_EVIDENCE = 10
"""Under "auto", at least this many segments must have the usual form."""
LARGEST_SLIP_SHARE = 0.1
"""Under "auto", at most this share of the segments with a form may have the other one."""
MOST_SLIPS = 1_000
"""Under "auto", more than this many are no slips. The limit keeps the memory flat."""

SPEAKER_SHARE = 0.1
"""A text is dialogue if this share of the segments that address someone say "I", "me" or "my"."""
LIVELY_SHARE = 0.5
"""It is also dialogue if this share have those or weaker signs of speech, such as "we" and "!"."""
NARRATOR_SHARE = 0.1
"""It is also dialogue if this share of all its segments say "I", "me" or "my"."""

CONFIDENCE = {"pronoun": 0.95, "possessive": 0.95, "imperative": 0.85}
DOUBTFUL_CONFIDENCE = 0.5
"""How often each class of word was a true slip. docs/results/address.md has the counts."""

NO_REPAIR = "the form of address is never repaired"

_OTHER: dict[Form, Form] = {"formal": "informal", "informal": "formal"}
_QUOTATION = re.compile(
    r"""
    «[^«»]{1,1000}+» | »[^«»]{1,1000}+« | „[^„“”"]{1,1000}+[“”"] | “[^“”]{1,1000}+”
    | "[^"]{1,1000}+" | ‚[^‚‘’]{1,1000}+[‘’]
    | (?<!\w)['‘](?:[^'‘’]|(?<=\w)['’](?=\w)){1,300}+['’](?!\w)
    """,
    re.VERBOSE,
)


class Suspect(NamedTuple):
    """A segment that is a slip if the text keeps the other form."""

    finding: Finding
    segment: Segment


@dataclass
class AddressTally:
    """The forms of address in one file, or in a stretch of it.

    rule: "formal" or "informal" for the form that the text must keep, "auto" for the one that it
        all but always uses, or "off".

    >>> tally = AddressTally("informal")
    >>> tally.add(0, Segment("Your name", "Votre nom", 1), get_grammar("fr"))
    >>> tally.form, [slip.finding.found for slip in tally.slips()]
    ('informal', ['Votre'])
    """

    rule: str = "auto"
    counts: Counter[str] = field(default_factory=Counter)
    """How many segments have each form and each sign of dialogue."""
    suspects: dict[Form, list[Suspect]] = field(
        default_factory=lambda: {"formal": [], "informal": []}
    )
    """By the form that they have. A form that is too common to be a slip is taken out."""

    def __post_init__(self) -> None:
        if self.rule not in RULES:
            raise InputError(f"the form of address is one of {', '.join(RULES)}, not {self.rule!r}")

    def add(self, place: int, segment: Segment, grammar: Grammar) -> None:
        """Read the next segment.

        place: What a finding calls this segment: its place in the text, from 0.
        segment: Its two sides, with their markup.
        grammar: That of the target language.
        """
        if self.rule == "off":
            return
        english = English(plain_text(segment.source))
        target = plain_text(segment.target)
        words = _outside_quotations(grammar.forms_of_address(english.text, target), target)
        if self.rule == "auto":
            self._count_speech(english, addresses_someone=bool(words))
            words = _spoken_by_the_text(words, english)
        for form in _OTHER:
            own = [word for word in words if word.form == form and not word.may_be_plural]
            self.counts[form] += bool(own)
            if own and form != self.rule and form in self.suspects:
                # A pronoun or a possessive shows the slip more surely than a verb.
                finding = _finding(max(own, key=_confidence), read_markup(segment.target), place)
                self.suspects[form].append(Suspect(finding, segment))
        self._forget_common_forms()

    def extend(self, later: "AddressTally") -> None:
        """Take in the tally of the next stretch of the same file."""
        self.counts += later.counts
        for form, suspects in self.suspects.items():
            suspects += later.suspects.get(form, [])
        self._forget_common_forms()

    @property
    def is_dialogue(self) -> bool:
        """Whether the text reads as people talking, who may each address the other differently."""
        counts = self.counts
        return (
            counts["speaker"] > SPEAKER_SHARE * counts["addressing"]
            or counts["lively"] > LIVELY_SHARE * counts["addressing"]
            or counts["narrator"] > NARRATOR_SHARE * counts["segments"]
        )

    @property
    def form(self) -> Form | None:
        """The form that the text must keep, or None if that is neither stated nor clear."""
        for form, other in _OTHER.items():
            usual, slips = self.counts[form], self.counts[other]
            is_habit = usual >= LEAST_EVIDENCE and slips <= LARGEST_SLIP_SHARE * (usual + slips)
            is_clear = is_habit and slips <= MOST_SLIPS and not self.is_dialogue
            if self.rule == form or (self.rule == "auto" and is_clear):
                return form
        return None

    def slips(self) -> list[Suspect]:
        """Return the segments that do not keep `form`, in text order."""
        return self.suspects[_OTHER[self.form]] if self.form else []

    def _count_speech(self, english: English, addresses_someone: bool) -> None:
        self.counts["segments"] += 1
        self.counts["narrator"] += english.has(signs.SPEAKER)
        if addresses_someone:
            self.counts["addressing"] += 1
            self.counts["speaker"] += english.has(signs.SPEAKER)
            self.counts["lively"] += english.has(signs.SPEAKER) or english.has(signs.LIVELY)

    def _forget_common_forms(self) -> None:
        if self.rule == "auto":
            for form in list(self.suspects):
                if self.counts[form] > MOST_SLIPS:
                    del self.suspects[form]


def address_findings(
    text: "Doc | Iterable[Segment | tuple[str, str]]", lang: str | None = None, rule: str = "auto"
) -> list[Finding]:
    """Find the segments of one file or document that do not keep its form of address.

    text: A Doc from `make_doc`, which need not have been processed. Or the segments, as `Segment`
        records or pairs of an English text and its translation. They may have markup.
    lang: The code of the target language. A Doc has its own.
    rule: "formal" or "informal" states the form. "auto" takes the one that the text all but
        always uses, and finds nothing in dialogue. "off" finds nothing.
    RETURNS: At most one finding of kind "address" for each segment, in text order. Its `pronoun`
        is the word in the wrong form, with its place in the raw segment.

    >>> pairs = [("Are you sure?", "Sind Sie sicher?"), ("Your name", "<b>Dein</b> Name")]
    >>> [slip] = address_findings(pairs, "de", "formal")
    >>> slip.pronoun, slip.suggestion
    (Mention(text='Dein', segment=1, start=3, end=7), 'Ihr')
    """
    segments: Iterable[Segment | tuple[str, str]]
    if hasattr(text, "lang_"):
        lang, segments = lang or text.lang_, _pairs_of(cast("Doc", text))
    elif lang is None:
        raise InputError("segments need `lang`, the code of their target language")
    else:
        segments = text
    grammar = get_grammar(lang)
    tally = AddressTally(rule)
    for place, segment in enumerate(segments):
        if not isinstance(segment, Segment):
            source, target = segment
            segment = Segment(source, target, number=place + 1)
        tally.add(place, segment, grammar)
    return [slip.finding for slip in tally.slips()]


def _pairs_of(doc: "Doc") -> list[tuple[str, str]]:
    from ..bitext import Bitext  # This imports spaCy, which plain segments do not need.

    bitext = Bitext.of(doc)
    if bitext is None:
        raise InputError("the form of address is read with the source; build the Doc with make_doc")
    return [(bitext.raw_source(i), bitext.raw_target(i)) for i in range(len(bitext))]


def _outside_quotations(words: list[Address], target: str) -> list[Address]:
    """Leave out what the text only quotes, such as someone's speech or a button's label."""
    if not words:
        return words
    unquoted = _QUOTATION.sub(lambda match: " " * len(match[0]), target)
    return [word for word in words if unquoted[word.start] != " "]


def _spoken_by_the_text(words: list[Address], english: English) -> list[Address]:
    """Keep the words that surely show how the text itself addresses its reader.

    An interface also holds what its users say, such as "Ask me later" or a ready-made message,
    and sample sentences.
    """
    if not words or english.has(signs.SPEAKER) or english.has(signs.SAMPLE):
        return []
    return [word for word in words if not word.doubtful]


def _confidence(word: Address) -> float:
    return DOUBTFUL_CONFIDENCE if word.doubtful else CONFIDENCE[word.word_class]


def _finding(word: Address, target: PlainText, place: int) -> Finding:
    found = target.text[word.start : word.end]
    suggestion = word.counterpart
    # A polite word may owe its capital to politeness alone, and then its counterpart has none.
    opens_sentence = target.text[: word.start].rstrip()[-1:] in ".!?"
    if word.form == "informal" or opens_sentence or found.isupper():
        suggestion = spell_like(suggestion, found)
    return Finding(
        pronoun=Mention(found, place, *target.raw_span(word.start, word.end)),
        suggestion=suggestion,
        confidence=_confidence(word),
        antecedent=None,
        gender=None,
        source_pronoun=None,
        source_antecedent=None,
        edits=(),
        unrepairable=NO_REPAIR,
        kind="address",
        certain=False,
    )
