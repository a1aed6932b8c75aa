"""From entries to a memory: align the words, then the chunks, and index both."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np

from ...alignment import train
from ...alignment.text import Ints, stem
from ...chunks import LANGUAGES, MarkerTable, bundled_table, learn_table
from ...formats.options import base_language
from ...util.errors import InputError
from ...util.words import Numbering
from .agreement import count_affinities, count_junctions
from .bank import Bank, build_index
from .calibration import UNCALIBRATED, fit_calibration
from .evaluation import Entry
from .glossing import learn_glossary
from .links import align_chunks, find_chunks, link_words, word_pairs
from .marking import unmark
from .memory import Memory
from .ngrams import count_ngrams
from .predictor_training import train_predictor
from .tokens import join
from .vocabulary import Side, number_endings, number_entries

LEAST_LINKS = 0.1
"""The aligner forgets the pairs of words that it expects to be linked less often than this."""


def build_memory(
    entries: Iterable[Sequence[str]],
    *,
    languages: tuple[str, str] = ("xx", "xx"),
    markers: MarkerTable | None = None,
    threads: int | None = None,
    track: Callable[[Sequence[Any]], Iterable[Any]] = iter,
    calibrate: bool = True,
) -> Memory:
    """Learn a translation memory.

    entries: A source and its translation each, and optionally a context, such as gettext's
        msgctxt. Those with an empty side are skipped.
    languages: The codes of the source and the target language.
    markers: Where to cut the sources into chunks. By default the table that `marker_chunker`
        ships for the source language, or else one learned from the sources.
    threads, track: As for `alignment.train`.
    calibrate: Whether to fit the confidences to these entries, by translating some of them
        with a memory of the others.
    RETURNS: The memory, for a `Translator`.

    >>> len(build_memory([("Open", "Ouvrir", "verb"), ("Open", "Ouvert", "state"), ("Close", "")]))
    2
    """
    languages = base_language(languages[0]), base_language(languages[1])
    complete = [
        (source.strip(), target.strip(), "".join(context))
        for source, target, *context in entries
        if unmark(source).strip() and unmark(target).strip()
    ]
    if not complete:
        raise InputError(f"the memory has no entry with both {' and '.join(languages)} text")
    if markers is None and languages[0] in LANGUAGES:
        markers = bundled_table(languages[0])
    learn = partial(_learn, languages=languages, markers=markers, threads=threads)
    memory = learn(complete, track=track)
    if calibrate:
        memory.calibration = fit_calibration(complete, learn)
    return memory


def _learn(
    entries: Sequence[Entry],
    languages: tuple[str, str],
    markers: MarkerTable | None,
    threads: int | None,
    track: Callable[[Sequence[Any]], Iterable[Any]] = iter,
) -> Memory:
    sources, targets, contexts = (list(column) for column in zip(*entries, strict=True))
    source, target = number_entries(sources, targets)
    aligner = train(word_pairs(source, target), threads=threads, track=track).pruned(LEAST_LINKS)
    corpus = link_words(source, target, aligner, threads)
    table = markers or learn_table(source.entries(source.keys), phrases=False, check_corpus=False)
    whole = np.column_stack([source.entry_spans, target.entry_spans])
    aligned = align_chunks(find_chunks(source, table.cutter()), corpus, source, target, aligner)
    numbers = Numbering()
    stems = np.array([numbers[stem(key)] for key in source.keys], np.int32)
    endings = number_endings(target)
    classes = endings[target.running]
    affinities = count_affinities(classes)
    return Memory(
        languages=list(languages),
        sources=sources,
        targets=targets,
        contexts=contexts,
        source_words=source.words,
        stems=stems,
        target_words=target.words,
        corpus=corpus,
        ngrams=count_ngrams(target.running),
        endings=endings,
        ending_ngrams=count_ngrams(classes),
        affinities=affinities,
        junctions=count_junctions(target.running, affinities.rows[classes], target.words),
        predictor=train_predictor(corpus, source, target),
        alignment=aligner.counts,
        glossary=learn_glossary(corpus, source, target),
        markers=[list(marker) for marker in table.markers],
        sentences=_bank(whole, source, target, stems),
        chunks=_bank(aligned, source, target, stems),
        calibration=list(UNCALIBRATED),
    )


def _bank(places: Ints, source: Side, target: Side, stems: Ints) -> Bank:
    """Index the distinct pairs of text that stand in these source and target rows."""
    keys = np.array(source.keys, object)[source.running]
    tokens = np.array(target.words, object)[target.running]
    counts: Counter[tuple[str, str]] = Counter()
    examples: dict[tuple[str, str], int] = {}
    for number, (start, end, first, after) in enumerate(places.tolist()):
        pair = " ".join(keys[start:end].tolist()), join(tokens[first:after].tolist())
        counts[pair] += 1
        examples.setdefault(pair, number)
    # The shortest sources come first, and each one's commonest translation.
    pairs = sorted(counts, key=lambda pair: (len(pair[0]), pair[0], -counts[pair]))
    sizes = Counter(text for text, _ in pairs)
    starts = np.cumsum([0, *sizes.values()], dtype=np.int32)
    places = places[np.array([examples[pair] for pair in pairs], np.int64)]
    running = stems[source.running]
    rows = (running[start:end].tolist() for start, end in places[starts[:-1], :2].tolist())
    return Bank(
        sources=list(sizes),
        starts=starts,
        targets=[text for _, text in pairs],
        counts=np.array([counts[pair] for pair in pairs], np.int32),
        places=places,
        index=build_index(list(sizes), rows, stems.max() + 1),
    )
