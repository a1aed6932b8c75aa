"""What the resolver says about each slot of a classifier, carried over to the translation."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.symbols import PRON
from spacy.tokens import Doc

from ...bitext import Bitext
from ...lang import Agreement
from ...lang.en import pronouns as english
from ...pronouns.pairs import LanguagePair
from ...pronouns.slots import NOWHERE, Slot
from ...util.errors import InputError
from ..encoder.register import shares
from ..features import Extractor, Features
from .loading import get_resolver
from .phrases import LinkedPhrases
from .resolving import Resolution, Resolving

_CANDIDATE_FLOOR = 0.01
_GENDER_FLOOR = 0.15
"""These are added to the resolver's probabilities, so that it never rules anything out."""
_UNNAMED_SHARE = 0.1
"""Each candidate gets this share of the probability that no noun phrase received."""
_OTHER_NUMBER_WEIGHT = 0.1
"""How much a reading of a noun phrase counts if it has not the English pronoun's number."""
_USUAL_NO_NOUN = 0.3
"""A probability of "no noun" speaks for that only where it is above this."""
_BLANK = "_"


@dataclass(frozen=True)
class ResolverFeatures(Extractor):
    """Adds clues to the features of `base`. All of them are 0 for a Doc without a source.

    base: The extractor that lists the candidates.
    resolver: A shipped resolver, or a resolver's folder.
    """

    base: Extractor
    resolver: str

    def __call__(self, doc: Doc, slots: Sequence[Slot], pair: LanguagePair) -> Features:
        return self.many([(doc, slots)], pair)[0]

    def many(
        self, docs: Sequence[tuple[Doc, Sequence[Slot]]], pair: LanguagePair, device: str = "cpu"
    ) -> list[Features]:
        if pair.source_lang != "en":
            raise InputError("the resolver reads English alone; set the model's `resolver` to null")
        return [self._extract(doc, slots, pair, device) for doc, slots in docs]

    def _extract(
        self, doc: Doc, slots: Sequence[Slot], pair: LanguagePair, device: str
    ) -> Features:
        features = self.base(doc, slots, pair)
        by_class = len(slots), len(pair.labels)
        features |= {
            "candidate_clues": np.zeros(features["antecedents"].shape, np.float32),
            "gender_clues": np.zeros(by_class, np.float32),
            "no_noun_clues": np.zeros(len(slots), np.float32),
            "habits": np.zeros(by_class, np.float32),
        }
        if (bitext := Bitext.of(doc)) is None:
            return features
        features["habits"] = shares(doc, slots, pair, np.zeros(by_class))
        phrases = LinkedPhrases(_without_slots(doc, slots), bitext, pair.grammar, {})
        resolving = Resolving(phrases, bitext)
        resolver = get_resolver(self.resolver, device, None)
        for i, slot in enumerate(slots):
            pronoun = "" if slot.source == NOWHERE else bitext.source_norms[slot.source]
            if pronoun not in english.PERSONAL:
                continue
            resolution = resolving.resolve(slot.source, resolver)
            candidates = features["antecedents"][i].tolist()
            number = english.PERSONAL[pronoun]
            features["candidate_clues"][i] = _candidate_clues(resolution, phrases, candidates)
            features["gender_clues"][i] = _gender_clues(resolution, phrases, number, pair)
            features["no_noun_clues"][i] = resolution.no_noun - _USUAL_NO_NOUN
        return features


def _without_slots(doc: Doc, slots: Sequence[Slot]) -> Doc:
    """Copy a Doc's words and tags, with a blank in each slot, whose word must not be read."""
    rows = doc.to_array(["ORTH", "SPACY", "POS", "MORPH"])
    blank = np.array([doc.vocab.strings.add(_BLANK), True, PRON, 0], np.uint64)
    rows[[slot.token for slot in slots]] = blank
    words = [doc.vocab.strings[key] for key in rows[:, 0].tolist()]
    copy = Doc(doc.vocab, words=words, spaces=rows[:, 1].astype(bool).tolist())
    return copy.from_array(["POS", "MORPH"], rows[:, 2:])


def _candidate_clues(
    resolution: Resolution, phrases: LinkedPhrases, candidates: list[int]
) -> np.ndarray:
    """Return the log-probability that the resolver gives the phrase of each candidate token."""
    indices = [phrases.phrase_of_token.get(token, NOWHERE) for token in candidates]
    probabilities = np.array([resolution.direct.get(index, 0.0) for index in indices])
    unnamed = resolution.outside + sum(resolution.lost.values())
    return np.log(probabilities + _UNNAMED_SHARE * unnamed + _CANDIDATE_FLOOR)


def _gender_clues(
    resolution: Resolution, phrases: LinkedPhrases, number: str, pair: LanguagePair
) -> np.ndarray:
    """Return for each class how much likelier than the others the resolver makes its gender.

    This counts every noun phrase, so it also speaks for those that are no candidates, such as a
    coordination. A class that shows no gender gets 0.
    """
    probabilities: dict[Agreement, float] = defaultdict(float)
    for index, probability in resolution.direct.items():
        allowed = sorted(phrases.phrases[index].allowed)
        weights = [1 if own.number == number else _OTHER_NUMBER_WEIGHT for own in allowed]
        for agreement, weight in zip(allowed, weights, strict=True):
            probabilities[agreement] += probability * weight / sum(weights)

    def mean_logarithm(agreements: list[Agreement]) -> float:
        return np.log([probabilities[own] + _GENDER_FLOOR for own in agreements]).mean()

    genders = phrases.grammar.genders
    clues = np.zeros(len(pair.labels))
    for label, kinds in pair.agreement.items():
        fitting = [Agreement(*kind.split()) for kind in kinds]
        fitting = [own for own in fitting if own.number == number] or fitting
        rivals = [Agreement(gender, fitting[0].number) for gender in genders]
        clues[pair.labels.index(label)] = mean_logarithm(fitting) - mean_logarithm(rivals)
    return clues
