"""Unpack a JSONL file of MT outputs into text files, and run `compare` on them.

Each line is a document with `source`, the reference as `target`, and `systems` by name. The
reference is also scored as the last system, which shows the checker's findings in a human's text.
"""

import json
from pathlib import Path

import corpora
import typer

from spacy_pronoun.util.files import read_lines


def main(outputs: Path, folder: Path, scores: Path) -> None:
    documents = [json.loads(line) for line in read_lines(outputs)]
    folder.mkdir(parents=True, exist_ok=True)

    def unpack(name: str, texts: list[list[str]]) -> Path:
        """Write a segment on each line, and a blank line after each document."""
        (folder / name).write_text("".join("\n".join(text) + "\n\n" for text in texts), "utf-8")
        return folder / name

    source = unpack("source", [each["source"] for each in documents])
    reference = unpack("reference", [each["target"] for each in documents])
    systems = [
        unpack(Path(name).name, [each["systems"][name] for each in documents])
        for name in documents[0]["systems"]
    ]
    corpora.run("compare", source, reference, *systems, reference, "--single-spaced", "-o", scores)


if __name__ == "__main__":
    typer.run(main)
