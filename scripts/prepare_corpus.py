"""Convert a data folder's corpora for one language pair into train, dev and test folders.

DATA/parallel/PAIR/*             any bilingual format. `*.heldout.*` is dev, `*.test.*` is test
DATA/tatoeba/PAIR[.memory].*     unrelated sentences
DATA/discomt2015/{train,dev,test}/data-with-doc.csv      the shared task's files, for en-fr

Where that leaves no dev or test data, a fifth of the talks in `ted.*` is held out for each.
For en-fr, Tatoeba and Europarl also give the documents of augment.py.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import typer

from spacy_pronoun.formats import read_documents

REUSABLE = ("europarl", "news", "novels", "tatoeba", "stitched", "relaxed", "sample")
"""The corpora whose licences let a model that learnt from them be shipped."""


def find_corpora(data, pair):
    """Yield each file with its name, its split and its options for `convert`."""
    for path in sorted(data.glob(f"parallel/{pair}/*")):
        name, *parts = path.name.split(".")
        split = "dev" if "heldout" in parts else "test" if "test" in parts else "train"
        yield path, name, split, ["--tokenized"] * (name == "novels")
    for path in [*data.glob(f"tatoeba/{pair}.tsv*"), *data.glob(f"tatoeba/{pair}.memory.*")]:
        yield path, "tatoeba", "train", ["--lone-sentences"]
    for path in sorted(data.glob("discomt2015/*/data-with-doc.csv")):
        if pair == "en-fr" and path.parent.name in ("train", "dev", "test"):
            yield path, "discomt", path.parent.name, []


def hold_out(talks, folder, pair):
    """Split the talks into three files, and yield them as `find_corpora` does."""
    source_lang, target_lang = pair.split("-")[:2]
    documents = list(read_documents([talks], source_lang=source_lang, target_lang=target_lang))
    splits = ["train", "dev", "train", "test", "train"]
    for split in ("train", "dev", "test"):
        path = folder / f"ted.{split}.jsonl"
        with path.open("w", encoding="utf-8") as file:
            for i, document in enumerate(documents):
                if splits[i % len(splits)] == split:
                    source, target = zip(
                        *((s.source, s.target) for s in document.segments), strict=True
                    )
                    print(
                        json.dumps({"id": document.id, "source": source, "target": target}),
                        file=file,
                    )
        yield path, "ted", split, []


def augment(corpora, folder):
    """Make further documents, and yield them as `find_corpora` does."""
    recipes = {
        "tatoeba": ("stitch", "stitched", ["--tokenized"]),
        "europarl": ("relax", "relaxed", []),
    }
    for path, origin, split, _ in corpora:
        if split == "train" and origin in recipes:
            command, name, options = recipes[origin]
            run(Path(__file__).with_name("augment.py"), command, path, folder / f"{name}.jsonl")
            yield folder / f"{name}.jsonl", name, split, options


def run(*arguments):
    if code := subprocess.run([sys.executable, *arguments]).returncode:
        sys.exit(code)


def main(
    data: Path,
    output: Path,
    pair: str = "en-fr",
    aligner: str = "en-fr",
    target_tagger: str = "null",
    n_process: int = 1,
):
    corpora = list(find_corpora(data, pair))
    for split in ("train", "dev", "test"):
        shutil.rmtree(output / split, ignore_errors=True)
    output.mkdir(parents=True, exist_ok=True)
    if {split for _, _, split, _ in corpora} == {"train"}:
        for talks in [corpus for corpus in corpora if corpus[1] == "ted"]:
            corpora.remove(talks)
            corpora += hold_out(talks[0], output, pair)
    if missing := {"train", "dev", "test"} - {split for _, _, split, _ in corpora}:
        sys.exit(f"{data} has no {min(missing)} data for {pair}. The layout is:\n{__doc__}")
    if pair == "en-fr":
        corpora += list(augment(corpora, output))
    shared = ["--pair", pair, "--aligner", aligner, "--n-process", str(n_process)]
    if target_tagger != "null":
        shared += ["--target-tagger", target_tagger]
    for path, name, split, options in corpora:
        folder = output / split
        if split == "train":
            folder /= "reusable" if name in REUSABLE else "restricted"
        twins = len(list(folder.glob(f"{name}*.spacy")))
        file = folder / f"{name}{twins or ''}.spacy"
        print(f"{path} -> {file}", flush=True)
        run("-m", "spacy_pronoun", "convert", path, "-o", file, *shared, *options)


if __name__ == "__main__":
    typer.run(main)
