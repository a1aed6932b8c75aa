"""Build the German noun lexicon that ships in the package.

The dictionary is a table of form, lemma, gender and number. It lists rare genders beside the
usual ones, so the corpora vote on which to keep. A compound that follows its last part is left
out. `spacy_pronoun/lang/de/lexicon.py` explains the letters that describe a form.
"""

import csv
import gzip
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import Annotated

import typer

from spacy_pronoun.formats import read_documents
from spacy_pronoun.lang.de import lexicon, noun_classes
from spacy_pronoun.lang.de.declension import DETERMINERS, MASCULINE_AND_NEUTER_GENITIVES, PLURAL
from spacy_pronoun.lang.lexicons import write_lexicon

CREDIT = (
    "Derived from the German Wiktionary through the german-nouns list, CC BY-SA 4.0. "
    "Rare genders and regular compounds were removed, and some words were added."
)
NOUN = re.compile(r"[A-ZÄÖÜ][a-zäöüßé]+(-[A-ZÄÖÜa-zäöüß]+)*|[A-Z]-[A-Z][a-zäöüß]+")
DETERMINER_AND_NOUN = re.compile(r"(?<!, )\b(\w+) (?=([A-ZÄÖÜ][\w-]+))")
LEAST_VOTES = 8
"""A noun keeps all its genders unless the corpora show its gender this often."""
LEAST_SHARE = 0.03
"""The share of the votes that a gender needs to stay."""
MARKS = lexicon.PERSON + lexicon.EITHER_SEX + lexicon.GROUP


def read_dictionary(path):
    """Return the form, lemma, gender and number of each row, in lower case."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [
            (form.lower(), lemma.lower(), gender, number)
            for form, lemma, gender, number in rows
            if NOUN.fullmatch(form)
        ]


def count_genders(corpora, singulars):
    """Count the genders that each singular's determiners show beyond doubt."""
    pairs = Counter()
    for corpus in corpora:
        for document in read_documents([corpus], source_lang="en", target_lang="de"):
            for segment in document.segments:
                pairs.update(DETERMINER_AND_NOUN.findall(segment.target))
    votes = defaultdict(Counter)
    for (determiner, noun), count in pairs.items():
        cells = DETERMINERS.get(determiner.lower(), frozenset())
        columns = {cell.column for cell in cells - MASCULINE_AND_NEUTER_GENITIVES}
        genders = singulars.get(noun.lower(), set())
        if PLURAL in columns and lexicon.PLURAL_LETTER in genders:
            continue
        fitting = [letter for letter in genders if lexicon.GENDER_LETTERS.get(letter) in columns]
        if len(fitting) == 1:
            votes[noun.lower()][fitting[0]] += count
    return votes


def drop_rare_genders(rows, corpora):
    """Remove the genders that the corpora all but never use."""
    readings = defaultdict(set)
    for form, _, gender, number in rows:
        readings[form].add(lexicon.PLURAL_LETTER if number == "p" else gender)
    votes = count_genders(corpora, readings)

    def is_rare(lemma, gender):
        counts = votes.get(lemma, Counter())
        return counts.total() >= LEAST_VOTES and counts[gender] < LEAST_SHARE * counts.total()

    return [
        (form, lemma, gender, number)
        for form, lemma, gender, number in rows
        if not (gender and is_rare(lemma, gender))
    ]


def add_loanwords(rows):
    for gender, words in noun_classes.LOANWORDS.items():
        for word in words.split():
            rows.append((word, word, gender, "s"))
            rows.append((word + "s", word, gender, "s"))
            rows.append((word if word.endswith("er") else word + "s", word, gender, "p"))


def describe_forms(rows):
    """Return the letters of each form."""
    lemmas = {(lemma, gender) for _, lemma, gender, _ in rows}
    people = set(noun_classes.PEOPLE | noun_classes.EITHER_SEX)
    for lemma, gender in lemmas:
        if gender == "m" and lemma not in noun_classes.DEVICES:
            twin = noun_classes.feminine_twin(lemma)
            if (twin, "f") in lemmas:
                people |= {lemma, twin}
    marked = {
        lexicon.PERSON: people,
        lexicon.EITHER_SEX: noun_classes.EITHER_SEX,
        lexicon.GROUP: noun_classes.GROUPS,
    }
    letters = defaultdict(set)
    for form, lemma, gender, number in rows:
        if number == "p":
            letters[form].add(lexicon.PLURAL_LETTER)
        elif gender:
            has_ending = form != lemma and form.startswith(lemma)
            letters[form].add(gender.upper() if has_ending else gender)
        else:
            continue
        letters[form].update(mark for mark, words in marked.items() if lemma in words)
    return {form: "".join(sorted(own)) for form, own in letters.items()}


def drop_compounds(descriptions):
    """Leave out each form that its last part describes, going from short forms to long ones."""
    kept = {}
    for form in sorted(descriptions, key=lambda form: (len(form), form)):
        own = descriptions[form]
        derived = lexicon.describe(form.rpartition("-")[2], kept)
        # A compound of a word for anyone or for a group is such a word too.
        is_inherited = set(derived) & {lexicon.EITHER_SEX, lexicon.GROUP}
        if derived != own and not (is_inherited and derived.strip(MARKS) == own.strip(MARKS)):
            kept[form] = own
    # A longer form that was kept may have come to hide the last part of one that was left out.
    while hidden := {
        form: own
        for form, own in descriptions.items()
        if lexicon.describe(form, kept).strip(MARKS) != own.strip(MARKS) and "-" not in form
    }:
        kept |= hidden
    return kept


def main(dictionary: Path, corpora: list[Path], output: Annotated[Path, typer.Option("-o")]):
    rows = drop_rare_genders(read_dictionary(dictionary), corpora)
    add_loanwords(rows)
    descriptions = describe_forms(rows)
    kept = drop_compounds(descriptions)
    write_lexicon(output, kept, CREDIT)
    print(f"Wrote {output}: {len(kept):,} entries describe {len(descriptions):,} forms")


if __name__ == "__main__":
    typer.run(main)
