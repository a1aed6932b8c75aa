"""Find a data folder's corpora for one language pair, and split them into train, dev and test.

DATA/parallel/PAIR/*             any bilingual format. `*.heldout.*` is dev, `*.test.*` is test
DATA/tatoeba/PAIR[.memory].*     unrelated sentences
DATA/discomt2015/{train,dev,test}/data-with-doc.csv      the shared task's files, for en-fr

A pair with no folder of its own reads that of the opposite direction, with the sides swapped.
Where there is no dev or no test data, a fifth of `ted.*`, or else of the largest corpus, is held
out for it.
"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

from spacy_pronoun.cli.main import main as command
from spacy_pronoun.formats import read_documents
from spacy_pronoun.pronouns.pairs import get_pair

TALKS = {"ted", "tedx", "discomt"}
"""TED text, which the pronoun paper learnt from."""

REUSABLE = {
    *"europarl europarl-2000 europarl-speeches novels stories flores suttas dialogue".split(),
    *"python-docs libreoffice-help gnome-help debian-handbook".split(),
    *"tatoeba stitched relaxed sample".split(),
}
"""The corpora whose licences let a model that learnt from them be shipped."""

REUSABLE_IN_ONE_PAIR = {("en-fr", "news")}
"""The French `news` is NTREX-128. The German one is mostly WMT's, which is for research only."""

TOKENIZED = {"novels", "europarl-2000"}

HELD_OUT = {1: "dev", 3: "test"}
"""Which of every five documents are held out."""
MOST_HELD_OUT = 10_000
"""A held-out set takes no further document once it has this many segments."""
PASSAGE = 50
"""A corpus of fewer than five documents is held out in passages of at most this many segments."""


class Corpus(NamedTuple):
    path: Path
    name: str
    split: str
    """train, dev or test."""
    kind: str
    """ted, reusable or restricted. A corpus that is not known here is restricted."""

    @property
    def options(self):
        """The options that `convert` needs for this corpus."""
        if self.name == "tatoeba":
            return ["--lone-sentences"]
        return ["--tokenized"] if self.name in TOKENIZED else []


def gather(data, pair_name, scratch, sample=0):
    """Return a pair's corpora. Those that are swapped, cut or split are written to `scratch`.

    sample: Read only this many segments of each training corpus but the talks; 0 reads all.
    """
    pair = get_pair(pair_name)
    languages = pair.source_lang, pair.target_lang
    own_folders = (name for name in (pair_name, "-".join(languages)) if find_corpora(data, name))
    folder = next(own_folders, None)
    swapped = folder is None
    if swapped:
        languages = languages[::-1]
        folder = "-".join(languages)
    corpora = find_corpora(data, folder)
    if pair_name != "en-fr":  # The task's files hold the classes of that pair alone.
        corpora = [corpus for corpus in corpora if corpus.name != "discomt"]
    training = [corpus for corpus in corpora if corpus.split == "train"]
    if not training:
        sys.exit(f"{data} has no training data for {pair_name}. The layout is:\n{__doc__}")
    missing = {"dev", "test"} - {corpus.split for corpus in corpora}
    donor = max(training, key=_suitability) if missing else None

    gathered = []
    for number, corpus in enumerate(corpora):
        limit = sample if corpus.split == "train" and corpus.kind != "ted" else 0
        if corpus.name == "discomt" or not (swapped or limit or corpus is donor):
            gathered.append(corpus)
            continue
        documents = _read(corpus.path, languages, swapped, limit)
        splits = _hold_out(documents, missing) if corpus is donor else {corpus.split: documents}
        for split, part in splits.items():
            path = scratch / f"{number}-{corpus.name}.{split}.jsonl"
            write_documents(part, path)
            gathered.append(corpus._replace(path=path, split=split))
    return gathered


def find_corpora(data, folder):
    """Return the files that the data folder has under a pair's name."""
    found = []
    for path in sorted(data.glob(f"parallel/{folder}/[!.]*")):
        name, *parts = path.name.split(".")
        split = "dev" if "heldout" in parts else "test" if "test" in parts else "train"
        found.append((path, name, split))
    for path in [*data.glob(f"tatoeba/{folder}.tsv*"), *data.glob(f"tatoeba/{folder}.memory.*")]:
        found.append((path, "tatoeba", "train"))
    for split in ("train", "dev", "test"):
        path = data / "discomt2015" / split / "data-with-doc.csv"
        if folder == "en-fr" and path.is_file():
            found.append((path, "discomt", split))
    return [Corpus(path, name, split, _kind(name, folder)) for path, name, split in found]


def write_documents(documents, path):
    """Write JSONL. A document is a list of (source, target) segments."""
    with path.open("w", encoding="utf-8") as file:
        for number, segments in enumerate(documents):
            source, target = zip(*segments, strict=True)
            print(json.dumps({"id": number, "source": source, "target": target}), file=file)


def run(*arguments):
    """Run a `spacy-pronoun` command in this process, which saves loading spaCy for each."""
    sys.argv[1:] = map(str, arguments)
    try:
        command()
    except SystemExit as stop:
        if stop.code:
            raise


def _kind(name, folder):
    if name in TALKS:
        return "ted"
    reusable = name in REUSABLE or (folder, name) in REUSABLE_IN_ONE_PAIR
    return "reusable" if reusable else "restricted"


def _suitability(corpus):
    """Rank corpora for holding out: talks first, then running text, then by size."""
    running_text = corpus.name not in ("tatoeba", "discomt")
    return corpus.name == "ted", running_text, corpus.path.stat().st_size


def _read(path, languages, swapped, limit):
    source_lang, target_lang = languages
    count = 0
    for document in read_documents([path], source_lang=source_lang, target_lang=target_lang):
        segments = document.segments[: limit - count] if limit else document.segments
        yield [(s.target, s.source) if swapped else (s.source, s.target) for s in segments]
        count += len(segments)
        if count == limit:
            return


def _hold_out(documents, missing):
    """Return the documents by split: train, and those that are `missing`."""
    documents = list(documents)
    if len(documents) < 5:
        segments = [segment for document in documents for segment in document]
        size = max(1, min(PASSAGE, len(segments) // 5))
        documents = [segments[start : start + size] for start in range(0, len(segments), size)]
    splits = {}
    sizes = dict.fromkeys(missing, 0)
    for number, document in enumerate(documents):
        split = HELD_OUT.get(number % 5)
        if split in missing and sizes[split] < MOST_HELD_OUT:
            sizes[split] += len(document)
        else:
            split = "train"
        splits.setdefault(split, []).append(document)
    return splits
