from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from thinc.api import Model

from ..checker.judging import gendered_pronouns, is_checkable, judge
from ..checker.verdicts import set_verdicts, verdicts
from ..pronouns.slots import Slot
from ..util.errors import InputError
from .pronoun_classifier import DEFAULT_MODEL
from .slot_pipe import Prediction, SlotPipe


@Language.factory(
    "pronoun_checker",
    requires=["token.pos", "token.morph"],
    assigns=["doc.spans"],
    default_config={
        "model": {**DEFAULT_MODEL, "blind": True},
        "min_confidence": 0.9,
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
    min_confidence: float,
    temperature: float,
    balance: float,
    scorer: Callable | None,
) -> "PronounChecker":
    settings: Any = {"temperature": temperature, "balance": balance, "scorer": scorer}
    return PronounChecker(nlp.vocab, model, name, min_confidence=min_confidence, **settings)


def checker_score(examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
    """Take the text as correct: how often does the checker side with it, and raise an alarm?"""
    found = [verdict for eg in examples for verdict in verdicts(eg.predicted)]
    judged = [verdict for verdict in found if verdict.skipped not in ("unaligned", "person")]
    return {
        "checker_accuracy": sum(1 - v.confidence for v in judged) / max(len(judged), 1),
        "checker_false_alarms": sum(v.wrong for v in found) / max(len(found), 1),
    }


@registry.scorers("spacy_pronoun.CheckerScorer.v1")
def make_checker_scorer() -> Callable:
    return checker_score


class PronounChecker(SlotPipe):
    """Judge each French il, elle, ils and elles by its antecedent as that was translated, blind
    to the gender of the pronoun, of the words that agree with it and of other pronouns. It learns
    from correct translations alone.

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

    def __init__(self, *args: Any, min_confidence: float = 0.9, **settings: Any) -> None:
        super().__init__(*args, pair="en-fr", **settings)
        if not self.model.attrs["extract"].blind:
            raise InputError(f"{self.name} needs an architecture with `blind = true`")
        self.min_confidence = min_confidence

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.pair.agreement)

    def slots(self, doc: Doc) -> list[Slot]:
        return list(self.gold(doc, doc))

    def gold(self, doc: Doc, reference: Doc) -> dict[Slot, str]:
        pronouns = gendered_pronouns(doc, self.pair)
        return {slot: label for slot, label in pronouns.items() if is_checkable(doc, slot)}

    def set_annotations(self, docs: Iterable[Doc], predictions: Sequence[Prediction]) -> None:
        for doc, prediction in zip(docs, predictions, strict=True):
            set_verdicts(doc, judge(doc, self.pair, *prediction, self.min_confidence))
