"""Put a French subject pronoun, and all that agrees with it, into the other gender."""

from .repairing import Repair, agreeing_words, refers_to_nothing, repair
from .sentence import sentence_bounds

__all__ = [
    "Repair",
    "agreeing_words",
    "refers_to_nothing",
    "repair",
    "sentence_bounds",
]
