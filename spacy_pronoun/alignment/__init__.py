"""Word alignment by two hidden Markov models that are trained to agree.

>>> aligner = Aligner.load("en-fr")
>>> aligner.align([(["a", "red", "door"], ["une", "porte", "rouge"])])[0].tolist()
[[0, 0], [1, 2], [2, 1]]
"""

from .aligner import Aligner
from .training import train

__all__ = ["Aligner", "train"]
