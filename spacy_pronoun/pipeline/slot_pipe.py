"""What the classifier and the checker share: a network that answers for each slot of a Doc."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..ml.corpus import BATCH_KEY, Batch
from ..ml.features import concatenate, take
from ..ml.features.antecedent import agreement_table
from ..ml.layers.loss import joint_probabilities, marginal_cross_entropy
from ..pronouns.pairs import get_pair
from ..pronouns.slots import NOWHERE, Slot
from ..util.errors import InputError, check_version

VERSION = 1
_SLOTS_AT_ONCE = 512


class Prediction(NamedTuple):
    """The answers for one Doc."""

    slots: Sequence[Slot]
    antecedents: np.ndarray
    """For each slot, NOWHERE and then its candidates' tokens."""
    joint: np.ndarray
    """For each slot, the probability of each of those antecedents together with each class."""


class SlotPipe(TrainablePipe):
    """A subclass says what its slots and gold classes are, and what to make of a Prediction.

    temperature: Divides the logits, to calibrate the probabilities.
    balance: From 0 to 1, how far the training data's class priors are evened out.
    """

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        pair: str,
        temperature: float,
        balance: float,
        scorer: Callable | None,
    ) -> None:
        if temperature <= 0:
            raise InputError(f"{name}: temperature must be above 0, not {temperature}")
        self.vocab = vocab
        self.model = model
        self.name = name
        self.cfg: dict[str, Any] = {"version": VERSION, "class_counts": []}
        self.scorer = scorer
        self.pair = get_pair(pair)
        self.temperature = temperature
        self.balance = balance

    @property
    def labels(self) -> tuple[str, ...]:
        raise NotImplementedError

    def slots(self, doc: Doc) -> Sequence[Slot]:
        raise NotImplementedError

    def gold(self, doc: Doc, reference: Doc) -> dict[Slot, str]:
        """Return the slots of `doc` to learn from, in order, with their classes."""
        raise NotImplementedError

    def make_batch(self, doc: Doc, reference: Doc) -> Batch | None:
        """Extract what there is to learn from one document, if anything."""
        if not (gold := self.gold(doc, reference)):
            return None
        if unknown := set(gold.values()) - set(self.labels):
            raise InputError(f"{self.name} has no class {min(unknown)!r}; check its `pair` setting")
        labels = np.array([self.labels.index(label) for label in gold.values()], np.int32)
        return Batch(self.model.attrs["extract"](doc, list(gold), self.pair), labels)

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        self._require_weights()
        docs = list(docs)
        slots = [self.slots(doc) for doc in docs]
        asked = [(doc, own) for doc, own in zip(docs, slots, strict=True) if own]
        if not asked:
            nothing = Prediction([], np.zeros((0, 1)), np.zeros((0, 1, len(self.labels))))
            return [nothing] * len(docs)
        features = concatenate(self.model.attrs["extract"].many(asked, self.pair))
        ends = np.cumsum([len(own) for own in slots])
        joint = np.concatenate(
            [
                self._probabilities(take(features, slice(start, start + _SLOTS_AT_ONCE)))
                for start in range(0, ends[-1], _SLOTS_AT_ONCE)
            ]
        )
        antecedents = np.full(joint.shape[:2], NOWHERE)
        antecedents[:, 1:] = features.get("antecedents", NOWHERE)
        return list(map(Prediction, slots, np.split(antecedents, ends), np.split(joint, ends)))

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        validate_examples(examples, f"{type(self).__name__}.update")
        self._require_weights()
        if batch := self._gather(examples):
            set_dropout_rate(self.model, drop)
            logits, backprop = self.model.begin_update(batch.features)
            loss, d_logits = marginal_cross_entropy(self.model.ops, logits, batch.labels)
            backprop(d_logits)
            if sgd not in (None, False):
                self.finish_update(sgd)
            losses[self.name] += loss
        return losses

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Learn the vocabulary and the class priors. Examples without slots change nothing in a
        component that has weights."""
        validate_get_examples(get_examples, f"{type(self).__name__}.initialize")
        if batch := self._gather(get_examples()):
            counts = np.bincount(batch.labels, minlength=len(self.labels))
            self.cfg["class_counts"] = counts.tolist()
            self.model.initialize(X=batch.features, Y=agreement_table(self.pair, self.labels))
        self._require_weights()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        return self._load(super().from_bytes, data, exclude, self.name)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        return self._load(super().from_disk, path, exclude, path)

    def _load(self, load: Callable, stored: Any, exclude: Iterable[str], name: str | Path) -> Self:
        try:
            load(stored, exclude=exclude)
        except ValueError as error:
            raise InputError("truncated, or saved with other settings", name) from error
        finally:  # Newer weights may well fail to load, but not for being truncated.
            check_version("weights", self.cfg["version"], VERSION, name)
        return self

    def _gather(self, examples: Iterable[Example]) -> Batch | None:
        batches = [
            eg.reference.user_data.get(BATCH_KEY) or self.make_batch(eg.predicted, eg.reference)
            for eg in examples
        ]
        return Batch.join([batch for batch in batches if batch]) if any(batches) else None

    def _probabilities(self, features: dict[str, Any]) -> np.ndarray:
        ops = self.model.ops
        prior = self.balance * np.log1p(self.cfg["class_counts"])
        logits = self.model.predict(features) / self.temperature - ops.asarray1f(prior)
        return ops.to_numpy(joint_probabilities(ops, logits))

    def _require_weights(self) -> None:
        if not self.cfg["class_counts"]:
            raise InputError(
                f"{self.name} has no weights. Train it on the output of `spacy-pronoun convert`, "
                "or add the shipped components to your pipeline instead:\n"
                '    shipped = spacy_pronoun.load("en-fr")\n'
                "    for name in shipped.pipe_names:\n"
                "        nlp.add_pipe(name, source=shipped)"
            )
