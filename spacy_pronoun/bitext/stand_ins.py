"""Real words to show a tagger or an aligner in place of placeholders, which it has never met."""

from collections.abc import Iterable

from ..formats.records import NAME_PLACEHOLDER, NUMBER_PLACEHOLDER, PLACEHOLDER

STAND_INS = {NUMBER_PLACEHOLDER: "12", NAME_PLACEHOLDER: "Microsoft", PLACEHOLDER: "Eurostat"}
"""Most languages spell these alike, so placeholders of one type align with each other."""


def with_stand_ins(words: Iterable[str]) -> list[str]:
    """Return the words with a number for each number placeholder, and a name for each other one."""
    return [STAND_INS.get(word, word) for word in words]
