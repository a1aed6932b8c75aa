"""Pick the short documents from which the checker's network learns, and annotate them.

    python scripts/checker_corpus.py DATA DEBIAN en-fr corpus/checker/en-fr

Each ends with a segment that has a pronoun on both sides. Some have the segments before it as
context, as running text does, and some stand alone, as the entries of a catalogue do. Only the
corpora that may be reused freely are read. Text that the resolver learnt from is left out, or the
network would learn to trust the resolver too far.
"""

import random
import re
from pathlib import Path

import typer
from antecedent_labels import labelled_texts
from debian_texts import PACKAGES, messages, single_spaced, text_key
from spacy.tokens import DocBin

import spacy_pronoun
from spacy_pronoun.checker.mentions import Mentions
from spacy_pronoun.formats import read_documents
from spacy_pronoun.pronouns.pairs import get_pair

DOCUMENTS = {
    "debian": 2000,
    "python-docs": 1100,
    "libreoffice-help": 700,
    "gnome-help": 200,
    "debian-handbook": 300,
    "europarl": 600,
    "europarl-speeches": 300,
    "dialogue": 400,
    "novels": 200,
    "stories": 60,
    "flores": 100,
    "suttas": 100,
    "tatoeba": 500,
}
"""The most documents to take from each corpus."""
ENGLISH_PRONOUN = re.compile(r"\b(it|they|them)\b", re.IGNORECASE)
CONTEXT_WORDS = 70
LONGEST_SEGMENT = 120
ALONE = 0.3
"""The share of documents that get no context."""
DEV_SHARE = 12


def corpus_files(data, pair):
    for name in DOCUMENTS:
        if name == "tatoeba":
            paths = [*data.glob(f"tatoeba/{pair}.tsv*"), *data.glob(f"tatoeba/{pair}.memory.*")]
        else:
            paths = data.glob(f"parallel/{pair}/{name}.*")
        yield from ((name, path) for path in paths)


def may_hold_pronoun(source, target, pair):
    if not ENGLISH_PRONOUN.search(source) or len(source.split()) > LONGEST_SEGMENT:
        return False
    return pair.grammar.may_hold_pronoun(target)


def debian_passages(debian, pair, learnt):
    found = {}
    for package in PACKAGES:
        found |= messages(debian / package, pair.target_lang)
    for source, target in found.items():
        if may_hold_pronoun(source, target, pair) and text_key(source) not in learnt:
            yield [(source, target)]


def passages(name, path, pair, learnt, rng):
    """Yield lists of segment pairs, of which the last may hold a pronoun to learn from."""
    for document in read_documents([path], target_lang=pair.target_lang):
        segments = document.segments
        for last, segment in enumerate(segments):
            if not may_hold_pronoun(segment.source, segment.target, pair):
                continue
            if text_key(single_spaced(segment.source)) in learnt:
                continue
            words = len(segment.source.split())
            first = last
            if name != "tatoeba" and rng.random() > ALONE:
                while first and words < CONTEXT_WORDS and last - first < 3:
                    first -= 1
                    words += len(segments[first].source.split())
            yield [(segment.source, segment.target) for segment in segments[first : last + 1]]


def main(data: Path, debian: Path, pair_name: str, output: Path):
    rng = random.Random(0)
    pair = get_pair(pair_name)
    unused = ["pronoun_slots", "pronoun_classifier", "pronoun_checker"]
    nlp = spacy_pronoun.load(pair_name, exclude=unused)
    docs = []
    learnt = labelled_texts(data)
    corpora = [("debian", debian_passages(debian, pair, learnt))]
    for name, path in corpus_files(data, pair_name):
        corpora.append((name, passages(name, path, pair, learnt, rng)))
    for name, own_passages in corpora:
        found = list(own_passages)
        rng.shuffle(found)
        own = []
        for segments in found:
            sources, targets = zip(*segments, strict=True)
            doc = nlp(spacy_pronoun.make_doc(nlp, sources, targets))
            mentions = Mentions(doc, pair.grammar, {})
            start = mentions.bitext.target_starts[-2]
            if any(q.is_open and q.pronoun.token >= start for q in mentions.questions):
                own.append(doc)
            if len(own) == DOCUMENTS[name]:
                break
        print(f"{name}: {len(own)} documents", flush=True)
        docs += own
    rng.shuffle(docs)
    output.mkdir(parents=True, exist_ok=True)
    held_out = len(docs) // DEV_SHARE
    DocBin(docs=docs[:held_out]).to_disk(output / "dev.spacy")
    DocBin(docs=docs[held_out:]).to_disk(output / "train.spacy")


if __name__ == "__main__":
    typer.run(main)
