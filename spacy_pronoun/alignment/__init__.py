"""Word alignment by two hidden Markov models that are trained to agree."""

from .aligner import Aligner
from .training import train

__all__ = ["Aligner", "train"]
