import json
import random
import subprocess
import sys

import pytest

from spacy_pronoun import InputError
from spacy_pronoun.chunks import bundled_table, learn_table


def invented_sentences(n):
    """Yield the phrases of sentences in a made-up language with articles and prepositions."""
    rng = random.Random(0)
    stems = [a + b + c for a in "bdkmps" for b in "aeiou" for c in "lrt"]

    def noun_phrase():
        adjectives = [rng.choice(stems) + "ish"] * (rng.random() < 0.3)
        return [rng.choice(["zu", "xo"]), *adjectives, rng.choice(stems) + "on"]

    for _ in range(n):
        tail = [[rng.choice(["vi", "wa"])], noun_phrase()] * (rng.random() < 0.5)
        yield [noun_phrase(), [rng.choice(stems) + "ed"], noun_phrase(), *tail, ["."]]


def test_learns_the_phrases_of_an_unseen_language():
    gold = list(invented_sentences(2000))
    sentences = [[word for phrase in phrases for word in phrase] for phrases in gold]
    cutter = learn_table(sentences[100:], check_corpus=False).cutter("phrases")
    for words, phrases in zip(sentences[:100], gold, strict=False):
        assert cutter.chunks(words) == list(map(" ".join, phrases))
    unseen = "zu glimish gorton frobed xo snarkon"
    assert cutter.chunks(unseen.split()) == ["zu glimish gorton", "frobed", "xo snarkon"]


@pytest.mark.parametrize(
    ("lang", "phrases"),
    [
        ("en", "The old keys|of|the house|were lost|in|3 weeks|."),
        ("fr", "Les petits pays|de|l’ Union européenne|ont été|dans|cette situation|."),
        ("de", "Die neue Kommission|spricht|mit|den kleinen Ländern|."),
    ],
)
def test_shipped_models(lang, phrases):
    words = phrases.replace("|", " ").split()
    assert "|".join(bundled_table(lang).cutter("phrases").chunks(words)) == phrases


def test_a_table_without_phrases_says_how_to_get_them():
    with pytest.raises(InputError, match="spacy-pronoun markers"):
        learn_table([["a"]], phrases=False, check_corpus=False).cutter("phrases")


def test_conll_2000(data, root, tmp_path):
    output = tmp_path / "phrases.json"
    subprocess.run([sys.executable, root / "scripts/score_phrases.py", data, output], check=True)
    scores = json.loads(output.read_text())
    assert scores["every word a chunk"] == 40.7
    assert scores["phrases, learned from the training text"] > 68.1
    assert scores["phrases, shipped table"] > 68.1
