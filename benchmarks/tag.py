"""Compare the shipped taggers with their teachers: agreement, and words a second on one core.

python benchmarks/tag.py ted.heldout.jsonl.gz --english en_core_web_sm --french fr_core_news_md
"""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc
from timing import timed

from spacy_pronoun import Bitext, make_doc
from spacy_pronoun.formats import read_documents
from spacy_pronoun.pipeline.teachers import load_tagging_pipeline


def taught(teacher: Language, sentences: list[list[str]]) -> tuple[list, float]:
    docs = [Doc(teacher.vocab, words=words) for words in sentences]
    _, seconds = timed(lambda: list(teacher.pipe(docs)))
    return [token for doc in docs for token in doc], seconds


def cut(words: list[str], starts: Iterable[int]) -> list[list[str]]:
    return [words[start:end] for start, end in pairwise(starts)]


def report(name: str, matches: list[bool]) -> None:
    print(f"{name:22}{100 * sum(matches) / len(matches):6.1f}% of {len(matches):,}")


def report_speed(name: str, words: int, ours: float, theirs: float) -> None:
    print(f"{name:22}{words / ours:,.0f} words/s, {theirs / ours:.0f} times the teacher")


def main(corpus: Path, english: str = "en_core_web_sm", french: str = "fr_core_news_md") -> None:
    nlp = spacy.blank("fr")
    source_tagger, target_tagger = nlp.add_pipe("source_tagger"), nlp.add_pipe("target_tagger")
    nlp(make_doc(nlp, "Warm up.", "Chauffer."))
    docs = [
        make_doc(nlp, [s.source for s in document.segments], [s.target for s in document.segments])
        for document in read_documents([corpus])
    ]
    _, source_seconds = timed(lambda: list(source_tagger.pipe(docs)))
    _, target_seconds = timed(lambda: list(target_tagger.pipe(docs)))
    bitexts = list(map(Bitext, docs))

    sentences = [words for b in bitexts for words in cut(b.source_words, b.source_starts)]
    gold, seconds = taught(load_tagging_pipeline(english), sentences)
    tags = [tag for bitext in bitexts for tag in bitext.source_tags]
    report("English tags", [tag == token.tag_ for tag, token in zip(tags, gold, strict=True)])
    report_speed("source_tagger", len(tags), source_seconds, seconds)

    sentences = [words for b in bitexts for words in cut([t.text for t in b.doc], b.target_starts)]
    gold, seconds = taught(load_tagging_pipeline(french), sentences)
    pairs = list(zip((token for doc in docs for token in doc), gold, strict=True))
    report("French POS", [ours.pos == theirs.pos for ours, theirs in pairs])
    nouns = [(a.morph, b.morph) for a, b in pairs if a.pos_ == b.pos_ == "NOUN"]
    for feature in "Gender", "Number":
        matches = [a.get(feature) == b.get(feature) for a, b in nouns if b.get(feature)]
        report(f"French noun {feature.lower()}", matches)
    report_speed("target_tagger", len(pairs), target_seconds, seconds)


if __name__ == "__main__":
    typer.run(main)
