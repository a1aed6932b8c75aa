"""Join a trained classifier and a trained checker into one pipeline folder."""

from pathlib import Path

import spacy
import typer


def main(classifier: Path, checker: Path, output: Path):
    parts = spacy.load(classifier, exclude=["pronoun_checker"])
    elisions = {"@callbacks": "spacy_pronoun.FrenchElisions.v1"}
    settings = {"batch_size": parts.batch_size, "after_creation": elisions}
    nlp = spacy.blank(parts.lang, config={"nlp": settings})
    for name in parts.pipe_names:
        nlp.add_pipe(name, source=parts)
    nlp.add_pipe("pronoun_checker", source=spacy.load(checker))
    nlp.meta.update(name=output.name.replace("-", "_"), version="0.1.0", license="MIT")
    nlp.meta["description"] = "Predicts and checks the French translations of it and they."
    output.mkdir(parents=True, exist_ok=True)
    # The tokenizer is spaCy's own and the vocabulary is empty: both are rebuilt on loading.
    nlp.to_disk(output, exclude=["tokenizer", "vocab"])


if __name__ == "__main__":
    typer.run(main)
