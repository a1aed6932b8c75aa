"""Keep the documents of a `.spacy` file that teach an encoder's head most for their length.

An encoder reads some 1,500 words a second, so it cannot read all of Europarl. Rare classes count
for more, and only the words within reach of a slot cost anything.
"""

from collections import Counter
from pathlib import Path
from typing import Annotated

import numpy as np
import spacy
import typer
from spacy.tokens import DocBin

from spacy_pronoun.pronouns.gold_docs import read_docs
from spacy_pronoun.pronouns.slots import PRONOUNS_KEY
from spacy_pronoun.util.outputs import atomic_path

REACH = 70


def main(
    corpus: Path,
    output: Path,
    words: Annotated[int, typer.Option(help="How many words the encoder may read.")],
    ignore: Annotated[list[str] | None, typer.Option(help="A class that earns nothing.")] = None,
) -> None:
    nlp = spacy.blank("xx")
    labels, costs = [], []
    for doc in read_docs(nlp, corpus):
        slots = doc.spans[PRONOUNS_KEY]
        labels.append([span.label_ for span in slots])
        gaps = np.diff([0, *(span.start for span in slots)])
        costs.append(int(gaps.clip(max=REACH).sum()) + min(len(doc), 15))
    counts = Counter(label for own in labels for label in own)
    worth = {label: n**-0.6 * (label not in (ignore or ())) for label, n in counts.items()}
    gains = np.array([sum(worth[label] for label in own) for own in labels]) / np.add(costs, REACH)
    order = np.argsort(-gains * np.random.default_rng(0).lognormal(0, 0.5, len(gains)))
    chosen = set(order[np.cumsum(np.array(costs)[order]) <= words].tolist())
    sample = DocBin(docs=(doc for i, doc in enumerate(read_docs(nlp, corpus)) if i in chosen))
    with atomic_path(output) as scratch:
        sample.to_disk(scratch)
    kept = Counter(label for i in chosen for label in labels[i])
    print(f"{output}: {len(chosen)} documents, {kept.total()} slots, {dict(kept.most_common())}")


if __name__ == "__main__":
    typer.run(main)
