"""Make English-French training documents of kinds that the reusable corpora lack."""

import random
import re
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import spacy
import typer
from corpora import write_documents

from spacy_pronoun import Bitext, make_doc
from spacy_pronoun.formats import read_documents

app = typer.Typer()

PRONOUNS = {"Masc Sing": "Il", "Fem Sing": "Elle", "Masc Plur": "Ils", "Fem Plur": "Elles"}
# Openings that need no noun before them, and how many documents each gives.
UNRELATED = {("It", "Il"): 3, ("He", "Il"): 1, ("She", "Elle"): 1}
PERSON = re.compile(
    r"\b(?:(?:I'm|I am|[Hh]e is|[Ss]he is|[Hh]e's|[Ss]he's) (?:an?|my|the) (\w+)\.|(\w+) who\b)"
)
SUBJECT = re.compile(r"((?:MD|VB[DPZ]) )?(?:DT|PRP\$) NNS? (?(1)(?!NN|IN|POS|CC)|(?:MD|VB[DPZ]) )")


class Sentence(NamedTuple):
    source: list[str]
    tags: list[str]
    target: list[str]
    pos: list[str]
    nouns: dict[tuple[int, int], tuple[str, str, str]]
    """For each link between two nouns: both words, and the target's gender and number."""


def annotate(documents):
    nlp = spacy.blank("fr")
    nlp.add_pipe("source_tagger")
    nlp.add_pipe("target_tagger")
    nlp.add_pipe("word_aligner").initialize(path="en-fr")
    for document in documents:
        sides = zip(
            *((s.source, " ".join(s.target.split())) for s in document.segments), strict=True
        )
        doc = nlp(make_doc(nlp, *sides))
        bitext = Bitext(doc)
        words, tags = bitext.source_words, bitext.source_tags
        bounds = pairwise(bitext.source_starts.tolist()), pairwise(bitext.target_starts.tolist())
        for (a, b), (c, d), links in zip(*bounds, bitext.segment_links(), strict=True):
            target = doc[c:d]
            nouns = {
                (i, j): (words[a + i].lower(), target[j].lower_, kind(target[j]))
                for i, j in links
                if tags[a + i] in ("NN", "NNS") and target[j].pos_ == "NOUN"
            }
            texts, pos = [t.text for t in target], [t.pos_ for t in target]
            yield Sentence(words[a:b], tags[a:b], texts, pos, nouns)


def kind(token):
    return " ".join(token.morph.get("Gender") + token.morph.get("Number"))


def pronominalize(sentence, persons):
    """Turn `The door is open` into `It is open` on both sides, and say which noun went."""
    match = SUBJECT.match(" ".join(sentence.tags))
    start = int(bool(match and match[1]))
    noun = sentence.nouns.get((start + 1, 1))
    if not match or not noun or noun[2] not in PRONOUNS or sentence.pos[0] != "DET":
        return None
    plural, rest = noun[2].endswith("Plur"), sentence.target[2:]
    if plural != (sentence.tags[start + 1] == "NNS") or (noun[0] in persons and not plural):
        return None
    if not rest or sentence.pos[2] in ("ADJ", "ADP", "DET", "NOUN", "PUNCT", "CCONJ"):
        return None
    inverted = any(re.search(r"-(il|elle)s?$", word) for word in rest[:5])
    if inverted != bool(start):
        return None
    subject = "they" if plural else "it"
    source = [*sentence.source[:start], subject, *sentence.source[start + 2 :]]
    target = rest if inverted else [PRONOUNS[noun[2]], *rest]
    return noun, *([side[0].capitalize(), *side[1:]] for side in (source, target))


@app.command()
def stitch(sentences: Path, output: Path, copies: int = 3):
    """Short everyday documents: a sentence with a noun, then one about it with a pronoun.

    Others go on with a person or an impersonal il instead. The output is tokenised.
    """
    rng = random.Random(0)
    corpus = list(annotate(read_documents([sentences])))
    text = "\n".join(" ".join(s.source).replace(" '", "'").replace(" .", ".") for s in corpus)
    persons = {a or b for a, b in PERSON.findall(text)}
    mentions = defaultdict(list)
    for sentence in corpus:
        for noun in sentence.nouns.values():
            mentions[noun].append(sentence)

    with_nouns = [sentence for sentence in corpus if sentence.nouns]

    def documents():
        for sentence in corpus:
            if found := pronominalize(sentence, persons):
                noun, *second = found
                others = [other for other in mentions[noun] if other.source != sentence.source]
                # Questions, with their inversions, are scarce in every corpus.
                wanted = copies * (4 if sentence.source[-1] == "?" else 1)
                for first in rng.sample(others, min(wanted, len(others))):
                    before = [*rng.sample(corpus, rng.randrange(3)), first]
                    pairs = [*((s.source, s.target) for s in before), second]
                    yield [tuple(map(" ".join, pair)) for pair in pairs]
        for sentence in corpus:
            opening = sentence.source[0], sentence.target[0]
            for _ in range(UNRELATED.get(opening, 0)):
                pairs = [*rng.sample(with_nouns, rng.randrange(1, 3)), sentence]
                yield [(" ".join(s.source), " ".join(s.target)) for s in pairs]

    write_documents(documents(), output)


@app.command()
def relax(formal: Path, output: Path):
    """Documents in which *it* is cela, with most of their cela turned into ça, as in speech."""
    rng = random.Random(0)
    cela, it = re.compile(r"\b([Cc])ela\b"), re.compile(r"\b[Ii]t\b")

    def documents():
        for document in read_documents([formal]):
            if any(cela.search(s.target) and it.search(s.source) for s in document.segments):
                share = rng.uniform(0.5, 1.2)

                def spoken(match, share=share):
                    return {"C": "Ça", "c": "ça"}[match[1]] if rng.random() < share else match[0]

                yield [(s.source, cela.sub(spoken, s.target)) for s in document.segments]

    write_documents(documents(), output)


if __name__ == "__main__":
    app()
