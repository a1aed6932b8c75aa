"""The kernel that judges whether an empty cell of a grid stands for a real word.

The other rows vote. A row's vote counts for more the more its word ends like this row's, and the
more its filled and empty cells are this row's. The weights were chosen on a Swedish word list.
"""

import numpy as np

from ..util.jit import kernel
from .grid_kernels import EMPTY
from .lcs import common_suffix, popcount

SAME_SYMBOL = 3.0
"""A vote is multiplied by this for each last symbol that the two rows' words share."""
MOST_SYMBOLS = 4
"""No more symbols count than this, beyond those that the whole column shares."""
OTHER_CELL = 0.8
"""A vote is multiplied by this for each other column that only one of the two rows fills."""
DOUBT = 30.0
"""So many votes are cast against every cell, so that a few rows cannot give much confidence."""


@kernel
def vote(table: np.ndarray, codes: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each cell's confidence, and the A, B and C of the equation that it solves.

    The equation comes from the most alike row that fills the cell's column. A cell that is filled,
    or has no such row, gets a confidence of 0.
    """
    height, width = table.shape
    confidences = np.zeros((height, width))
    equations = np.zeros((height, width, 3), np.int32)
    patterns = np.zeros(height, np.uint64)
    for row in range(height):
        for column in range(width):
            patterns[row] |= np.uint64(table[row, column] != EMPTY) << np.uint64(column)
    for_ending = SAME_SYMBOL ** np.arange(MOST_SYMBOLS + 1.0)
    for_differences = OTHER_CELL ** np.arange(width + 1.0)
    endings = np.empty(height, np.int64)

    for row in range(height):
        if popcount(patterns[row]) == width:
            continue
        anchor = _shortest(table[row], starts)
        whole_column = _compare_endings(table[:, anchor], row, codes, starts, endings)
        for column in range(width):
            if table[row, column] != EMPTY:
                continue
            other_columns = ~(np.uint64(1) << np.uint64(column))
            ayes = votes = strongest = 0.0
            for other in range(height):
                if endings[other] == EMPTY:
                    continue
                differences = popcount((patterns[row] ^ patterns[other]) & other_columns)
                shared = min(endings[other] - whole_column, MOST_SYMBOLS)
                weight = for_ending[shared] * for_differences[differences]
                votes += weight
                if table[other, column] != EMPTY:
                    ayes += weight
                    if weight > strongest:
                        strongest = weight
                        equations[row, column, 0] = table[other, anchor]
                        equations[row, column, 1] = table[other, column]
                        equations[row, column, 2] = table[row, anchor]
            confidences[row, column] = ayes / (votes + DOUBT)
    return confidences, equations


@kernel(_nrt=False)
def _shortest(words: np.ndarray, starts: np.ndarray) -> int:
    """Return the column of a row's shortest word, which shows the most of its stem's ending."""
    best, least = 0, starts[-1] + 1
    for column in range(len(words)):
        word = words[column]
        if word != EMPTY and starts[word + 1] - starts[word] < least:
            best, least = column, starts[word + 1] - starts[word]
    return best


@kernel(_nrt=False)
def _compare_endings(
    column: np.ndarray, row: int, codes: np.ndarray, starts: np.ndarray, endings: np.ndarray
) -> int:
    """Write how many last symbols each other word shares with a row's, and return the least."""
    own = codes[starts[column[row]] : starts[column[row] + 1]]
    least = len(own)
    for other in range(len(column)):
        endings[other] = EMPTY
        if other != row and column[other] != EMPTY:
            word = codes[starts[column[other]] : starts[column[other] + 1]]
            endings[other] = common_suffix(own, word, min(len(own), len(word)))
            least = min(least, endings[other])
    return least
