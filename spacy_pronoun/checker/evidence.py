"""What the text says about one pronoun, before anything is known of who translated it."""

from typing import NamedTuple


class Evidence(NamedTuple):
    """How the probability of a pronoun's antecedents divides, given the form that is written.

    The network that gives the probabilities has not seen that form.
    """

    right: float
    """The pronoun is as it should be."""
    wrong_near: float = 0.0
    """It should be the suggested one, for a noun in its own sentence."""
    wrong_far: float = 0.0
    """It should be the suggested one, for a noun in another sentence."""
    unknown: float = 0.0
    """It should be some other pronoun, for a reason that the text does not show."""
    right_far: float = 0.0
    """The part of `right` that only a translator who saw the earlier sentence could know."""
    reworded: float = 0.0
    """The part of `right` that supposes a free translation: a turn of phrase with no antecedent,
    or a pronoun for another noun that names the same thing."""
    is_default: bool = False
    """Whether the written form has the gender that machine translation falls back on."""

    @property
    def wrong(self) -> float:
        return self.wrong_near + self.wrong_far

    @property
    def suspicion(self) -> float:
        """The probability that speaks against the pronoun, if the translation is literal."""
        total = self.right - self.reworded + self.wrong + self.unknown
        return self.wrong / total if self.wrong else 0.0

    def with_odds_times(self, factor: float) -> "Evidence":
        """Return the evidence after a new clue has multiplied the odds for the suggestion."""
        rest = self.right + self.unknown
        scale = (rest + self.wrong) / (rest + factor * self.wrong)
        return self._replace(
            right=scale * self.right,
            wrong_near=scale * factor * self.wrong_near,
            wrong_far=scale * factor * self.wrong_far,
            unknown=scale * self.unknown,
            right_far=scale * self.right_far,
            reworded=scale * self.reworded,
        )
