"""Learn the marker tables that ship, on the tokens that spaCy gives for ordinary text."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import spacy
import typer
from chunk_data import parallel_side, sample, tokenize

from spacy_pronoun.chunks import LANGUAGES, Marker, MarkerTable, learn_table, write_table
from spacy_pronoun.util.files import read_lines

# The sample has spaces around its apostrophes: `minute ' s`, `l ' objet`, `l' objet`.
ELISION = re.compile(r"(?<=\w) ?' (?=[aeiouyhàâéèêîôœ\d])", re.IGNORECASE)
FRENCH_ELISION = re.compile(r"\b([cdjlmnst]|\w*qu|aujourd) ?' ", re.IGNORECASE)
CLITIC = re.compile(r"(?<=\w) ' ?(?=(?:s|t|n|m|d|re|ve|ll|e[nrt]|ets|ens|erne)\b)")


def untokenize(words: list[str], lang: str) -> str:
    line = " ".join(words)
    if lang == "fr":
        return FRENCH_ELISION.sub(r"\1'", line)
    return (ELISION if lang == "it" else CLITIC).sub("'", line)


def other_genres(data: Path, lang: str) -> Iterator[str]:
    """Yield news and everyday sentences, where we have them: a parliament's words are few."""
    if lang in ("en", "fr"):
        side = "source" if lang == "en" else "target"
        for name in ("news", "novels"):
            yield from parallel_side(data / "parallel" / "en-fr" / f"{name}.jsonl.gz", side)
    if lang in ("en", "fr", "de"):
        name = "en-de.tsv.gz" if lang == "de" else "en-fr.memory.tsv.gz"
        for line in islice(read_lines(data / "tatoeba" / name), 0, None, 8):
            yield line.split("\t")[lang != "en"]


def best_of_both(*corpora: list[list[str]]) -> list[Marker]:
    """Return the 50 best markers of each tokenisation, so that a table serves for either."""
    found = {m.word: m for text in corpora for m in learn_table(text, phrases=False).markers}
    return sorted(found.values(), key=lambda marker: marker.score or 0)


def main(data: Path, output: Path) -> None:
    for lang in LANGUAGES:
        nlp = spacy.blank(lang)
        europarl = list(tokenize(nlp, (untokenize(words, lang) for words in sample(data, lang))))
        phrases = learn_table([*europarl, *tokenize(nlp, other_genres(data, lang))]).phrases
        markers = best_of_both(europarl, sample(data, lang))
        write_table(MarkerTable(markers, phrases, lang), output / f"{lang}.tsv")


if __name__ == "__main__":
    typer.run(main)
