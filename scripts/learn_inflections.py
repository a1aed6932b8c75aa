"""Learn the French inflection table that repair uses.

    python scripts/learn_inflections.py CORPUS... --lexicon fr.lefff-agreeing.tsv.gz -o fr.tsv.gz

The shipped tagger finds the adjectives and participles. Each is paired, by analogy with a model,
with an attested feminine; the nouns that the two forms follow must bear the pairing out.
The Lefff (Sagot, LGPL-LR) then corrects those pairs, and adds the ones that the corpora lack.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer
from rapidfuzz.distance import Prefix

from spacy_pronoun import analogy
from spacy_pronoun.formats import read_documents
from spacy_pronoun.lang.fr.inflection import Inflections, Pair
from spacy_pronoun.pipeline.tagger_pipe import BUNDLED
from spacy_pronoun.tagging.labels import parse
from spacy_pronoun.tagging.sampling import rough_words
from spacy_pronoun.tagging.tagger import Tagger
from spacy_pronoun.util.files import read_lines

# One model for each way of forming a feminine. A word must share the ending after the hyphen.
MODELS = """grand-:grande heur-eux:heureuse acti-f:active bo-n:bonne lég-er:légère
nature-l:naturelle créa-teur:créatrice tromp-eur:trompeuse
publ-ic:publique bl-anc:blanche l-ong:longue ne-t:nette compl-et:complète ba-s:basse b-eau:belle
jal-oux:jalouse ai-gu:aiguë diss-ous:dissoute"""
IRREGULAR = """fou:folle mou:molle doux:douce faux:fausse roux:rousse vieux:vieille sec:sèche
frais:fraîche bref:brève grec:grecque turc:turque caduc:caduque malin:maligne bénin:bénigne
favori:favorite dû:due rigolo:rigolote tiers:tierce maître:maîtresse traître:traîtresse
fin:fine nul:nulle chic:chic marron:marron cool:cool
sympa:sympa snob:snob kaki:kaki ok:ok debout:debout"""
FEMININE_ENDING = re.compile(r"(é|[ae]nt|i|[^qg]u|eus|tric|ienn|ell|iv|ain)e$")
MASCULINE = {"il", "ils", "c'", "ce"}
FEMININE = {"elle", "elles"}
COMMON = 5
"""A word that the corpora hold this often, but not as an adjective, is left out."""
BEING = {"est", "sont", "était", "étaient", "sera", "seront", "soit", "soient", "serait"}


class Usage:
    """How often each form occurs, as an adjective or participle, and with either gender."""

    def __init__(self, sentences: Iterable[str]) -> None:
        self.forms: Counter[str] = Counter()
        self.adjectives: Counter[str] = Counter()
        self.genders: dict[str, Counter[str]] = defaultdict(Counter)
        tagger = Tagger.load(BUNDLED / "en-fr" / "target_tagger" / "model")
        sentences = iter(sentences)
        while batch := list(islice(sentences, 1000)):
            words = rough_words(" . ".join(batch))
            self.forms.update(words)
            self._count(words, tagger(words))

    def _count(self, words: list[str], labels: list[str]) -> None:
        gender = ""
        for word, label in zip(words, labels, strict=True):
            tag, features = parse(label)
            if tag == "ADJ" or "Tense=Past|VerbForm=Part" in label:
                self.adjectives[word] += 1
                self.genders[word][gender] += 1
            elif tag == "NOUN":
                gender = features.get("Gender", "")
            elif word in MASCULINE or word in FEMININE:
                gender = "Masc" if word in MASCULINE else "Fem"
            elif tag != "ADV" and word not in BEING:
                gender = ""

    def is_adjective(self, word: str) -> bool:
        return self.adjectives[word] > 0.03 * self.forms[word]

    def masculine_share(self, word: str) -> float:
        """How much of a word's use, in either number, is masculine; low for want of evidence."""
        genders = self.genders[word] + self.genders[word + "s"]
        return genders["Masc"] / (genders["Masc"] + genders["Fem"] + 2)

    def is_feminine(self, word: str, masculine: str) -> bool:
        if FEMININE_ENDING.search(word):
            return self.masculine_share(word) < 0.6
        displaced = self.genders[word]["Masc"] > 2 * self.adjectives[masculine]
        return self.masculine_share(word) < 0.3 and not displaced

    def attested(self, word: str) -> int:
        return self.forms[word] + self.forms[word + "s"]


def find_pairs(usage: Usage) -> list[Pair]:
    """Return the pairs, the commonest first."""
    models = [model.split(":") for model in MODELS.split()]
    models = [(*masculine.split("-"), feminine) for masculine, feminine in models]
    pairs = dict(pair.split(":") for pair in IRREGULAR.split())
    words = {word for word in usage.adjectives if word.replace("-", "").isalpha()}
    words = {word for word in words if usage.is_adjective(word)}
    words |= {word[:-1] for word in words if word.endswith(("és", "es"))}
    guesses = [
        (stem + ending, feminine, word)
        for word in sorted(words - pairs.keys())
        for stem, ending, feminine in models
        if word.endswith(ending) and not word.endswith(("e", "és", "es")) and len(word) > 1
        if not (word.endswith("s") and usage.adjectives[word[:-1]] > usage.adjectives[word])
    ]
    options = defaultdict(list)
    for (model, feminine, word), found in zip(guesses, analogy.solve_batch(guesses), strict=True):
        changed = len(model) - Prefix.similarity(model, feminine)
        for other in found:
            at_end = other.startswith(word[: len(word) - changed])
            if at_end and usage.attested(other) and usage.is_feminine(other, word):
                uses = usage.adjectives[other] + usage.adjectives[other + "s"]
                if uses or word.endswith(("é", "ant")):
                    options[word].append((uses, other))
    pairs |= {word: max(found)[1] for word, found in options.items()}
    feminines = set(pairs.values())
    for word in sorted(words - feminines - pairs.keys()):
        masculine = usage.masculine_share(word) >= 0.15 and not FEMININE_ENDING.search(word)
        if word.endswith("e") and masculine and usage.attested(word) > 1:
            pairs[word] = word
    return sorted(pairs.items(), key=lambda pair: (-usage.adjectives[pair[0]], pair))


def read_lexicon_pairs(path: Path) -> tuple[dict[str, str], set[str]]:
    """Return the feminine of each masculine singular that has just one, and the plural forms."""
    singulars: dict[tuple[str, str], set[str]] = defaultdict(set)
    plurals = set()
    for line in islice(read_lines(path), 1, None):
        form, lemma, gender, number = line.split("\t")
        if not (form.islower() and form.replace("-", "").isalpha()):
            continue
        if number == "p":
            plurals.add(form)
        elif gender or number:
            singulars[lemma, gender].add(form)
    feminines = defaultdict(set)
    for (lemma, gender), forms in singulars.items():
        for form in forms:
            # `bel` and `vieil` are left out, since only the next word calls for them.
            if gender == "m" and (len(forms) == 1 or form == lemma):
                feminines[form] |= singulars.get((lemma, "f"), set())
            elif not gender:
                feminines[form].add(form)
    pairs = {form: min(others) for form, others in feminines.items() if len(others) == 1}
    return pairs, plurals


def add_lexicon(learnt: list[Pair], listed: dict[str, str], usage: Usage) -> list[Pair]:
    """Correct the learnt pairs by a lexicon's, and add its others after them."""
    listed_feminines = {feminine for masculine, feminine in listed.items() if masculine != feminine}
    listed_epicenes = {masculine for masculine, feminine in listed.items() if masculine == feminine}
    pairs = {}
    for masculine, feminine in learnt:
        if masculine in listed:
            pairs[masculine] = listed[masculine]
        elif feminine not in listed_feminines and feminine not in listed_epicenes:
            pairs[masculine] = feminine
    for masculine, feminine in sorted(listed.items()):
        forms = (masculine, feminine)
        common = [form for form in forms if usage.forms[form] >= COMMON]
        if all(map(usage.is_adjective, common)) or usage.is_adjective(masculine):
            pairs.setdefault(masculine, feminine)
    return list(pairs.items())


def main(
    corpora: list[Path],
    lexicon: Annotated[Path, typer.Option(help="The Lefff's adjectives and participles.")],
    output: Annotated[Path, typer.Option("--output", "-o")],
) -> None:
    documents = read_documents(corpora)
    usage = Usage(segment.target for document in documents for segment in document.segments)
    listed, plurals = read_lexicon_pairs(lexicon)
    pairs = add_lexicon(find_pairs(usage), listed, usage)
    forms = {form for form in usage.forms if form.isalpha()}
    # Of the plurals, only those of words in -al cannot be told from their singular.
    forms |= {form for form in plurals if form.endswith(("aux", "als"))}
    table = Inflections(pairs, forms)
    table.save(output)
    print(f"{len(table.pairs):,} pairs and {len(table.forms):,} forms")


if __name__ == "__main__":
    typer.run(main)
