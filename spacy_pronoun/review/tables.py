"""Tells the tables that hold a translation from a project's other tables."""

import warnings
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

from ..formats import Segment
from ..formats.inputs import Input
from ..formats.language_codes import standard_code
from ..formats.languages import split_words
from ..util.errors import InputError

_SAMPLE = 30
"""How many segments are looked at. Whatever is wrong further down is then an error."""
_UNKNOWN = "un"


def translated_into(item: Input, reading: dict[str, Any]) -> str | None:
    """Find out from its first rows whether a table or a JSONL file is a translation.

    item: A file whose header and name do not give its languages.
    reading: The keywords of `read_documents`.
    Returns the language of its target, if that is another than its source's and the source is in
    the expected language. Otherwise None.

    >>> from ..formats import group_inputs
    >>> translated_into(group_inputs(["assets/memory.en-fr.tsv"])[0], {})
    'fr'
    """
    options = item.options(**reading)
    segments: list[Segment] = []
    with warnings.catch_warnings(action="ignore"), suppress(InputError):
        for _, segment in islice(item.module.read(*item.paths, options), _SAMPLE):
            segments.append(segment)
    source = _identify(segment.source for segment in segments)
    target = _identify(segment.target for segment in segments)
    expected, _ = item.languages(**reading)
    return target if source == expected and target not in (source, _UNKNOWN) else None


def _identify(texts: Iterable[str]) -> str:
    import pycld2

    text = " ".join(word for text in texts for word in split_words(text))
    _, _, guesses = pycld2.detect(text, isPlainText=True, bestEffort=True)
    _, code, _, _ = guesses[0]
    return standard_code(code)
