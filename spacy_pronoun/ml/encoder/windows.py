"""Cutting a document of any length into the windows that an encoder reads."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

_MOST_AFTER = 32
"""How many pieces after a slot are read, if its sentence does not end sooner."""


class Window(NamedTuple):
    """A run of a document's pieces, the end excluded."""

    start: int
    end: int
    marks: list[int]
    """The places of its slots, counted from `start`."""


def cut_windows(
    marks: Sequence[int], sentences: np.ndarray, context: int, size: int
) -> list[Window]:
    """Give each slot a window with the text before it and the rest of its sentence.

    marks: Each slot's piece, in order.
    sentences: The first piece of each sentence, then the number of pieces.
    context: The most pieces before a slot. There are fewer if the window can start a sentence.
    size: The most pieces in a window. Slots that are near each other share one.
    RETURNS: The windows, in order.

    >>> cut_windows([12, 15, 95], np.array([0, 10, 20, 90, 100]), context=8, size=50)
    [Window(start=4, end=20, marks=[8, 11]), Window(start=90, end=100, marks=[5])]
    """
    windows: list[Window] = []
    for mark in marks:
        start = max(0, mark - context)
        sentence_start = int(sentences[sentences.searchsorted(start)])
        if sentence_start <= mark - context // 2:
            start = sentence_start
        sentence_end = int(sentences[sentences.searchsorted(mark, side="right")])
        end = min(sentence_end, mark + _MOST_AFTER)
        earlier_marks: list[int] = []
        if windows and start <= windows[-1].end and end - windows[-1].start <= size:
            start, _, earlier_marks = windows.pop()
        windows.append(Window(start, min(end, start + size), [*earlier_marks, mark - start]))
    return windows
