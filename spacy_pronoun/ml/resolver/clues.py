"""Corrects a classifier's answers by what the resolver says about the English pronouns.

A classifier finds antecedents poorly, since it learns them from pronoun labels alone. So the
resolver's answer is multiplied into its own. The constants were chosen on held-out talks: a
network knows its own training text too well to show what the resolver is worth.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from spacy.symbols import PRON
from spacy.tokens import Doc

from ...bitext import Bitext
from ...lang import Agreement
from ...lang.en import pronouns as english
from ...pronouns.pairs import LanguagePair
from ...pronouns.slots import NOWHERE, Slot
from .loading import Resolver
from .phrases import LinkedPhrases
from .resolving import Resolution, Resolving

_ANTECEDENT_FLOOR = 0.01
_GENDER_FLOOR = 0.15
"""These are added to the resolver's probabilities, so that it never rules anything out."""
_OTHER_NUMBER_WEIGHT = 0.1
"""How much a reading of a noun phrase counts if it has not the English pronoun's number."""
_NO_NOUN_BONUS, _NO_NOUN_SLOPE = 0.75, 3.0
"""The log-odds of "no noun" rise by the first, and by the second times its probability."""
_PEOPLE_BONUS = 1.0
"""The rise in the log-odds of the default plural. "They" often means people who are never named."""
_TINY = 1e-100
_BLANK = "_"


def consult(
    resolver: Resolver,
    weight: float,
    doc: Doc,
    pair: LanguagePair,
    slots: Sequence[Slot],
    antecedents: np.ndarray,
    joint: np.ndarray,
) -> np.ndarray:
    """Correct the probabilities of one Doc's slots. Those without an English pronoun stay.

    resolver, weight: The resolver, and how much it counts in the choice of a class.
    doc, pair: The Doc and its language pair.
    slots, antecedents, joint: A classifier's `Prediction` for it.
    RETURNS: The new `joint`.
    """
    bitext = Bitext.of(doc)
    if bitext is None:
        return joint
    phrases = LinkedPhrases(_without_slots(doc, slots), bitext, pair.grammar, {})
    resolving = Resolving(phrases, bitext)
    joint = joint.astype(np.float64)
    for i, slot in enumerate(slots):
        pronoun = "" if slot.source == NOWHERE else bitext.source_norms[slot.source]
        if pronoun not in english.PERSONAL:
            continue
        resolution = resolving.resolve(slot.source, resolver)
        no_noun = _NO_NOUN_BONUS + _NO_NOUN_SLOPE * resolution.no_noun
        genders = _gender_clues(resolution, phrases, english.PERSONAL[pronoun], pair)
        without_noun, with_noun = joint[i, 0], joint[i, 1:].sum(axis=0)
        scores = (without_noun * np.exp(weight * no_noun) + with_noun) * np.exp(weight * genders)

        # Each class's score is then shared out anew among the antecedents.
        shares = joint[i] * _antecedent_clues(resolution, phrases, antecedents[i])[:, None]
        joint[i] = shares / (shares.sum(axis=0) + _TINY) * scores / scores.sum()
    return joint


def _without_slots(doc: Doc, slots: Sequence[Slot]) -> Doc:
    """Copy a Doc's words and tags, with a blank in each slot, whose word must not be read."""
    rows: Any = doc.to_array(["ORTH", "SPACY", "POS", "MORPH"])
    blank = np.array([doc.vocab.strings.add(_BLANK), True, PRON, 0], np.uint64)
    rows[[slot.token for slot in slots]] = blank
    words = [doc.vocab.strings[key] for key in rows[:, 0].tolist()]
    copy = Doc(doc.vocab, words=words, spaces=rows[:, 1].astype(bool).tolist())
    return copy.from_array(["POS", "MORPH"], rows[:, 2:])


def _antecedent_clues(
    resolution: Resolution, phrases: LinkedPhrases, antecedents: np.ndarray
) -> np.ndarray:
    """Return the resolver's probability of no noun, then that of each candidate's phrase."""
    indices = [phrases.phrase_of_token.get(token, NOWHERE) for token in antecedents[1:].tolist()]
    candidates = [resolution.direct.get(index, 0.0) for index in indices]
    return np.array([resolution.no_noun + resolution.outside, *candidates]) + _ANTECEDENT_FLOOR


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
    default_plural = Agreement(phrases.grammar.default_gender, "Plur")
    clues = np.zeros(len(pair.labels))
    for label, kinds in pair.agreement.items():
        fitting = [Agreement(*kind.split()) for kind in kinds]
        fitting = [own for own in fitting if own.number == number] or fitting
        rivals = [Agreement(gender, fitting[0].number) for gender in genders]
        bonus = _PEOPLE_BONUS if number == "Plur" and default_plural in fitting else 0
        clues[pair.labels.index(label)] = mean_logarithm(fitting) - mean_logarithm(rivals) + bonus
    return clues
