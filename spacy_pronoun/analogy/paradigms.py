"""Grids: tables of words in which every two rows and two columns make an analogy."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..util.errors import InputError
from .clustering import sort_into_clusters, with_scratch, without_repeats
from .counting import Progress, Search
from .symbols import Alphabet, Terms, Unit

if TYPE_CHECKING:
    from .grid_kernels import Graph

SATURATION = 0.5
"""The least share of a grid's cells that hold a word, unless another is asked for."""

_RECENT_PAIRS = 1 << 18


class Grid(NamedTuple):
    """A table of words. A row usually holds the forms of one word, and a column one ending."""

    cells: list[list[str | None]]

    @property
    def size(self) -> int:
        """The number of words."""
        return sum(len(row) - row.count(None) for row in self.cells)

    @property
    def saturation(self) -> float:
        """The share of the cells that hold a word."""
        return self.size / (len(self.cells) * len(self.cells[0]))


def grids(
    strings: Iterable[str],
    unit: Unit = "char",
    *,
    saturation: float = SATURATION,
    focus: str | None = None,
    threads: int | None = None,
    gpu_id: int = -1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> list[Grid]:
    """Arrange strings in tables whose every two rows and two columns make an analogy.

    strings, unit, threads, gpu_id, scheduler, progress: As for `count`.
    saturation: The least share of a grid's cells that hold a word, from 0 to 1.
    focus: Give only the grids that hold this string.
    RETURNS: The grids, those with the most words first.

    >>> words = "walk walked walks talk talked talks jump jumped".split()
    >>> grids(words)[0].cells
    [['walk', 'walked', 'walks'], ['talk', 'talked', 'talks'], ['jump', 'jumped', None]]
    """
    search = Search(strings, unit, threads, gpu_id, scheduler, listing=True)
    if focus is not None and focus not in search.strings:
        raise InputError(f"{focus!r} is not among the strings")
    tables = find_grids(search, Alphabet(unit).encode(search.strings), saturation, progress)
    if focus is not None:
        number = search.strings.index(focus)
        tables = [table for table in tables if number in table]
    names = np.array([*search.strings, None], object)  # An empty cell is -1.
    found = [Grid(names[_in_input_order(table)].tolist()) for table in tables]
    return sorted(found, key=lambda grid: -grid.size)


def find_grids(
    search: Search, terms: Terms, saturation: float, progress: Progress | None
) -> list[np.ndarray]:
    """Return each grid as a table of the strings' numbers, with -1 in the empty cells."""
    from .grid_kernels import build_grids

    if not 0 <= saturation <= 1:
        raise InputError(f"the saturation is a share from 0 to 1, not {saturation}")
    pairs, sizes = sort_into_clusters(_related_pairs(search, terms, progress), terms)
    graph = _graph(*_in_starting_order(pairs, sizes, terms), words=len(search.strings))
    cells, shapes = build_grids(graph, with_scratch(terms), float(saturation))
    shapes = shapes.reshape(-1, 2)
    tables = np.split(cells, shapes.prod(axis=1).cumsum())
    return [table.reshape(shape) for table, shape in zip(tables, shapes.tolist(), strict=False)]


def _related_pairs(search: Search, terms: Terms, progress: Progress | None) -> np.ndarray:
    from .pair_kernels import related_pairs

    *_, masks, carries = with_scratch(terms)
    recent = np.full(_RECENT_PAIRS, -1, np.int64)
    found = []
    for _, _, analogies in search.run(progress, canonical=False):
        out = np.empty(4 * len(analogies), np.int64)
        size = related_pairs(analogies, *terms, masks, carries, recent, out)
        found.append(out[:size].copy())
    return without_repeats(np.concatenate(found))


def _in_starting_order(
    pairs: np.ndarray, sizes: np.ndarray, terms: Terms
) -> tuple[np.ndarray, np.ndarray]:
    """Put the largest clusters first, and of equal ones those with the shortest words.

    A cluster such as walk : talk, walked : talked, whose pairs swap their first symbols for
    others, more often holds two stems than two forms. Those come after all the rest.
    """
    from .pair_kernels import swaps_starts

    examples = pairs[sizes.cumsum() - sizes]
    lengths = np.diff(terms.starts)[examples].sum(axis=1)
    order = np.lexsort((lengths, -sizes, swaps_starts(examples, *terms)))
    ranks = np.repeat(np.argsort(order), sizes)
    return pairs[np.argsort(ranks, kind="stable")], sizes[order]


def _graph(pairs: np.ndarray, sizes: np.ndarray, words: int) -> "Graph":
    from .grid_kernels import Graph

    # Element 2 * pair + side of the flat pairs is where one of the pair's two links starts.
    ends = pairs.ravel()
    links = np.argsort(ends, kind="stable")
    link_pairs, sides = np.divmod(links, 2)
    cluster_of = np.repeat(np.arange(len(sizes)), sizes)
    return Graph(
        pairs=pairs,
        bounds=np.append(0, sizes.cumsum()),
        starts=np.append(0, np.bincount(ends, minlength=words).cumsum()),
        neighbours=pairs[link_pairs, 1 - sides],
        link_pairs=link_pairs,
        labels=2 * cluster_of[link_pairs] + sides,
    )


def _in_input_order(table: np.ndarray) -> np.ndarray:
    """Sort the rows by their earliest word. As an unsigned number, -1 is the latest."""
    return table[table.view(np.uint32).min(axis=1).argsort()]
