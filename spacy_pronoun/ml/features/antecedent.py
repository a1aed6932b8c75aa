"""The features of the network that attends over candidate antecedents."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from spacy.tokens import Doc

from ...pronouns.pairs import LanguagePair
from ...pronouns.slots import NOWHERE, Slot
from ...util.errors import InputError
from . import Extractor, Features, key
from .candidates import KINDS, N_FEATURES, Candidates
from .context import Context
from .sides import Sides


@dataclass(frozen=True)
class AntecedentFeatures(Extractor):
    """Describes each slot's context, and each of its candidates.

    candidates: The most candidates that a slot has.
    blind: For checking. The slots are then pronouns whose number is shown, and no word near them
        shows its gender.
    """

    candidates: int
    blind: bool

    def __call__(self, doc: Doc, slots: Sequence[Slot], pair: LanguagePair) -> Features:
        if not doc.has_annotation("POS"):
            raise InputError("this Doc has no parts of speech; add a target_tagger to the pipeline")
        sides = Sides(doc, pair, masked=() if self.blind else slots)
        words = [sides.word_at(slot.token) for slot in slots]
        numbers = [self._number(sides, w, slot) for w, slot in zip(words, slots, strict=True)]
        context = Context(sides, self.blind)
        candidates = Candidates(sides, zip(words, numbers, strict=True), self.blind)
        shape = len(slots), self.candidates
        columns = []
        keys = np.zeros((*shape, N_FEATURES), np.uint32)
        kinds = np.zeros(shape, np.int8)
        antecedents = np.full(shape, NOWHERE, np.int32)
        for i, (word, number, slot) in enumerate(zip(words, numbers, slots, strict=True)):
            columns.append([(key(a), key(b)) for a, b in context.columns(word, slot.source)])
            if nouns := candidates.choose(word, number, self.candidates):
                keys[i, : len(nouns)] = candidates.describe(nouns, word, number)
                kinds[i, : len(nouns)] = [noun.kind for noun in nouns]
                antecedents[i, : len(nouns)] = sides.tokens[[noun.word for noun in nouns]]
        return {
            "context": np.array(columns, np.uint32),
            "candidates": keys,
            "kinds": kinds,
            "antecedents": antecedents,
        }

    def _number(self, sides: Sides, word: int, slot: Slot) -> str:
        """Return the number of the pronoun that is there if blind, or else of the source's."""
        if self.blind:
            written = sides.words[word].lstrip("-")
            _gender, number = sides.pair.agreement[written][0].split()
            return number
        pronoun = "" if slot.source == NOWHERE else sides.source_words[slot.source]
        return sides.pair.source_pronouns.get(pronoun, "")


def agreement_table(pair: LanguagePair, labels: Sequence[str]) -> np.ndarray:
    """Tell which classes can stand for which kinds of noun.

    pair: The language pair.
    labels: The classes.
    RETURNS: A row for each of KINDS and a column for each class. A cell is 1 if they agree, -1 if
        they do not, and 0 if they may but the noun's gender or number is unknown.

    >>> from spacy_pronoun.pronouns.pairs import get_pair
    >>> table = agreement_table(get_pair("fr-en"), ["he", "she"])
    >>> table[KINDS.index(("Fem", "Sing"))], table[KINDS.index(("", "Sing"))]
    (array([-1.,  1.], dtype=float32), array([0., 0.], dtype=float32))
    """
    table = np.full((len(KINDS), len(labels)), -1, np.float32)
    for i, (gender, number) in enumerate(KINDS):
        for j, label in enumerate(labels):
            if any(gender in kind and number in kind for kind in pair.agreement.get(label, ())):
                table[i, j] = bool(gender and number)
    return table
