"""Measure `translate` within real catalogues: empty some entries, and fill them from the others.

    python scripts/cross_validate_translator.py CATALOGUE.po... [--size 400] [--drafts FILE]

Entries are held out one by one, as when a project gains new strings. The filled catalogue has its
fuzzy flags removed and is given to `msgfmt --check`, which must be installed.
"""

import argparse
import json
import random
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polib
from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein
from sacrebleu import CHRF

from spacy_pronoun.analogy.translation import Translation, Translator, build_memory
from spacy_pronoun.analogy.translation.evaluation import is_right, quality
from spacy_pronoun.analogy.translation.memory_files import (
    choose_languages,
    context_of,
    read_entries,
)
from spacy_pronoun.analogy.translation.tokens import plain
from spacy_pronoun.formats import fill, read_documents, untranslated
from spacy_pronoun.util.translation_defaults import MIN_CONFIDENCE


class Result(NamedTuple):
    """What became of one held-out string."""

    catalogue: str
    source: str
    reference: str
    filled: Translation | None
    """The draft that went into the file."""
    best: Translation | None
    """The draft with `--min-confidence 0`."""
    fuzzy: str


def empty_some(path: Path, output: Path, size: int, seed: int) -> None:
    catalogue = polib.pofile(str(path))
    for entry in random.Random(seed).sample(catalogue.translated_entries(), size):
        entry.msgstr, entry.msgstr_plural = "", dict.fromkeys(entry.msgstr_plural, "")
    catalogue.save(str(output))


def format_errors(path: Path) -> int:
    """Count what `msgfmt` objects to, with no entry excused as fuzzy."""
    command = ["msgfmt", "--check", "--use-fuzzy", "--output-file", str(path.with_suffix(".mo"))]
    messages = subprocess.run([*command, str(path)], capture_output=True, text=True).stderr
    return sum(
        line.startswith(f"{path}:") and "warning" not in line for line in messages.split("\n")
    )


def measure(path: Path, size: int, seed: int, min_confidence: float) -> tuple[list[Result], int]:
    """Return a catalogue's results, and how many format errors the drafts added to it."""
    languages = choose_languages([path], None, None)
    references = {s.key: s.target for document in read_documents([path]) for s in document.segments}
    with tempfile.TemporaryDirectory() as folder:
        emptied = Path(folder, path.name)
        empty_some(path, emptied, size, seed)
        memory = build_memory(read_entries([emptied], languages), languages=languages)
        translator = Translator(memory)
        segments = [segment for segment in untranslated(emptied) if segment.key in references]

        def first(source: str, context: str, least: float) -> Translation | None:
            return next(iter(translator.translate(source, 1, least, context=context)), None)

        drafts = {s.key: first(s.source, context_of(s, "po"), min_confidence) for s in segments}
        errors = -format_errors(emptied)
        filled = fill(emptied, emptied, {key: draft.text for key, draft in drafts.items() if draft})
        errors += format_errors(emptied)
    results = []
    for segment in segments:
        *_, nearest = process.extractOne(segment.source, memory.sources, scorer=fuzz.ratio) or [0]
        results.append(
            Result(
                path.name,
                segment.source,
                references[segment.key].strip(),
                drafts[segment.key] if segment.key in filled else None,
                first(segment.source, context_of(segment, "po"), 0),
                memory.targets[nearest],
            )
        )
    return results, errors


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    """Return Spearman's coefficient. Equal values share the mean of their ranks."""

    def ranks(values: Sequence[float]) -> np.ndarray:
        _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
        return (counts.cumsum() - counts / 2)[places]

    return float(np.corrcoef(ranks(first), ranks(second))[0, 1])


def report(name: str, results: Sequence[Result], errors: int) -> None:
    def scores(texts: list[str]) -> str:
        right = np.mean([is_right(t, [r.reference]) for t, r in zip(texts, results, strict=True)])
        chrf = CHRF().corpus_score(list(map(plain, texts)), [[plain(r.reference) for r in results]])
        return f"{right:5.1%} chrF {chrf.score:4.1f}"

    filled = [(result.filled, result.reference) for result in results if result.filled]
    right = np.mean([is_right(draft.text, [reference]) for draft, reference in filled])
    identical = np.mean([draft.text == reference for draft, reference in filled])
    confidence = np.mean([draft.confidence for draft, _ in filled])
    achieved = np.mean([quality(draft.text, [reference]) for draft, reference in filled])
    drafts = [(result.best, result.reference) for result in results if result.best]
    kept = [Levenshtein.normalized_similarity(draft.text, reference) for draft, reference in drafts]
    correlation = rank_correlation([draft.confidence for draft, _ in drafts], kept)
    print(
        f"{name:22} {len(results):5} filled {len(filled) / len(results):5.1%}, exact {right:5.1%} "
        f"({identical:5.1%} to the byte), confidence {confidence:.2f} for {achieved:.2f}, "
        f"rho {correlation:.2f}, {errors} format errors | "
        f"all: {scores([result.best.text if result.best else '' for result in results])} | "
        f"fuzzy: {scores([result.fuzzy for result in results])}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("catalogues", type=Path, nargs="+")
    parser.add_argument("--size", type=int, default=400, help="entries to hold out of each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--min-confidence", type=float, default=MIN_CONFIDENCE)
    parser.add_argument("--drafts", type=Path, help="write every result here, as JSON lines")
    args = parser.parse_args()

    everything: list[Result] = []
    all_errors = 0
    for path in args.catalogues:
        results, errors = measure(path, args.size, args.seed, args.min_confidence)
        report(path.name, results, errors)
        everything += results
        all_errors += errors
    report("all", everything, all_errors)
    if args.drafts:
        with args.drafts.open("w", encoding="utf-8") as file:
            for result in everything:
                drafts = {name: getattr(result, name) for name in ("filled", "best")}
                records = {name: draft and draft.to_json() for name, draft in drafts.items()}
                print(json.dumps(result._asdict() | records, ensure_ascii=False), file=file)


if __name__ == "__main__":
    main()
