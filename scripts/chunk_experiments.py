"""Repeat Takeya and Lepage's experiments. Each count is saved when it is made, so a run resumes."""

import json
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import spacy
import typer
from chunk_data import parallel_side, sample

from spacy_pronoun import analogy
from spacy_pronoun.chunks import LANGUAGES, Marker, MarkerCutter, learn_table
from spacy_pronoun.util.outputs import write_text

MARKERS = (10, 20, 30, 50, 100, 150, 200, 250, 300)
GRID_MARKERS = (10, 50, 100, 200, 300)
GRID_SENTENCES = (10, 100, 250, 500, 1000, 1500, 2000, 2500)
WHOLE_MARKERS = 50
SAMPLE_SENTENCES = (2_500, 5_000, 10_000, 19_000)
LONG_SENTENCES = (10_000, 25_000, 50_000, 75_000, 100_000)

Sentences = list[list[str]]


class Counts:
    """Analogy counts, kept in a folder under a checksum of the strings.

    The few lines that are longer than a term may be are left out.
    """

    def __init__(self, folder: Path, threads: int | None) -> None:
        self.folder = folder
        self.threads = threads

    def __call__(self, strings: Iterable[str]) -> dict[str, int]:
        distinct = sorted({string for string in strings if len(string) <= analogy.MAX_SYMBOLS})
        checksum = zlib.crc32("\n".join(distinct).encode())
        path = self.folder / f"{len(distinct)}-{checksum:08x}.txt"
        if not path.exists():
            with write_text(path) as file:
                file.write(str(analogy.count(distinct, threads=self.threads)))
        return {"strings": len(distinct), "analogies": int(path.read_text())}


def chunks(cutter: MarkerCutter, sentences: Sentences) -> set[str]:
    return {chunk for words in sentences for chunk in cutter.chunks(words)}


def paper_markers(sentences: Sentences, formula: int) -> list[Marker]:
    """Return the markers with the paper's sides: its closing punctuation may cut left."""
    markers = learn_table(sentences, max(MARKERS), formula=formula, phrases=False).markers
    return [
        marker._replace(side="left") if marker.left_entropy < marker.right_entropy else marker
        for marker in markers
    ]


def sample_rows(sentences: Sentences, count: Counts) -> Iterator[dict[str, object]]:
    for formula in (1, 2):
        markers = paper_markers(sentences, formula)
        for marker in markers[:20]:
            yield {"what": "markers", "formula": formula, **marker._asdict()}
    cutters = {n: MarkerCutter(markers[:n], attach_closing=False) for n in MARKERS}
    for n, cutter in cutters.items():
        for what, part in (("distinct_1000", sentences[:1000]), ("distinct_all", sentences)):
            yield {"what": what, "markers": n, "strings": len(chunks(cutter, part))}
    for n in GRID_MARKERS:
        for size in GRID_SENTENCES:
            counts = count(chunks(cutters[n], sentences[:size]))
            yield {"what": "chunks", "markers": n, "sentences": size, **counts}
    for size in SAMPLE_SENTENCES:
        yield {"what": "sentences", "sentences": size, **count(map(" ".join, sentences[:size]))}
    counts = count(chunks(cutters[WHOLE_MARKERS], sentences))
    yield {"what": "whole", "markers": WHOLE_MARKERS, "sentences": len(sentences), **counts}


def long_rows(data: Path, lang: str, count: Counts) -> Iterator[dict[str, object]]:
    """Count between the sentences of the parallel corpus, tokenised like the samples."""
    side = parallel_side(
        data / "parallel/en-fr/europarl.jsonl.gz", "source" if lang == "en" else "target"
    )
    docs = spacy.blank(lang).pipe(islice(side, max(LONG_SENTENCES)))
    lines = [" ".join([token.lower_ for token in doc if not token.is_space]) for doc in docs]
    for size in LONG_SENTENCES:
        yield {"what": "sentences_long", "sentences": size, **count(filter(None, lines[:size]))}


def main(data: Path, output: Path, cache: Path, threads: int | None = None) -> None:
    count = Counts(cache, threads)
    with write_text(output) as file:
        for lang in LANGUAGES:
            sentences = [[word.lower() for word in words] for words in sample(data, lang) if words]
            rows = list(sample_rows(sentences, count))
            if lang in ("en", "fr"):
                rows += long_rows(data, lang, count)
            file.writelines(json.dumps({"lang": lang, **row}) + "\n" for row in rows)
            print(lang, "done", flush=True)


if __name__ == "__main__":
    typer.run(main)
