"""Convert a data folder's corpora for one language pair into train, dev and test folders.

corpora.py describes the data folder. The training files are sorted into three folders: `ted`,
`reusable` and `restricted`. For en-fr, Tatoeba and Europarl also give the documents of augment.py.
"""

import shutil
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import augment
import corpora
import typer

SPLITS = ("train", "dev", "test")


def augmented(found, scratch):
    """Make further documents. Yield each new corpus with its options for `convert`."""
    recipes = {
        "tatoeba": (augment.stitch, "stitched", ["--tokenized"]),
        "europarl": (augment.relax, "relaxed", []),
    }
    for corpus in found:
        if corpus.split == "train" and corpus.name in recipes:
            make, name, options = recipes[corpus.name]
            path = scratch / f"{name}-{corpus.path.name}.jsonl"
            make(corpus.path, path)
            if path.stat().st_size:
                yield corpus._replace(path=path, name=name), options


def main(
    data: Path,
    output: Path,
    pair: str = "en-fr",
    aligner: str = "null",
    source_tagger: str = "null",
    target_tagger: str = "null",
    sample: int = 0,
    n_process: int = 1,
):
    shared = ["--pair", pair, "--n-process", n_process]
    annotators = {
        "aligner": aligner,
        "source-tagger": source_tagger,
        "target-tagger": target_tagger,
    }
    for option, value in annotators.items():
        if value != "null":
            shared += [f"--{option}", value]

    with TemporaryDirectory() as scratch:
        found = corpora.gather(data, pair, Path(scratch), sample)
        if missing := set(SPLITS) - {corpus.split for corpus in found}:
            sys.exit(f"{data} has no {min(missing)} data. The layout is:\n{corpora.__doc__}")
        for split in SPLITS:
            shutil.rmtree(output / split, ignore_errors=True)
        jobs = [(corpus, corpus.options) for corpus in found]
        if pair == "en-fr":
            jobs += augmented(found, Path(scratch))
        written = Counter()
        for corpus, options in jobs:
            folder = output / corpus.split / (corpus.kind if corpus.split == "train" else "")
            file = folder / f"{corpus.name}{written[folder, corpus.name] or ''}.spacy"
            written[folder, corpus.name] += 1
            print(f"{corpus.name} -> {file}", flush=True)
            corpora.run("convert", corpus.path, "-o", file, *shared, *options)


if __name__ == "__main__":
    typer.run(main)
