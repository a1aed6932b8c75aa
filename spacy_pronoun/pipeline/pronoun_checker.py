"""The `pronoun_checker` component."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from thinc.api import Model

from ..bundled import BUNDLED
from ..checker.candidates import list_candidates, stack
from ..checker.glossary import read_genders
from ..checker.judging import examine, settle
from ..checker.mentions import Mentions
from ..checker.origin import Origin
from ..checker.scoring import checker_score
from ..checker.second_opinion import with_second_opinion
from ..checker.slot_judging import DEFAULT_MIN_CONFIDENCE, judge_slots, subject_slots
from ..checker.verdicts import Verdict, set_verdicts
from ..ml.corpus import Batch
from ..ml.encoder.requirements import require_transformers
from ..ml.layers import judge  # noqa: F401
from ..ml.resolver.loading import Resolver, get_resolver
from ..ml.resolver.resolving import Resolving
from ..pronouns.pairs import DEFAULT_PAIR
from ..pronouns.slots import Slot
from ..util.devices import device_of, on_device_of
from ..util.errors import InputError
from .slot_pipe import Prediction, SlotPipe, declare_requirements

if TYPE_CHECKING:
    from ..ml.encoder.network import Encoder

DEFAULT_MODEL = {"@architectures": "spacy_pronoun.MentionJudge.v1", "width": 32}


@Language.factory(
    "pronoun_checker",
    requires=["token.pos", "token.morph"],
    assigns=["doc.spans"],
    default_config={
        "model": DEFAULT_MODEL,
        "pair": DEFAULT_PAIR,
        "resolver": "small-1",
        "encoder": None,
        "language_model": None,
        "origin": "auto",
        "glossary": {},
        "min_confidence": None,
        "screen": 0.03,
        "temperature": 1.0,
        "balance": 0.0,
        "scorer": {"@scorers": "spacy_pronoun.CheckerScorer.v1"},
    },
    default_score_weights={"checker_accuracy": 1.0, "checker_false_alarms": 0.0},
)
def make_pronoun_checker(
    nlp: Language,
    name: str,
    model: Model,
    pair: str,
    resolver: str,
    encoder: str | None,
    language_model: str | None,
    origin: str,
    glossary: dict[str, str],
    min_confidence: float | None,
    screen: float,
    temperature: float,
    balance: float,
    scorer: Callable | None,
) -> "PronounChecker | SlotChecker":
    shared: Any = {"pair": pair, "temperature": temperature, "balance": balance, "scorer": scorer}
    shared |= {"glossary": glossary, "min_confidence": min_confidence}
    if "extract" in model.attrs:
        return declare_requirements(nlp, SlotChecker(nlp.vocab, model, name, **shared))
    own: Any = {"resolver": resolver, "encoder": encoder, "language_model": language_model}
    own |= {"origin": origin, "screen": screen}
    return declare_requirements(nlp, PronounChecker(nlp.vocab, model, name, **own, **shared))


@registry.scorers("spacy_pronoun.CheckerScorer.v1")
def make_checker_scorer() -> Callable:
    return checker_score


class _Checker(SlotPipe):
    """The settings that every kind of checker has."""

    def __init__(
        self,
        *args: Any,
        pair: str,
        glossary: Mapping[str, str],
        min_confidence: float | None,
        **settings: Any,
    ) -> None:
        super().__init__(*args, pair=pair, **settings)
        self.pair_name = pair
        self.glossary = read_genders(glossary)
        self.min_confidence = min_confidence

    def mentions(self, doc: Doc) -> Mentions:
        return Mentions(doc, self.pair.grammar, self.glossary)


class PronounChecker(_Checker):
    """Judge each third-person pronoun of a translation by its antecedent.

    A resolver finds the antecedent in English, and the word links carry it to a noun phrase of the
    translation. The pronoun is wrong if it cannot agree with that phrase. How sure that makes the
    checker depends on how likely errors are in the Doc, which its other pronouns tell.

    Sets `doc.spans["pronoun_verdicts"]`, labelled RIGHT, WRONG or SKIPPED. Read the wrong ones
    with `spacy_pronoun.findings`.

    >>> import spacy_pronoun
    >>> nlp = spacy_pronoun.load("en-fr")
    >>> source = ["I found the key.", "It is broken."]
    >>> target = ["J'ai trouvé la clé.", "Il est cassé."]
    >>> (finding,) = spacy_pronoun.findings(nlp(spacy_pronoun.make_doc(nlp, source, target)))
    >>> finding.found, finding.suggestion, finding.antecedent.text
    ('Il', 'Elle', 'la clé')
    """

    def __init__(
        self,
        *args: Any,
        resolver: str,
        encoder: str | None,
        language_model: str | None,
        origin: str,
        screen: float,
        **settings: Any,
    ) -> None:
        super().__init__(*args, **settings)
        Origin(origin, 0)  # This refuses an unknown one now, and not at the first Doc.
        self.resolver_name = resolver
        self.encoder = encoder
        self.language_model = language_model
        if language_model:
            require_transformers()
        self.origin = origin
        self.screen = screen

    @property
    def labels(self) -> tuple[str, ...]:
        return "as written", "otherwise"

    @property
    def needs_transformers(self) -> bool:
        return bool(self.language_model) or self.resolver().needs_transformers

    def resolver(self) -> Resolver:
        return get_resolver(self.resolver_name, device_of(self.model), self.encoder)

    def predict(self, docs: Iterable[Doc]) -> list[list[Verdict]]:  # type: ignore[override]
        self._require_weights()
        resolvers = self.resolver().stages
        predictions = []
        for doc in docs:
            mentions = self.mentions(doc)
            found = examine(mentions, self._weigh, resolvers, self.screen)
            if self.language_model:
                found = with_second_opinion(mentions, found, self._load_language_model)
            origin = Origin(self.origin, doc[-1].idx if len(doc) else 0)
            predictions.append(settle(found, origin, self.min_confidence))
        return predictions

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[list[Verdict]]) -> None:
        for doc, found in zip(docs, predictions, strict=True):
            set_verdicts(doc, found, self.pair_name)

    def make_batch(self, doc: Doc, reference: Doc) -> Batch | None:
        """Every pronoun is learnt twice: with the resolver's answer and, to screen, without."""
        mentions = self.mentions(doc)
        resolving = Resolving(mentions, mentions.bitext) if mentions.bitext else None
        examples = []
        for question in mentions.questions:
            if question.is_open:
                examples.append(list_candidates(mentions, question, None))
                if resolving and question.source is not None:
                    resolution = resolving.resolve(question.source, self.resolver())
                    examples.append(list_candidates(mentions, question, resolution))
        return Batch(stack(examples), np.zeros(len(examples), np.int32)) if examples else None

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        path: str | Path | None = None,
    ) -> None:
        """Prepare to learn from examples, or take the weights of another pipeline's checker.

        path: A shipped name such as "en-fr", or a pipeline's folder. The weights know no
            language, so those of one pair can serve another.
        """
        if path is None:
            super().initialize(get_examples or list, nlp=nlp)
            return
        folder = Path(path) if Path(path, "config.cfg").is_file() else BUNDLED / path
        if not (folder / "pronoun_checker").is_dir():
            raise InputError("is not a shipped name or a pipeline with a pronoun_checker", path)
        self.from_disk(folder / "pronoun_checker", exclude=["vocab"])

    def _load_language_model(self) -> "Encoder":
        from ..ml.encoder.network import get_encoder

        assert self.language_model is not None
        return get_encoder(self.language_model, "auto", device_of(self.model))

    def _weigh(self, features: dict[str, Any]) -> np.ndarray:
        ops: Any = self.model.ops
        with on_device_of(self.model):
            logits = ops.to_numpy(self.model.predict(features))
        scores = np.logaddexp(logits[..., 0], logits[..., 1]) / self.temperature
        weights = np.exp(scores - scores.max(axis=1, keepdims=True))
        return weights / weights.sum(axis=1, keepdims=True)


class SlotChecker(_Checker):
    """A checker whose model is a blind slot network, as saved pipelines may hold."""

    def __init__(self, *args: Any, **settings: Any) -> None:
        super().__init__(*args, **settings)
        if not self.model.attrs["extract"].blind:
            raise InputError(f"{self.name} needs an architecture with `blind = true`")

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.pair.agreement)

    def slots(self, doc: Doc) -> list[Slot]:
        return list(subject_slots(doc, self.pair))

    def gold(self, doc: Doc, reference: Doc) -> dict[Slot, str]:
        return subject_slots(doc, self.pair)

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[Prediction]) -> None:
        threshold = DEFAULT_MIN_CONFIDENCE if self.min_confidence is None else self.min_confidence
        for doc, prediction in zip(docs, predictions, strict=True):
            found = judge_slots(self.mentions(doc), self.pair, *prediction, threshold)
            set_verdicts(doc, found, self.pair_name)
