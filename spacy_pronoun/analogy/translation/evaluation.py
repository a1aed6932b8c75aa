"""How a memory does on entries that it has not seen, beside its best fuzzy match."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from ...util.errors import InputError
from ...util.translation_defaults import MIN_CONFIDENCE
from .links import align_chunks, find_chunks, link_words
from .results import METHODS, Translation
from .tokens import plain
from .translator import Translator
from .vocabulary import number_entries

Entry = tuple[str, ...]
"""A source, its translation, and perhaps its context."""
CONFIDENCES = sorted({0.3, 0.5, MIN_CONFIDENCE, 0.7, 0.9})
FOLDS = 5
"""At most one in so many sources is held out."""


class Trial(NamedTuple):
    references: list[str]
    best: Translation | None
    fuzzy: str

    @property
    def text(self) -> str:
        return self.best.text if self.best else ""

    @property
    def confidence(self) -> float:
        return self.best.confidence if self.best else 0


def hold_out(
    entries: Sequence[Entry], size: int, seed: int = 0
) -> tuple[list[Entry], dict[str, list[str]]]:
    """Return the entries to keep, and the translations of the sources that are held out.

    At most a fifth of the distinct sources are, each with all of its entries.
    """
    sources = list(dict.fromkeys(entry[0] for entry in entries))
    if len(sources) < FOLDS:
        raise InputError(f"{len(sources)} distinct entries are too few to hold some out")
    chosen = random.Random(seed).sample(sources, min(size, len(sources) // FOLDS))
    held: dict[str, list[str]] = {source: [] for source in chosen}
    for source, target, *_ in entries:
        if source in held:
            held[source].append(target)
    return [entry for entry in entries if entry[0] not in held], held


def is_right(text: str, references: Iterable[str]) -> bool:
    """Is this a reference, apart from the shape of its apostrophes and spaces?"""
    return any(plain(text).split() == plain(reference).split() for reference in references)


def similarity(text: str, references: Iterable[str]) -> float:
    """Return the percentage of characters in common with the nearest reference."""
    return max(fuzz.ratio(plain(text), plain(reference)) for reference in references)


def quality(text: str, references: Sequence[str]) -> float:
    """Return what a confidence estimates: the mean of being right and of the share of text kept."""
    kept = (Levenshtein.normalized_similarity(plain(text), plain(each)) for each in references)
    return 1.0 if is_right(text, references) else max(kept) / 2


def run_trials(translator: Translator, tests: Iterable[tuple[str, list[str]]]) -> list[Trial]:
    """Translate each source, and find its best fuzzy match by searching the whole memory."""
    memory = translator.memory
    sources = [source.lower() for source in memory.sources]
    trials = []
    for source, references in tests:
        *_, nearest = process.extract(source.lower(), sources, scorer=fuzz.ratio, limit=1)[0]
        best = next(iter(translator.translate(source, min_confidence=0)), None)
        trials.append(Trial(references, best, memory.targets[nearest]))
    return trials


def summarize(trials: Sequence[Trial]) -> dict[str, dict[str, Any]]:
    """Score both systems on all the trials, by our method, and above some confidences."""
    groups = {"all": list(trials)}
    methods = Counter(trial.best.method for trial in trials if trial.best)
    for method in filter(methods.get, METHODS):
        groups[method] = [trial for trial in trials if trial.best and trial.best.method == method]
    groups["withheld"] = [trial for trial in trials if not trial.best]
    for least in CONFIDENCES:
        groups[f"confidence {least}+"] = [t for t in trials if t.best and t.best.passes(least)]
    return {name: _score(group) for name, group in groups.items() if group}


def _score(trials: Sequence[Trial]) -> dict[str, Any]:
    def mean(values: Iterable[float]) -> float:
        return round(sum(values) / len(trials), 1)

    return {
        "segments": len(trials),
        "exact": mean(100 * is_right(trial.text, trial.references) for trial in trials),
        "similarity": mean(similarity(trial.text, trial.references) for trial in trials),
        "fuzzy_exact": mean(100 * is_right(trial.fuzzy, trial.references) for trial in trials),
        "fuzzy_similarity": mean(similarity(trial.fuzzy, trial.references) for trial in trials),
    }


def chunk_references(translator: Translator, entries: Sequence[Entry]) -> list[tuple[str, str]]:
    """Cut and align new entries as the memory's were. Return each chunk and its translation.

    That is empty for a chunk that the links cannot place.
    """
    aligner = translator.lookup.aligner
    sources, targets, *_ = (list(side) for side in zip(*entries, strict=True))
    source, target = number_entries(sources, targets)
    chunks = find_chunks(source, translator.lookup.cutter)
    places = align_chunks(chunks, link_words(source, target, aligner), source, target, aligner)
    found = {start: target.text(first, after) for start, _, first, after in places.tolist()}
    return [(source.text(start, end), found.get(start, "")) for start, end in chunks.tolist()]
