"""Cutting a document of any length into the windows that an encoder reads."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

_AFTER = 32


class Window(NamedTuple):
    start: int
    end: int
    marks: list[int]
    """The places of its slots, counted from `start`."""


def cut_windows(
    marks: Sequence[int], sentences: np.ndarray, context: int, size: int
) -> list[Window]:
    """Give each slot up to `context` pieces before it and the rest of its sentence. Slots that
    are near each other share a window of at most `size` pieces.

    marks: Each slot's piece, in order.
    sentences: The first piece of each sentence, then the number of pieces.
    """
    windows: list[Window] = []
    for mark in marks:
        start = max(0, mark - context)
        whole = int(sentences[sentences.searchsorted(start)])
        if whole <= mark - context // 2:
            start = whole
        end = min(int(sentences[sentences.searchsorted(mark, side="right")]), mark + _AFTER)
        if windows and start <= windows[-1].end and end - windows[-1].start <= size:
            start, _, earlier = windows.pop()
        else:
            earlier = []
        windows.append(Window(start, min(end, start + size), [*earlier, mark - start]))
    return windows
