"""From entries to a memory: align the words, then the chunks, and index both."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from ...alignment import train
from ...alignment.text import Ints, stem
from ...chunks import LANGUAGES, MarkerTable, bundled_table, learn_table
from ...formats.options import base_language
from ...util.errors import InputError
from ...util.words import Numbering
from .bank import Bank, build_index
from .links import align_chunks, find_chunks, link_words, word_pairs
from .memory import Memory
from .ngrams import count_ngrams
from .tokens import join
from .vocabulary import Side, number_endings, number_source, number_target


def build_memory(
    entries: Iterable[tuple[str, str]],
    *,
    languages: tuple[str, str] = ("xx", "xx"),
    markers: MarkerTable | None = None,
    threads: int | None = None,
    track: Callable[[Sequence[Any]], Iterable[Any]] = iter,
) -> Memory:
    """Learn a memory from pairs of source and target text. Those with an empty side are skipped.

    markers: Where to cut the sources into chunks. By default the table that `marker_chunker`
        ships for the source language, or else one learned from the sources.
    `threads` and `track` are those of `alignment.train`.
    """
    languages = base_language(languages[0]), base_language(languages[1])
    pairs = [(left.strip(), right.strip()) for left, right in entries]
    pairs = [pair for pair in pairs if all(pair)]
    if not pairs:
        raise InputError(f"the memory has no entry with both {' and '.join(languages)} text")
    sources, targets = (list(side) for side in zip(*pairs, strict=True))
    source, target = number_source(sources), number_target(targets, sources)

    aligner = train(word_pairs(source, target), threads=threads, track=track).pruned(0.1)
    corpus = link_words(source, target, aligner, threads)
    if markers is None and languages[0] in LANGUAGES:
        markers = bundled_table(languages[0])
    table = markers or learn_table(source.entries(source.keys), phrases=False, check_corpus=False)
    edges = np.array([source.edges, target.edges], np.int32)
    whole = np.column_stack([edges[0, :-1] + 1, edges[0, 1:], edges[1, :-1] + 1, edges[1, 1:]])
    aligned = align_chunks(find_chunks(source, table.cutter()), corpus, source, target, aligner)
    numbers = Numbering()
    stems = np.array([numbers[stem(key)] for key in source.keys], np.int32)
    endings = number_endings(target)
    return Memory(
        languages=list(languages),
        sources=sources,
        targets=targets,
        source_words=source.words,
        stems=stems,
        target_words=target.words,
        corpus=corpus,
        ngrams=count_ngrams(target.running),
        endings=endings,
        ending_ngrams=count_ngrams(endings[target.running]),
        alignment=aligner.counts,
        markers=[list(marker) for marker in table.markers],
        sentences=_bank(whole, source, target, stems),
        chunks=_bank(aligned, source, target, stems),
    )


def _bank(places: Ints, source: Side, target: Side, stems: Ints) -> Bank:
    keys = np.array(source.keys, object)[source.running]
    tokens = np.array(target.words, object)[target.running]
    seen: dict[tuple[str, str], list[int]] = {}
    for number, (start, end, first, after) in enumerate(places.tolist()):
        pair = " ".join(keys[start:end].tolist()), join(tokens[first:after].tolist())
        seen.setdefault(pair, [0, number])[0] += 1
    pairs = sorted(seen, key=lambda pair: (len(pair[0]), pair[0], -seen[pair][0]))
    counts, examples = np.array([seen[pair] for pair in pairs], np.int32).reshape(-1, 2).T
    sizes = {text: len(list(group)) for text, group in groupby(pair[0] for pair in pairs)}
    starts = np.cumsum([0, *sizes.values()], dtype=np.int32)
    places, running = places[examples], stems[source.running]
    rows = (running[start:end].tolist() for start, end in places[starts[:-1], :2].tolist())
    index = build_index(list(sizes), rows, stems.max() + 1)
    return Bank(list(sizes), starts, [pair[1] for pair in pairs], counts.copy(), places, index)
