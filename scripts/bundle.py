"""Give a component of a shipped pipeline newly trained weights.

    python scripts/bundle.py training/checker/model-last pronoun_checker en-fr

The shipped settings stay, since a classifier is trained without the resolver that it asks later.
Those that differ from the trained pipeline's are listed. A pipeline that extends another, such as
en-fr-trf, holds only the component's head.
"""

from pathlib import Path

import spacy
import typer
from spacy.util import dict_to_dot, load_meta

import spacy_pronoun
from spacy_pronoun.bundled import BUNDLED


def main(trained: Path, component: str, name: str):
    nlp = spacy.load(trained)
    pipe = nlp.get_pipe(component)
    folder = BUNDLED / name / component
    folder.mkdir(exist_ok=True)
    if "extends" in load_meta(BUNDLED / name / "meta.json"):
        pipe.to_disk(folder, exclude=["vocab", "model"])
        pipe.model.get_ref("head").to_disk(folder / "head")
    else:
        pipe.to_disk(folder, exclude=["vocab"])

    shipped = settings(spacy_pronoun.load(name), component)
    for key, value in settings(nlp, component).items():
        if shipped.get(key) != value:
            print(f"{name} keeps {key} = {shipped.get(key)!r}; the training had {value!r}")


def settings(nlp, component):
    return dict_to_dot(nlp.config.interpolate()["components"][component])


if __name__ == "__main__":
    typer.run(main)
