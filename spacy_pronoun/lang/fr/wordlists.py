"""Helpers for writing lists of words compactly."""

import re


def words(text: str) -> frozenset[str]:
    """Return the words of a text. An underscore stands for a space within one."""
    return frozenset(word.replace("_", " ") for word in text.split())


def alternatives(text: str) -> str:
    """Join patterns that are separated by white space. An underscore stands for a space."""
    return "(?:" + "|".join(text.split()).replace("_", " ") + ")"


def pattern(text: str) -> re.Pattern[str]:
    """Compile the `alternatives` of a text."""
    return re.compile(alternatives(text))
