"""How likely errors are in a text, and so how far the evidence against a pronoun can be trusted.

People get a few pronouns in a hundred wrong. A system that translates sentence by sentence gets
most of those wrong that reach back to an earlier sentence and need a gender other than the
default. No one threshold serves both, so the pronouns of a text are first asked which of these
made it.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ..util.errors import InputError
from .evidence import Evidence


class Translator(NamedTuple):
    """One way in which a text may have come about, and the chance of each kind of error in it."""

    description: str
    default_far: float
    """That the default gender is written for a noun of another gender in another sentence."""
    default_near: float
    """The same for a noun in the pronoun's own sentence."""
    other: float
    """That a gender other than the default is wrongly written."""
    literal: float
    """That it keeps to the English wording where a person would have changed it."""
    threshold: float
    """The confidence from which a finding is worth a reader's time. It is lower where errors are
    rare, since there no evidence can make a finding nearly certain."""

    def error_rates(self, evidence: Evidence) -> tuple[float, float]:
        """Return the chance of this error, for a near and for a far antecedent."""
        if evidence.is_default:
            return self.default_near, self.default_far
        return self.other, self.other

    def wrong(self, evidence: Evidence) -> float:
        """Return the probability that the suggestion is right and this pronoun was written."""
        near, far = self.error_rates(evidence)
        return near * evidence.wrong_near + far * evidence.wrong_far

    def likelihood(self, evidence: Evidence) -> float:
        """Return the probability that this pronoun was written, rightly or wrongly."""
        near, far = self.error_rates(evidence)
        if evidence.is_default:
            right = evidence.right * (1 - self.other)
        else:
            right_near = max(0.0, evidence.right - evidence.right_far)
            right = right_near * (1 - self.default_near) + evidence.right_far * (
                1 - self.default_far
            )
        return right + self.wrong(evidence) + (near + far) / 2 * evidence.unknown

    def confidence(self, evidence: Evidence) -> float:
        """Return the probability that the pronoun is wrong and its suggestion right."""
        literal = evidence._replace(right=evidence.right - self.literal * evidence.reworded)
        return self.wrong(evidence) / (self.likelihood(literal) + _SURPRISE)


HUMAN = Translator("human translation", 0.04, 0.04, 0.018, literal=0.0, threshold=0.36)
HASTY = Translator("translation with some errors", 0.2, 0.1, 0.08, literal=0.4, threshold=0.5)
CARELESS = Translator("translation with many errors", 0.25, 0.2, 0.2, literal=0.7, threshold=0.6)
MACHINE = Translator("machine translation", 0.8, 0.15, 0.08, literal=0.85, threshold=0.7)

ORIGINS = {
    "auto": {HUMAN: 0.96, HASTY: 0.005, CARELESS: 0.005, MACHINE: 0.03},
    "human": {HUMAN: 1.0},
    "machine": {HASTY: 0.2, CARELESS: 0.1, MACHINE: 0.7},
    "snippet": {HUMAN: 0.15, CARELESS: 0.5, MACHINE: 0.35},
    "draft": {HUMAN: 0.3, HASTY: 0.2, CARELESS: 0.1, MACHINE: 0.4},
}
"""How likely each translator is before any pronoun has been read. The last two take the place of
"auto" for a very short text, and for the units that a file marks as drafts."""
SNIPPET = 500
"""Up to this many characters, a text is too short to tell its origin, and was most likely picked
for checking because it is in doubt. A longer one counts as human until its pronouns say otherwise.
"""
CERTAIN = 0.85
"""The confidence from which a finding is repaired without a person's word."""
_CLEAR = 0.6
"""One translator is named only if it is this likely."""
_CLEAR_ANTECEDENT = 0.75
"""Dialogue is full of pronouns whose antecedent is a guess, and those would make it look wrong."""
_MISREAD = 0.06
"""So many right pronouns look wrong to the checker. They must not make a text look careless."""
_SURPRISE = 0.008
"""The chance of a reason that the checker cannot see. So no finding in human text is certain."""


class Origin:
    """A belief about who translated one text, which each of its pronouns sharpens.

    setting: "auto", "human" or "machine".
    length: The text's number of characters.

    >>> origin = Origin("auto", length=5000)
    >>> origin.observe([Evidence(right=0.05, wrong_far=0.95, is_default=True)] * 3)
    >>> origin.description
    'machine translation'
    """

    def __init__(self, setting: str, length: int) -> None:
        if setting not in ORIGINS:
            raise InputError(f"origin must be auto, human or machine, not {setting!r}")
        self._is_snippet = length <= SNIPPET
        if setting == "auto" and self._is_snippet:
            setting = "snippet"
        self._scores = {who: math.log(prior) for who, prior in ORIGINS[setting].items()}

    def observe(self, pronouns: Iterable[Evidence]) -> None:
        """Learn from some pronouns of the text.

        In a long text the checker's own mistakes would add up to a wrong answer. So there, only
        pronouns with a clear antecedent are heard, and each with some doubt.
        """
        for evidence in pronouns:
            clarity = max(evidence.right - evidence.reworded, evidence.wrong)
            if self._is_snippet or clarity >= _CLEAR_ANTECEDENT:
                doubt = _SURPRISE if self._is_snippet else _MISREAD
                for translator in self._scores:
                    self._scores[translator] += math.log(translator.likelihood(evidence) + doubt)

    @property
    def likeliest(self) -> Translator:
        return max(self._scores, key=self._scores.__getitem__)

    @property
    def description(self) -> str:
        """What is assumed of the text, in words."""
        if self._shares()[self.likeliest] > _CLEAR:
            return self.likeliest.description
        return "human or machine translation"

    @property
    def threshold(self) -> float:
        """The confidence from which a finding is reported, unless the user names one."""
        return sum(share * who.threshold for who, share in self._shares().items())

    def confidence(self, evidence: Evidence) -> float:
        """Return the probability that a pronoun is wrong and its suggestion right."""
        chances = (share * who.confidence(evidence) for who, share in self._shares().items())
        return round(sum(chances), 4)

    def _shares(self) -> dict[Translator, float]:
        highest = max(self._scores.values())
        weights = {who: math.exp(score - highest) for who, score in self._scores.items()}
        total = sum(weights.values())
        return {who: weight / total for who, weight in weights.items()}
