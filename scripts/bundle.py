"""Put a trained component into a shipped pipeline, in place of the one that is there.

python scripts/bundle.py training/checker/model-last pronoun_checker en-fr
"""

from pathlib import Path

import spacy
import typer

import spacy_pronoun
from spacy_pronoun.bundled import BUNDLED

ORDER = ["pronoun_classifier", "pronoun_checker"]


def main(trained: Path, component: str, name: str):
    nlp = spacy_pronoun.load(name, exclude=[component])
    later = [pipe for pipe in ORDER[ORDER.index(component) + 1 :] if pipe in nlp.pipe_names]
    place = {"before": later[0]} if later else {}
    nlp.add_pipe(component, source=spacy.load(trained), **place)
    # The tokenizer is spaCy's own and the vocabulary is empty: both are rebuilt on loading.
    unchanged = [pipe for pipe in nlp.pipe_names if pipe != component]
    nlp.to_disk(BUNDLED / name, exclude=["tokenizer", "vocab", *unchanged])


if __name__ == "__main__":
    typer.run(main)
