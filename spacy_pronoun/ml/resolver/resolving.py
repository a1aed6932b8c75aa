"""Asks the resolver about an English pronoun, and carries its answer over to the translation."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from ...bitext import Bitext
from ...lang.en import pronouns as english
from .loading import NO_NOUN, OUTSIDE, Resolver
from .phrases import LinkedPhrases
from .sentences import source_sentences

WORDS_BEFORE = 64
"""The most English words that the resolver reads before a pronoun's sentence or stretch."""
SENTENCES_BEFORE = 4
STRETCH = 48
"""A longer sentence is asked about in stretches of this many words."""
WORDS_AFTER = 12
"""How far the resolver reads on past such a stretch."""
_PREDICATE_WORDS = 9
_NEGLIGIBLE = 1e-3


class Resolution(NamedTuple):
    """The probability of each thing that an English pronoun may stand for."""

    no_noun: float
    outside: float
    lost: dict[int, float]
    """For each segment, that of its English words which no noun phrase translates."""
    direct: dict[int, float]
    """For each noun phrase by its index, that of the words whose first translation it is."""
    indirect: dict[int, float]
    """The same for a word's further translations, such as the second noun of a compound."""
    guessed: dict[int, float]
    """For a phrase without a link, that of the lost words which stand at about its place."""
    equated: dict[int, float]
    """For a phrase such as "a kingdom" in "X is a kingdom", that of the words before its verb."""


class Resolving:
    """Resolves the English pronouns of one Doc on demand."""

    def __init__(self, phrases: LinkedPhrases, bitext: Bitext) -> None:
        self.phrases = phrases
        self.bitext = bitext

    def resolve(self, pronoun: int, resolver: Resolver) -> Resolution:
        """Resolve the English word with this index."""
        stretch, window = self._window(pronoun)
        offsets = self.bitext.source_offsets[window.start : window.stop]
        origin = int(offsets[0, 0])
        text = self.bitext.source_text[origin : int(offsets[-1, 1])]
        # The pronouns of a stretch share one reading of the window, which the resolver keeps.
        norms = self.bitext.source_norms
        asked = [word for word in stretch if norms[word] in english.FOR_THINGS]
        starts = tuple((offsets[:, 0] - origin).tolist())
        answers = resolver.point(text, starts, tuple(word - window.start for word in asked))
        answer = answers[asked.index(pronoun)].tolist()
        resolution = Resolution(
            answer[NO_NOUN],
            answer[OUTSIDE],
            lost=defaultdict(float),
            direct=defaultdict(float),
            indirect=defaultdict(float),
            guessed=defaultdict(float),
            equated=self._equated(window, answer[1:-1]),
        )
        for word, probability in enumerate(answer[1:-1], window.start):
            if probability < _NEGLIGIBLE and word not in self.phrases.phrases_of_source:
                continue
            if indices := self.phrases.phrases_for(word):
                resolution.direct[indices[0]] += probability
                for index in indices[1:]:
                    resolution.indirect[index] += probability
            else:
                segment = bisect_right(self.bitext.source_starts, word) - 1
                resolution.lost[segment] += probability
                if (guess := self.phrases.guess_phrase_for(word, segment)) is not None:
                    resolution.guessed[guess] += probability
        return resolution

    def _equated(self, window: range, probabilities: list[float]) -> dict[int, float]:
        """Give each predicate noun the probability of its sentence's words before the copula."""
        tags = self.bitext.require_source_tags()
        equated = {}
        for verb in window:
            if self.bitext.source_norms[verb] not in english.COPULAS:
                continue
            start = max(bisect_left(self._sentences, self._sentences[verb]), window.start)
            subject = sum(probabilities[start - window.start : verb - window.start])
            for word in range(verb + 1, min(verb + _PREDICATE_WORDS, window.stop)):
                if not tags[word].startswith(english.NOUN_PHRASE_TAGS):
                    break
                for index in self.phrases.phrases_of_source.get(word, ()):
                    equated[index] = subject
        return equated

    def _window(self, pronoun: int) -> tuple[range, range]:
        """Return the stretch of words that holds a pronoun, and the words to read for it."""
        numbers = self._sentences
        sentence = numbers[pronoun]
        first, last = bisect_left(numbers, sentence), bisect_right(numbers, sentence)
        start = pronoun - (pronoun - first) % STRETCH
        stretch = range(start, min(start + STRETCH, last))
        earliest = max(bisect_left(numbers, sentence - SENTENCES_BEFORE), start - WORDS_BEFORE)
        # It starts with a whole sentence, unless that would leave nothing of the last one.
        whole = bisect_right(numbers, numbers[earliest - 1]) if earliest else 0
        return stretch, range(
            whole if whole < first else earliest, min(stretch.stop + WORDS_AFTER, last)
        )

    @cached_property
    def _sentences(self) -> list[int]:
        return source_sentences(self.bitext)
