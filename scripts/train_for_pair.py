"""Run `train-aligner` or `train-tagger` on a pair's reusable training corpora.

Usage: train_for_pair.py DATA PAIR COMMAND [OPTION...]
"""

import sys
from pathlib import Path

from prepare_corpus import REUSABLE, find_corpora, run

from spacy_pronoun.pronouns.pairs import get_pair


def main(data, name, command, *options):
    pair = get_pair(name)
    corpora = find_corpora(Path(data), name)
    paths = [path for path, corpus, split, _ in corpora if split == "train" and corpus in REUSABLE]
    options += ("--source-lang", pair.source_lang, "--target-lang", pair.target_lang)
    if "target" in options:
        options += ("--blind", ",".join([*pair.classes, *pair.spellings]))
    run("-m", "spacy_pronoun", command, *paths, *options)


if __name__ == "__main__":
    main(*sys.argv[1:])
