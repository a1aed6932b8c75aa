"""Hide a tenth of each word list, and measure how many of the hidden forms `fill` gives back.

Also times `grids` against `count`, and counts the large clusters that repeat an earlier one.
"""

import json
import random
import time
from collections import Counter
from itertools import islice
from pathlib import Path

import typer

from spacy_pronoun import analogy
from spacy_pronoun.util.files import read_lines
from spacy_pronoun.util.outputs import write_text

WORDS = 20_000
CONFIDENCES = (0.8, 0.6, 0.4, 0.2, 0.0)
LEXICONS = {"de": "de.tsv.gz", "fr": "fr.lefff-agreeing.tsv.gz"}


def commonest_words(data: Path, lang: str) -> list[str]:
    """Return the commonest words of a Europarl sample. Most of their paradigms have gaps."""
    lines = read_lines(data / "europarl-11" / f"{lang}.txt.gz")
    counts = Counter(word for line in lines for word in line.lower().split() if word.isalpha())
    return [word for word, _ in counts.most_common(WORDS)]


def whole_paradigms(path: Path) -> list[str]:
    """Return all the forms of a random sample of a lexicon's lemmas."""
    forms: dict[str, list[str]] = {}
    for line in islice(read_lines(path), 1, None):
        form, lemma, *_ = line.split("\t")
        forms.setdefault(lemma, []).append(form)
    paradigms = random.Random(0).sample(list(forms.values()), len(forms))
    return list(dict.fromkeys(form for paradigm in paradigms for form in paradigm))[:WORDS]


def score_fill(words: list[str]) -> dict[float, dict[str, float]]:
    hidden = set(random.Random(0).sample(words, len(words) // 10))
    predictions = analogy.fill([word for word in words if word not in hidden], threads=1)
    scores = {}
    for least in CONFIDENCES:
        given = {each.string for each in predictions if each.confidence >= least}
        right = len(given & hidden)
        scores[least] = {
            "predictions": len(given),
            "precision": round(100 * right / max(len(given), 1), 1),
            "recall": round(100 * right / len(hidden), 1),
        }
    return scores


def cpu_seconds(function, words: list[str]) -> float:
    function(words[:100], threads=1)  # Load the kernels before the clock starts.
    start = time.process_time()
    function(words, threads=1)
    return round(time.process_time() - start, 2)


def repeated_clusters(words: list[str]) -> int:
    """Count how many of the 100 largest clusters share 80% of their pairs with an earlier one."""
    largest = [set(cluster) for cluster in islice(analogy.clusters(words, threads=1), 100)]
    return sum(
        any(len(cluster & earlier) > 0.8 * len(cluster) for earlier in largest[:i])
        for i, cluster in enumerate(largest)
    )


def main(data: Path, output: Path) -> None:
    lists = {f"{lang}, Europarl": commonest_words(data, lang) for lang in ("de", "fr", "fi")}
    for lang, name in LEXICONS.items():
        lists[f"{lang}, lexicon"] = whole_paradigms(data / "lexicons" / name)
    report = {}
    for name, words in lists.items():
        report[name] = {
            "words": len(words),
            "count_seconds": cpu_seconds(analogy.count, words),
            "grids_seconds": cpu_seconds(analogy.grids, words),
            "fill": score_fill(words),
        }
        if name == "de, Europarl":
            report[name]["repeated_clusters"] = repeated_clusters(words)
        print(name, report[name], flush=True)
    with write_text(output) as file:
        json.dump(report, file, indent=2)


if __name__ == "__main__":
    typer.run(main)
