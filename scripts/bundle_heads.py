"""Ship the heads of an encoder classifier and checker, without the pipeline that they extend."""

from pathlib import Path

import spacy
import srsly
import typer
from thinc.api import Config

from spacy_pronoun.bundled import BUNDLED


def main(classifier: Path, checker: Path, output: Path, extends: str = "en-fr"):
    components = {}
    for name, folder in (("pronoun_classifier", classifier), ("pronoun_checker", checker)):
        nlp = spacy.load(folder)
        pipe = nlp.get_pipe(name)
        (output / name).mkdir(parents=True, exist_ok=True)
        pipe.to_disk(output / name, exclude=["vocab", "model"])
        pipe.model.get_ref("head").to_disk(output / name / "head")
        components[name] = nlp.config.interpolate()["components"][name]
        del components[name]["model"]["base"]
    Config({"components": components}).to_disk(output / "config.cfg")
    meta = srsly.read_json(BUNDLED / extends / "meta.json")
    meta = {key: meta[key] for key in ("lang", "version", "spacy_version", "license")}
    meta |= {
        "name": output.name.replace("-", "_"),
        "description": f"{extends}, with the evidence of a pretrained encoder.",
        "requirements": ["torch", "transformers"],
        "extends": extends,
    }
    srsly.write_json(output / "meta.json", meta)


if __name__ == "__main__":
    typer.run(main)
