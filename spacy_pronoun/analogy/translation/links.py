"""Links between the words of a memory's entries, and between their chunks."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from ...alignment import Aligner
from ...alignment.text import Ints
from ...chunks import Cutter
from ...util.jit import kernel
from .corpus import (
    BLOCKED,
    EDGE,
    HIGH,
    LOW,
    UNLINKED,
    WORD,
    Corpus,
    project,
    sort_suffixes,
    unlinked,
)
from .tokens import MAX_TOKENS, guarded
from .vocabulary import Side, norms


def word_pairs(source: Side, target: Side) -> Iterable[tuple[list[str], list[str]]]:
    return zip(*(side.entries(norms(side.words)) for side in (source, target)), strict=True)


def link_words(source: Side, target: Side, aligner: Aligner, threads: int | None = 1) -> Corpus:
    """Edges link to edges, and a number or placeholder only to its like in the same entry."""
    links, starts = aligner.align_joined(word_pairs(source, target), threads=threads)
    links += np.searchsorted(starts[:, 0], links[:, :1], "right")  # the edges before them
    guards = [_guards(side) for side in (source, target)]
    blocked = [list(rows.values()) for rows in guards]
    links = links[~(np.isin(links[:, 0], blocked[0]) | np.isin(links[:, 1], blocked[1]))]
    sure = [(row, guards[1][key]) for key, row in guards[0].items() if key in guards[1]]
    sure += zip(source.edges, target.edges, strict=True)
    links = np.concatenate([links, np.array(sure, np.int32)])
    sides = []
    for side, (own, other), rows in zip(
        (source, target), (links.T, links.T[::-1]), blocked, strict=True
    ):
        table = np.full((len(side.running), 3), UNLINKED, np.int32)
        table[:, WORD] = side.running
        table[rows, LOW] = BLOCKED
        np.maximum.at(table[:, HIGH], own, other)
        table[own, LOW] = other
        np.minimum.at(table[:, LOW], own, other)
        sides.append(table)
    return Corpus(sides[0], sides[1], sort_suffixes(source.running), sort_suffixes(target.running))


def _guards(side: Side) -> dict[tuple[Any, ...], int]:
    """Return the row of each guarded token, by its entry, its content and its turn."""
    contents = [tuple(guarded(word)) for word in side.words]
    rows = np.flatnonzero(np.array([bool(content) for content in contents])[side.running])
    turns: Counter[tuple[Any, ...]] = Counter()
    guards = {}
    for row, entry in zip(rows.tolist(), np.searchsorted(side.edges, rows).tolist(), strict=True):
        key = entry, contents[side.running[row]]
        turns[key] += 1
        guards[*key, turns[key]] = row
    return guards


def find_chunks(source: Side, cutter: Cutter) -> Ints:
    """Return each chunk's first row and the row after it."""
    chunks = [
        (edge + 1 + start, edge + 1 + end)
        for edge, words in zip(source.edges, source.entries(source.keys), strict=False)
        for start, end in cutter.spans(words)
    ]
    return np.array(chunks, np.int32)


def align_chunks(
    chunks: Ints, corpus: Corpus, source: Side, target: Side, aligner: Aligner
) -> Ints:
    """Return rows of a chunk and its translation, for each chunk that has one.

    The links give the core of the translation. Lexical weights, per word and in both directions,
    decide which unlinked neighbours belong to it. A whole entry keeps its whole translation.
    """
    windows = _chunk_windows(chunks, corpus.source, corpus.target)
    lengths = windows[:, [3, 1]] - windows[:, [2, 0]]
    kept = lengths.max(axis=1) <= MAX_TOKENS
    windows, lengths = windows[kept], lengths[kept]
    units = aligner.units(norms(source.words + target.words))
    weights = aligner.lexical_weights(
        units[source.running], units[len(source.words) + target.running], windows
    )
    windows = windows[np.lexsort((-(weights[:, :2] / lengths).sum(axis=1), windows[:, 0]))]
    return windows[np.diff(windows[:, 0], prepend=-1) > 0]


@kernel
def _chunk_windows(chunks: Ints, source: Ints, target: Ints) -> Ints:
    windows = np.empty((9 * len(chunks), 4), np.int32)
    found = 0
    for c in range(len(chunks)):
        first, after = project(source, target, chunks[c, 0], chunks[c, 1])
        if source[chunks[c, 0] - 1, WORD] == source[chunks[c, 1], WORD] == EDGE and after > 0:
            first, after = source[chunks[c, 0] - 1, LOW] + 1, source[chunks[c, 1], LOW]
        if after > 0:
            for left in range(min(2, unlinked(target, first - 1, -1)) + 1):
                for right in range(min(2, unlinked(target, after, 1)) + 1):
                    windows[found, 0], windows[found, 1] = chunks[c, 0], chunks[c, 1]
                    windows[found, 2], windows[found, 3] = first - left, after + right
                    found += 1
    return windows[:found]
