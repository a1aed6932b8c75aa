"""Reads the passages with labelled antecedents that the resolver learns from.

assets/antecedents/corpora.tsv.gz holds labels for passages of the reusable corpora, and none of
their text. A row names the corpus and the document, then the segment and character at which the
passage starts and ends. A label such as 40>12 says that the pronoun at character 40 of the passage
stands for the noun at character 12. Characters are counted with single spaces between words.

assets/antecedents/debian.tsv.gz holds such labels for texts of Debian's packages. A row names the
package, and the text by its hash.

assets/antecedents/written.txt.gz holds passages that were written for this purpose. There,
`key[1]` is the antecedent of `it{1}`.

A `-` means that the pronoun stands for no noun, and `?` that its noun is not in the passage.
The antecedent of a coordination is its conjunction. All labels are model-labelled.
"""

import json
import re
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from debian_texts import english_texts, single_spaced, text_key

from spacy_pronoun.formats.markup import read_markup
from spacy_pronoun.ml.resolver.spelling import spell_plainly
from spacy_pronoun.util.files import read_lines

FOLDER = Path(__file__).parent.parent / "assets" / "antecedents"
NO_NOUN = "-"
OUTSIDE = "?"
MARK = re.compile(r"\[(\d)\]|\{([\d?-])\}")
LAST_WORD = re.compile(r"\w+\W*$")


class Passage(NamedTuple):
    corpus: str
    document: str
    text: str
    labels: list[tuple[int, int | str]]
    """Each pronoun's offset, with its antecedent's offset or NO_NOUN or OUTSIDE."""


def read_passages(data: Path, debian: Path) -> list[Passage]:
    """Return all the passages, with their markup read."""
    passages = [*from_corpora(data), *from_debian(debian), *written()]
    return [plain for plain in map(without_markup, passages) if plain.labels]


def from_corpora(data: Path):
    for line in read_lines(FOLDER / "corpora.tsv.gz"):
        corpus, document, *bounds, labels = line.split("\t")
        first, start, last, end = map(int, bounds)
        segments = english_documents(data, corpus)[document][first : last + 1]
        segments[-1] = segments[-1][:end]
        segments[0] = segments[0][start:]
        yield Passage(corpus, document, single_spaced(" ".join(segments)), read_labels(labels))


def from_debian(debian: Path):
    """A text that a later version of its package has changed is left out."""
    rows = (line.split("\t") for line in read_lines(FOLDER / "debian.tsv.gz"))
    for package, own_rows in groupby(rows, itemgetter(0)):
        texts = english_texts(debian / package)
        for _, key, labels in own_rows:
            if key in texts:
                yield Passage("debian", key, texts[key], read_labels(labels))


def labelled_texts(data: Path) -> set[str]:
    """Return the `text_key` of each segment and each Debian text that has labels."""
    keys = {line.split("\t")[1] for line in read_lines(FOLDER / "debian.tsv.gz")}
    for line in read_lines(FOLDER / "corpora.tsv.gz"):
        corpus, document, first, _, last, *_ = line.split("\t")
        segments = english_documents(data, corpus)[document][int(first) : int(last) + 1]
        keys.update(text_key(single_spaced(segment)) for segment in segments)
    return keys


def read_labels(labels: str) -> list[tuple[int, int | str]]:
    pairs = [label.split(">") for label in labels.split()]
    return [(int(pronoun), int(noun) if noun.isdigit() else noun) for pronoun, noun in pairs]


@cache
def english_documents(data: Path, corpus: str) -> dict[str, list[str]]:
    if corpus.startswith("tatoeba"):
        lines = read_lines(data / f"{corpus}.tsv.gz")
        return {str(number): line.split("\t")[:1] for number, line in enumerate(lines, 1)}
    records = map(json.loads, read_lines(data / "parallel" / f"{corpus}.jsonl.gz"))
    return {record["id"]: record["source"] for record in records}


def written():
    for number, line in enumerate(read_lines(FOLDER / "written.txt.gz"), 1):
        nouns = {NO_NOUN: NO_NOUN, OUTSIDE: OUTSIDE}
        pronouns = []
        for mark in MARK.finditer(line):
            word = LAST_WORD.search(MARK.sub("", line[: mark.start()]))
            if mark[1]:
                nouns[mark[1]] = word.start()
            else:
                pronouns.append((word.start(), mark[2]))
        labels = [(pronoun, nouns[name]) for pronoun, name in pronouns if name in nouns]
        yield Passage("written", str(number), MARK.sub("", line), labels)


def without_markup(passage: Passage) -> Passage:
    plain = read_markup(passage.text)
    moved = {NO_NOUN: NO_NOUN, OUTSIDE: OUTSIDE}
    for index in range(len(plain.text)):
        moved |= dict.fromkeys(range(*plain.place(index)), index)
    labels = [
        (moved[pronoun], moved[noun])
        for pronoun, noun in passage.labels
        if pronoun in moved and noun in moved and plain.text[moved[pronoun]].isalpha()
    ]
    return passage._replace(text=spell_plainly(plain.text), labels=labels)
