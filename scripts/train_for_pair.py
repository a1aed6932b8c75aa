"""Run `train-aligner` or `train-tagger` on a pair's training corpora.

Options that this script does not know go to the command.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import corpora

from spacy_pronoun.pronouns.pairs import get_pair


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("data", type=Path)
    parser.add_argument("pair")
    parser.add_argument("command", choices=["train-aligner", "train-tagger"])
    parser.add_argument("-o", "--output", required=True)
    parser.add_argument("--side", choices=["source", "target"], help="for train-tagger")
    parser.add_argument("--reusable", action="store_true", help="for a model that will be shipped")
    parser.add_argument("--sample", type=int, default=0, help="most segments of each corpus")
    return parser.parse_known_args()


def main():
    args, options = parse_arguments()
    pair = get_pair(args.pair)
    if args.output == "null" and args.side == "source" and pair.source_lang == "en":
        print("The shipped English tagger serves for the source.")
        return
    if args.output in ("null", "en-fr", args.pair):
        variable = f"{args.side}_tagger" if args.side else "aligner"
        sys.exit(f"Name the file to write: --vars.{variable} training/{args.pair}.{variable}")
    options += ["--source-lang", pair.source_lang, "--target-lang", pair.target_lang]
    if args.side:
        options += ["--side", args.side]
    if args.side == "target":
        options += ["--blind", ",".join([*pair.classes, *pair.spellings])]
    with TemporaryDirectory() as scratch:
        paths = [
            corpus.path
            for corpus in corpora.gather(args.data, args.pair, Path(scratch), args.sample)
            if corpus.split == "train" and corpus.name != "discomt"
            if corpus.kind == "reusable" or not args.reusable
        ]
        if not paths:
            sys.exit(f"{args.data} has no parallel text for {args.pair} that may be learnt from")
        corpora.run(args.command, *paths, "-o", args.output, *options)


if __name__ == "__main__":
    main()
