"""The `pronoun_classifier` component, and its scorer."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup
from spacy.training import Example
from spacy.util import registry
from thinc.api import Config, Model

from ..bitext import KEY
from ..ml.encoder import architecture  # noqa: F401
from ..ml.encoder.register import follow_habit
from ..ml.layers import attention, paper  # noqa: F401
from ..ml.resolver.clues import consult
from ..ml.resolver.loading import Resolver, get_resolver
from ..pronouns.evaluation import answers
from ..pronouns.pairs import LanguagePair
from ..pronouns.scores import Confusion
from ..pronouns.slots import (
    NOWHERE,
    PRONOUNS_KEY,
    Slot,
    get_slots,
    labelled_spans,
    target_slots,
)
from ..util.devices import device_of
from ..util.errors import InputError
from .slot_pipe import Prediction, SlotPipe, declare_requirements

DEFAULT_MODEL = Config().from_str("""
[model]
@architectures = "spacy_pronoun.AntecedentAttention.v1"
candidates = 18
blind = false
width = 32
hidden_width = 128
pair_width = 48
min_count = 5
""")["model"]
_MOST_RESOLVER_WEIGHT = 10


@Language.factory(
    "pronoun_classifier",
    requires=["doc.spans"],
    assigns=["doc.spans"],
    default_config={
        "model": DEFAULT_MODEL,
        "pair": "en-fr",
        "spans_key": PRONOUNS_KEY,
        "temperature": 1.0,
        "balance": 0.0,
        "resolver": None,
        "resolver_weight": 1.0,
        "habit_weight": 0.0,
        "scorer": {"@scorers": "spacy_pronoun.PronounScorer.v1"},
    },
    default_score_weights={
        "pronoun_macro_f": 1.0,
        "pronoun_macro_r": 0.0,
        "pronoun_accuracy": 0.0,
        "pronoun_per_type": None,
    },
)
def make_pronoun_classifier(
    nlp: Language,
    name: str,
    model: Model,
    pair: str,
    spans_key: str,
    temperature: float,
    balance: float,
    resolver: str | None,
    resolver_weight: float,
    habit_weight: float,
    scorer: Callable | None,
) -> "PronounClassifier":
    settings: Any = {"pair": pair, "temperature": temperature, "balance": balance, "scorer": scorer}
    clues: Any = {
        "resolver": resolver,
        "resolver_weight": resolver_weight,
        "habit_weight": habit_weight,
    }
    classifier = PronounClassifier(nlp.vocab, model, name, spans_key=spans_key, **clues, **settings)
    return declare_requirements(nlp, classifier)


def pronoun_score(
    examples: Iterable[Example], *, pair: LanguagePair, spans_key: str, **kwargs: Any
) -> dict[str, Any]:
    """Score predicted pronouns by the measures of the shared task.

    examples: Docs with predictions, each with its gold Doc.
    pair: The language pair.
    spans_key: The span group that holds the predictions.
    RETURNS: Macro-averaged F and recall, accuracy, and the scores of each class, from 0 to 1.
    """
    documents = (answers(eg.predicted, eg.reference, spans_key) for eg in examples)
    scores = Confusion.tally(pair.labels, documents).scores()
    return {
        **{f"pronoun_{name}": scores[name] / 100 for name in ("macro_f", "macro_r", "accuracy")},
        "pronoun_per_type": {
            label: {name: scores[f"{name}_per_class"][label] / 100 for name in "prf"}
            for label in pair.labels
        },
    }


@registry.scorers("spacy_pronoun.PronounScorer.v1")
def make_pronoun_scorer() -> Callable:
    return pronoun_score


class PronounClassifier(SlotPipe):
    """Predict the pronoun that each slot needs, without reading the one that is there (after
    Callin, Hardmeier and Tiedemann, 2015).

    Sets `doc.spans["pronouns"]`: a labelled span for each slot. The group's `attrs` hold, for
    each span, its `scores` by class and in `antecedents` the likely noun's token index, or None.

    spans_key: The name of that span group.
    resolver: A shipped resolver or a resolver's folder, to correct the network's answers.
    resolver_weight: How much the resolver counts in the choice of a class.
    habit_weight: From 0 to 1, how much the document's habit counts between ça and cela.
    The other settings are those of `SlotPipe`.

    >>> import spacy_pronoun
    >>> doc = spacy_pronoun.load("en-fr")("Les lampes sont là, mais ils sont cassées.")
    >>> pronouns = doc.spans["pronouns"]
    >>> pronouns[0].text, pronouns[0].label_, doc[pronouns.attrs["antecedents"][0]].text
    ('ils', 'elles', 'lampes')
    """

    def __init__(
        self,
        *args: Any,
        spans_key: str = PRONOUNS_KEY,
        resolver: str | None = None,
        resolver_weight: float = 1.0,
        habit_weight: float = 0.0,
        **settings: Any,
    ) -> None:
        super().__init__(*args, **settings)
        if resolver is not None and self.pair.source_lang != "en":
            raise InputError(f"{self.name}: a resolver reads English alone; set resolver to null")
        if not 0 <= resolver_weight <= _MOST_RESOLVER_WEIGHT:
            limits = f"from 0 to {_MOST_RESOLVER_WEIGHT}"
            raise InputError(
                f"{self.name}: resolver_weight must be {limits}, not {resolver_weight}"
            )
        if not 0 <= habit_weight <= 1:
            raise InputError(f"{self.name}: habit_weight must be from 0 to 1, not {habit_weight}")
        self.spans_key = spans_key
        self.resolver_name = resolver
        self.resolver_weight = resolver_weight
        self.habit_weight = habit_weight

    @property
    def labels(self) -> tuple[str, ...]:
        return self.pair.labels

    @property
    def needs_transformers(self) -> bool:
        resolver = self.resolver()
        return super().needs_transformers or bool(resolver and resolver.needs_transformers)

    def resolver(self) -> Resolver | None:
        if self.resolver_name is None:
            return None
        return get_resolver(self.resolver_name, device_of(self.model), None)

    def slots(self, doc: Doc) -> list[Slot]:
        return get_slots(doc, self.pair)

    def gold(self, doc: Doc, reference: Doc) -> dict[Slot, str]:
        if PRONOUNS_KEY not in reference.spans:
            return {}
        classes = {span.start: span.label_ for span in reference.spans[PRONOUNS_KEY]}
        slots = self.slots(doc)
        if len(doc) != len(reference) or set(classes) != {slot.token for slot in slots}:
            raise InputError("the gold pronouns are not the Doc's slots; use our corpus readers")
        if KEY not in doc.spans:
            # Without a source, the text's other pronouns are slots too, as they will be in use.
            for token, _ in target_slots(doc, self.pair):
                classes.setdefault(token, self.pair.classify(doc[token].text))
            slots = [Slot(token, NOWHERE) for token in sorted(classes)]
        return {slot: classes[slot.token] for slot in slots}

    def predict(self, docs: Iterable[Doc]) -> list[Prediction]:
        docs = list(docs)
        return list(map(self._correct, docs, super().predict(docs)))

    def _correct(self, doc: Doc, prediction: Prediction) -> Prediction:
        """Add the clues that the network does not learn from."""
        slots, antecedents, joint = prediction
        if not slots:
            return prediction
        if resolver := self.resolver():
            joint = consult(resolver, self.resolver_weight, doc, self.pair, *prediction)
        if self.habit_weight:
            joint = follow_habit(self.habit_weight, doc, self.pair, slots, joint)
        return Prediction(slots, antecedents, joint)

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[Prediction]) -> None:
        for doc, (slots, candidates, joint) in zip(docs, predictions, strict=True):
            scores = joint.sum(axis=1)
            best = scores.argmax(axis=1).tolist()
            likeliest = [joint[slot, :, label].argmax() for slot, label in enumerate(best)]
            tokens = [int(candidates[slot, place]) for slot, place in enumerate(likeliest)]
            attrs = {
                "scores": [dict(zip(self.labels, row, strict=True)) for row in scores.tolist()],
                "antecedents": [None if token == NOWHERE else token for token in tokens],
            }
            spans = labelled_spans(doc, slots, [self.labels[label] for label in best])
            doc.spans[self.spans_key] = SpanGroup(
                doc, name=self.spans_key, spans=spans, attrs=attrs
            )

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return super().score(examples, **{**kwargs, "pair": self.pair, "spans_key": self.spans_key})
