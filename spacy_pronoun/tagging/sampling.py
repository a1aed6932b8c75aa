"""Choose the sentences that a slow teacher tags, so that it meets as many words as it can."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from ..util.words import normalize

_WORD = re.compile(r"\w+(?:-\w+)*'?|[^\w\s]")
_PLENTY = 500
"""Once words are wanted this many times each, any sentence will do."""


def rough_words(sentence: str) -> list[str]:
    """Cut a sentence into normalised words, many times faster than a tokeniser."""
    return _WORD.findall(normalize(sentence))


def choose_sentences(corpora: Sequence[Sequence[str]], max_words: int) -> list[str]:
    """Return distinct sentences of about `max_words` words in all.

    Each corpus gets an equal share, and what a small one cannot use goes to the larger ones.
    Within a corpus, sentences with a word that the teacher has seldom met come first.
    """
    met: Counter[str] = Counter()
    chosen: list[str] = []
    by_size = sorted(corpora, key=lambda corpus: sum(map(len, corpus)))
    for done, corpus in enumerate(by_size):
        share = (max_words - met.total()) // (len(corpora) - done)
        chosen += _choose(list(dict.fromkeys(corpus)), share, met)
    return chosen


def _choose(sentences: list[str], share: int, met: Counter[str]) -> list[str]:
    random.Random(0).shuffle(sentences)
    sentences.sort(key=lambda sentence: len(sentence) // 100)
    counts = Counter(chain.from_iterable(map(rough_words, sentences)))
    chosen: list[str] = []
    enough = 2
    while sentences and share > 0:
        wanted = {word for word, count in counts.items() if count > 1 and met[word] < enough}
        left = []
        for sentence in sentences:
            words = rough_words(sentence)
            if enough < _PLENTY and wanted.isdisjoint(words):
                left.append(sentence)
                continue
            chosen.append(sentence)
            met.update(words)
            wanted -= {word for word in words if met[word] >= enough}
            share -= len(words)
            if share <= 0:
                break
        sentences, enough = left, enough * 3
    return chosen
