"""What the chunker adds to a blank pipeline, and how learning and the commands scale.

    python benchmarks/chunks.py DATA

Times are CPU seconds. Every Doc is new text, as in use: spaCy's tokeniser caches what it has seen.
"""

import gzip
import json
import tempfile
from itertools import islice
from pathlib import Path
from time import process_time

import spacy
import typer
from spacy.attrs import ORTH
from spacy.tokens import Doc, Span
from timing import COMMAND, measure

TEXTS = [
    ("en", "en-fr/ted.train", "source"),
    ("en", "en-fr/europarl", "source"),
    ("fr", "en-fr/tedx", "target"),
    ("de", "en-de/news", "target"),
]


@spacy.Language.component("span_floor")
def span_floor(doc: Doc) -> Doc:
    """The least that a chunker in Python must do: read the tokens, and make as many spans."""
    label = doc.vocab.strings.add("CHUNK")
    doc.spans["floor"] = [Span(doc, i, i + 1, label) for i in range(0, len(doc.to_array(ORTH)), 4)]
    return doc


def documents(data: Path, name: str, side: str, n_sentences: int) -> list[list[str]]:
    found = []
    with gzip.open(data / "parallel" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        for line in lines:
            found.append(json.loads(line)[side][:n_sentences])
            n_sentences -= len(found[-1])
            if n_sentences <= 0:
                break
    return found


def overheads(lang: str, strategy: str, texts: list[str]) -> list[float]:
    """Return the share that the pipe adds, on new text and then on the same text again.

    The two pipelines take turns, so that a busy machine slows both alike.
    """
    blank, chunking = spacy.blank(lang), spacy.blank(lang)
    if strategy == "floor":
        chunking.add_pipe("span_floor")
    else:
        chunking.add_pipe("marker_chunker", config={"strategy": strategy})
    chunking("Load the table.")
    step = max(1, len(texts) // 20)
    shares = []
    for _ in range(2):
        seconds = [0.0, 0.0]
        for start in range(0, len(texts), step):
            for i, nlp in enumerate((blank, chunking)):
                began = process_time()
                for _doc in nlp.pipe(texts[start : start + step]):
                    pass
                seconds[i] += process_time() - began
        shares.append(seconds[1] / seconds[0] - 1)
    return shares


def run(*args: object) -> str:
    """Run a command; return its CPU time and peak memory."""
    usage = measure(*COMMAND, *args)
    return f"{usage.cpu:5.1f} s {usage.megabytes:4.0f} MB"


def time_commands(data: Path, n_sentences: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        text, table = Path(folder, "en.txt"), Path(folder, "en.tsv")
        for size in (n_sentences, 10 * n_sentences):
            with gzip.open(
                data / "parallel/en-fr/europarl.jsonl.gz", "rt", encoding="utf-8"
            ) as file:
                sentences = (one for line in file for one in json.loads(line)["source"])
                with text.open("w", encoding="utf-8") as out:
                    out.writelines(f"{one}\n" for one in islice(sentences, size))
            for options in ([], ["--tokenized"]):
                print(f"{size:>7} sentences {' '.join(options):12}", end="")
                print("markers", run("markers", text, "-o", table, *options), end="   ")
                print("chunk", run("chunk", text, "--markers", table, *options), flush=True)


def main(data: Path, n_sentences: int = 10_000, commands: bool = True) -> None:
    if commands:
        time_commands(data, n_sentences)
    print("Added to a blank pipeline: new text (the same text again)")
    for lang, name, side in TEXTS:
        docs = documents(data, name, side, n_sentences)
        shapes = {
            "sentences": [one for doc in docs for one in doc],
            "documents": map(" ".join, docs),
        }
        for shape, texts in shapes.items():
            texts = list(texts)
            cells = [
                "{} {:4.0%} ({:4.0%})".format(strategy, *overheads(lang, strategy, texts))
                for strategy in ("markers", "phrases", "floor")
            ]
            print(f"{lang} {name:16} {shape:10}", *cells, sep="  ", flush=True)


if __name__ == "__main__":
    typer.run(main)
