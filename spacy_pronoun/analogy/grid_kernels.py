"""The kernel that builds grids from clusters.

A cluster gives a grid its first two columns. Other clusters add columns, and then rows. A word is
put in a cell only if it makes an analogy in every rectangle that it completes.
"""

from typing import NamedTuple

import numpy as np

from ..util.jit import inner, kernel
from .collisions import holds_between

EMPTY = -1
MAX_COLUMNS = 64
LEAST_COLUMN = 0.5
"""A column must be at least this share as full as the saturation that is asked of its grid."""
MOST_GRIDS = 3
"""A pair makes no further row once both its words are in this many grids. In a long list, chance
alone links each word to dozens of others, and each such link would start a grid."""


class Graph(NamedTuple):
    """Clusters, and the links between words that their pairs make. A pair is a link each way."""

    pairs: np.ndarray
    """The pairs, cluster by cluster, in the order in which the clusters may start a grid."""
    bounds: np.ndarray
    """Where each cluster starts in `pairs`."""
    starts: np.ndarray
    """Where each word's links start in the three arrays below."""
    neighbours: np.ndarray
    link_pairs: np.ndarray
    labels: np.ndarray
    """Twice the link's cluster, plus 1 if it runs from the pair's second word to its first."""


class Draft(NamedTuple):
    """The grid that is being built, and the row and column of each word that is in it."""

    cells: np.ndarray
    row_of: np.ndarray
    column_of: np.ndarray


@kernel
def build_grids(graph: Graph, terms: tuple, saturation: float) -> tuple[np.ndarray, np.ndarray]:
    """Return all grids' cells, row after row, and the height and width of each grid."""
    words = len(graph.starts) - 1
    cells = np.full((words // 2 + 1, MAX_COLUMNS), EMPTY, np.int32)
    draft = Draft(cells, np.full(words, EMPTY, np.int32), np.full(words, EMPTY, np.int32))
    shown = np.zeros(len(graph.pairs), np.bool_)  # The pairs that need no row of their own.
    placed = np.zeros(words, np.int64)  # How many grids each word is in.
    all_cells, shapes = [np.int32(0)][:0], [0][:0]
    for cluster in range(len(graph.bounds) - 1):
        height, width = _start(draft, graph, cluster, shown, placed), np.int64(2)
        if height > 1:
            width = _add_columns(draft, graph, terms, height, saturation)
            height = _add_rows(draft, graph, terms, height, width, saturation, cluster, shown)
            shapes.append(height)
            shapes.append(width)
            for row in range(height):
                for word in cells[row, :width]:
                    all_cells.append(word)
                    if word != EMPTY:
                        placed[word] += 1
                        _mark_shown(draft, graph, word, shown, placed)
        _erase(draft, 0, height, 0, width)
    return np.array(all_cells), np.array(shapes)


@kernel
def _start(draft: Draft, graph: Graph, cluster: int, shown: np.ndarray, placed: np.ndarray) -> int:
    """Make a row of each pair of a cluster that no grid shows yet. Return the number of rows."""
    height = np.int64(0)
    for second_try in range(2):
        for pair in range(graph.bounds[cluster], graph.bounds[cluster + 1]):
            a, b = graph.pairs[pair, 0], graph.pairs[pair, 1]
            wanted = height == 1 if second_try else not shown[pair]
            if wanted and draft.row_of[a] == EMPTY and draft.row_of[b] == EMPTY:
                _put(draft, a, height, 0)
                _put(draft, b, height, 1)
                height += 1
        # A lone pair borrows a second row, if one of its words would else be in no grid.
        if height != 1 or min(placed[draft.cells[0, 0]], placed[draft.cells[0, 1]]) > 0:
            break
    return int(height)


@kernel
def _add_columns(draft: Draft, graph: Graph, terms: tuple, height: int, saturation: float) -> int:
    """Make columns of the clusters that the first column's words are in, the fullest first."""
    found = [0][:0]
    for word in draft.cells[:height, 0]:
        for link in range(graph.starts[word], graph.starts[word + 1]):
            if draft.row_of[graph.neighbours[link]] == EMPTY:
                found.append(graph.labels[link] << 32 | graph.link_pairs[link])
    offers = np.array(found)
    offers = offers[np.argsort(offers, kind="mergesort")]
    firsts = [i for i in range(len(offers)) if not i or offers[i] >> 32 != offers[i - 1] >> 32]
    firsts.append(len(offers))
    bounds = np.array(firsts)

    width, filled = np.int64(2), 2 * height
    for run in np.argsort(bounds[:-1] - bounds[1:], kind="mergesort"):
        for_the_grid = saturation * height * (width + 1) - filled
        needed = max(2.0, LEAST_COLUMN * saturation * height, for_the_grid)
        if bounds[run + 1] - bounds[run] < needed or width == MAX_COLUMNS:
            break
        added = 0
        for offer in offers[bounds[run] : bounds[run + 1]]:
            pair, side = offer & 0xFFFFFFFF, (offer >> 32) & 1
            row = np.int64(draft.row_of[graph.pairs[pair, side]])
            added += _try(draft, terms, graph.pairs[pair, 1 - side], row, width, height, width)
        if added >= needed:
            width, filled = width + 1, filled + added
        else:
            _erase(draft, 0, height, width, width + 1)
    return int(width)


@kernel
def _add_rows(
    draft: Draft,
    graph: Graph,
    terms: tuple,
    height: int,
    width: int,
    saturation: float,
    first_cluster: int,
    shown: np.ndarray,
) -> int:
    """Add the rows that lack a word in one of the first two columns, if they are full enough."""
    labels = _labels_between_columns(draft, graph, height, width)
    for column in range(width):
        for label in labels[column]:
            cluster = label >> 1
            if label == EMPTY or label & 1 or cluster <= first_cluster:
                continue
            for pair in range(graph.bounds[cluster], graph.bounds[cluster + 1]):
                word = graph.pairs[pair, 0]
                if shown[pair] or draft.row_of[word] != EMPTY:
                    continue
                _put(draft, word, height, column)
                added = 1
                for link in range(graph.starts[word], graph.starts[word + 1]):
                    for other in range(width):
                        if labels[column, other] == graph.labels[link]:
                            neighbour = graph.neighbours[link]
                            added += _try(draft, terms, neighbour, height, other, height, width)
                if added >= max(2.0, saturation * width):
                    height += 1
                else:
                    _erase(draft, height, height + 1, 0, width)
    return height


@kernel
def _labels_between_columns(draft: Draft, graph: Graph, height: int, width: int) -> np.ndarray:
    """For each two columns, return the label of the earliest cluster that links them in a row."""
    labels = np.full((width, width), EMPTY)
    for row in range(height):
        for column in range(width):
            word = draft.cells[row, column]
            if word == EMPTY:
                continue
            for link in range(graph.starts[word], graph.starts[word + 1]):
                if draft.row_of[graph.neighbours[link]] == row:
                    other = draft.column_of[graph.neighbours[link]]
                    if not 0 <= labels[column, other] <= graph.labels[link]:
                        labels[column, other] = graph.labels[link]
    return labels


@kernel(_nrt=False)
def _try(
    draft: Draft, terms: tuple, word: int, row: int, column: int, height: int, width: int
) -> int:
    """Put a word in a cell if it fits there. Return 1 if it does, and 0 if not."""
    codes, starts, stock, masks, carries = terms
    cells = draft.cells
    if draft.row_of[word] != EMPTY or cells[row, column] != EMPTY:
        return 0
    for other_column in range(width):
        c = cells[row, other_column]
        if c == EMPTY:
            continue
        for other_row in range(height):
            a, b = cells[other_row, other_column], cells[other_row, column]
            if a == EMPTY or b == EMPTY:
                continue
            if not holds_between(a, b, c, word, codes, starts, stock, masks, carries):
                return 0
    _put(draft, word, row, column)
    return 1


@inner
def _put(draft: Draft, word: int, row: int, column: int) -> None:
    draft.cells[row, column] = word
    draft.row_of[word], draft.column_of[word] = row, column


@inner
def _erase(draft: Draft, top: int, bottom: int, left: int, right: int) -> None:
    for row in range(top, bottom):
        for column in range(left, right):
            if draft.cells[row, column] != EMPTY:
                draft.row_of[draft.cells[row, column]] = EMPTY
                draft.cells[row, column] = EMPTY


@kernel(_nrt=False)
def _mark_shown(
    draft: Draft, graph: Graph, word: int, shown: np.ndarray, placed: np.ndarray
) -> None:
    """Mark a word's pairs that are in one row or column, or whose words are in enough grids."""
    for link in range(graph.starts[word], graph.starts[word + 1]):
        other = graph.neighbours[link]
        same_row = draft.row_of[other] == draft.row_of[word]
        same_column = (
            draft.row_of[other] != EMPTY and draft.column_of[other] == draft.column_of[word]
        )
        if same_row or same_column or min(placed[word], placed[other]) >= MOST_GRIDS:
            shown[graph.link_pairs[link]] = True
