"""What the classifier and the checker share: a network that answers for each slot of a Doc."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples, validate_get_examples
from spacy.util import split_requirement
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate

from ..ml.corpus import BATCH_KEY, Batch
from ..ml.encoder.features import EncoderFeatures
from ..ml.features import Features, concatenate, take
from ..ml.features.antecedent import agreement_table
from ..ml.layers.loss import joint_probabilities, marginal_cross_entropy
from ..pronouns.pairs import get_pair
from ..pronouns.slots import NOWHERE, Slot
from ..util.devices import device_of, on_device_of
from ..util.errors import InputError, check_version

VERSION = 1
TRANSFORMERS_EXTRA = {"torch": ">=2.5", "transformers": ">=5"}
"""The libraries that a large encoder needs, with their versions."""
_SLOTS_AT_ONCE = 512

PipeT = TypeVar("PipeT", bound="SlotPipe")


class Prediction(NamedTuple):
    """The answers for one Doc."""

    slots: Sequence[Slot]
    antecedents: np.ndarray
    """For each slot, NOWHERE and then its candidates' tokens."""
    joint: np.ndarray
    """For each slot, the probability of each of those antecedents together with each class."""


class SlotPipe(TrainablePipe):
    """A subclass says what its slots and gold classes are, and what to make of a Prediction.

    vocab, model, name, scorer: As for any trainable component.
    pair: The name of the language pair.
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
        """The classes, in the order of the model's columns."""
        raise NotImplementedError

    @property
    def needs_transformers(self) -> bool:
        """Whether the component runs a large encoder."""
        return isinstance(self.model.attrs.get("extract"), EncoderFeatures)

    def slots(self, doc: Doc) -> Sequence[Slot]:
        """Return the slots of `doc` to answer for, in order."""
        raise NotImplementedError

    def gold(self, doc: Doc, reference: Doc) -> dict[Slot, str]:
        """Return the slots of `doc` to learn from, in order, with their classes in `reference`."""
        raise NotImplementedError

    def make_batch(self, doc: Doc, reference: Doc) -> Batch | None:
        """Extract what there is to learn from one document.

        doc, reference: The document without its answers, and with them.
        RETURNS: The features and classes of its slots, or None if it has no slot.
        """
        gold = self.gold(doc, reference)
        if not gold:
            return None
        if unknown := set(gold.values()) - set(self.labels):
            raise InputError(f"{self.name} has no class {min(unknown)!r}; check its `pair` setting")
        labels = np.array([self.labels.index(label) for label in gold.values()], np.int32)
        return Batch(self._extract([(doc, list(gold))]), labels)

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        """Answer for the slots of some Docs, without changing them.

        docs: The Docs.
        RETURNS: A Prediction for each. Its arrays are NumPy's, on any device.
        """
        self._require_weights()
        docs = list(docs)
        slots_by_doc = [self.slots(doc) for doc in docs]
        asked = [(doc, slots) for doc, slots in zip(docs, slots_by_doc, strict=True) if slots]
        if not asked:
            nothing = Prediction([], np.zeros((0, 1)), np.zeros((0, 1, len(self.labels))))
            return [nothing] * len(docs)
        features = self._extract(asked)
        doc_ends = np.cumsum([len(slots) for slots in slots_by_doc])
        starts = range(0, doc_ends[-1], _SLOTS_AT_ONCE)
        parts = (take(features, slice(start, start + _SLOTS_AT_ONCE)) for start in starts)
        joint = np.concatenate([self._probabilities(part) for part in parts])
        antecedents = np.full(joint.shape[:2], NOWHERE)
        antecedents[:, 1:] = features.get("antecedents", NOWHERE)
        antecedents_by_doc = np.split(antecedents, doc_ends)
        joint_by_doc = np.split(joint, doc_ends)
        return list(map(Prediction, slots_by_doc, antecedents_by_doc, joint_by_doc))

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from some examples.

        examples: Whole documents, or the mini-batches of `spacy_pronoun.Batches.v1`.
        drop: The dropout rate.
        sgd: The optimizer. Without one, the gradients wait for `finish_update`.
        losses: Running totals by component.
        RETURNS: The same totals, with this loss added.
        """
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        validate_examples(examples, f"{type(self).__name__}.update")
        self._require_weights()
        if batch := self._gather(examples):
            set_dropout_rate(self.model, drop)
            with on_device_of(self.model):
                logits, backprop = self.model.begin_update(batch.features)
                loss, d_logits = marginal_cross_entropy(self.model.ops, logits, batch.labels)
                backprop(d_logits)
            if sgd not in (None, False):
                self.finish_update(sgd)
            losses[self.name] += loss
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        """Apply the gradients that are waiting, with the optimizer `sgd`."""
        with on_device_of(self.model):
            self.model.finish_update(sgd)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Learn the vocabulary and the class priors, and start from random weights.

        get_examples: Returns the training data. If that has no slots, as when `spacy assemble`
            passes its dummy Doc, the component keeps the weights that it has.
        nlp: The pipeline, which is not used.
        """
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
        finally:
            # Weights of a newer format may fail to load too. That is then the cause to report.
            check_version("weights", self.cfg["version"], VERSION, name)
        return self

    def _extract(self, docs: Sequence[tuple[Doc, Sequence[Slot]]]) -> Features:
        extractor = self.model.attrs["extract"]
        return concatenate(extractor.many(docs, self.pair, device_of(self.model)))

    def _gather(self, examples: Iterable[Example]) -> Batch | None:
        """Join what there is to learn from some examples into one batch."""
        batches = []
        for example in examples:
            ready = example.reference.user_data.get(BATCH_KEY)
            if batch := ready or self.make_batch(example.predicted, example.reference):
                batches.append(batch)
        return Batch.join(batches) if batches else None

    def _probabilities(self, features: Features) -> np.ndarray:
        ops = self.model.ops
        prior = self.balance * np.log1p(self.cfg["class_counts"])
        with on_device_of(self.model):
            logits = self.model.predict(features) / self.temperature - ops.asarray1f(prior)
            return ops.to_numpy(joint_probabilities(ops, logits))

    def _require_weights(self) -> None:
        if not self.cfg["class_counts"]:
            raise InputError(
                f"{self.name} has no weights. Train it on the output of `spacy-pronoun convert`, "
                "or add the shipped components to your pipeline instead:\n"
                '    spacy_pronoun.add_pipes(nlp, "en-fr")'
            )


def declare_requirements(nlp: Language, pipe: PipeT) -> PipeT:
    """Add the libraries that a component needs to the pipeline's meta, for `spacy package`.

    spaCy lists the package of each registered function by itself, but knows nothing of extras.

    nlp: The pipeline that the component is made for.
    pipe: The component.
    RETURNS: The component.
    """
    if pipe.needs_transformers:
        listed = nlp.meta.get("requirements", [])
        names = {split_requirement(requirement)[0] for requirement in listed}
        missing = [name + bound for name, bound in TRANSFORMERS_EXTRA.items() if name not in names]
        nlp.meta["requirements"] = [*listed, *missing]
    return pipe
