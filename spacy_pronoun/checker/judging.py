"""Gives each pronoun of a Doc its verdict: screen with the cheap clues, then ask the resolver."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..ml.features import Features
from ..ml.resolver.loading import Resolver
from ..ml.resolver.resolving import Resolving
from .candidates import LOOKBACK, list_candidates, stack
from .evidence import Evidence
from .mentions import Mentions
from .origin import Origin
from .questions import Question
from .verdicts import Verdict
from .weighing import plain_verdict, weigh

Network = Callable[[Features], np.ndarray]
"""Gives the probability of each candidate of each pronoun."""


def examine(
    mentions: Mentions, network: Network, resolvers: Sequence[Resolver], screen: float
) -> list[Verdict]:
    """Return the evidence on every pronoun. None is called wrong as yet.

    resolvers: From the cheapest to the best.
    screen: The next resolver is asked about a pronoun if, by what is known so far, antecedents
        that it cannot stand for have this much probability.
    """
    resolving = Resolving(mentions, mentions.bitext) if mentions.bitext else None
    found = {question: plain_verdict(mentions, question) for question in mentions.questions}

    def ask(question: Question, resolver: Resolver | None) -> float:
        """Weigh a pronoun anew, and return the probability that speaks against it."""
        resolution = None
        if resolver and resolving and question.source is not None:
            resolution = resolving.resolve(question.source, resolver)
        candidates = list_candidates(mentions, question, resolution)
        (probabilities,) = network(stack([candidates]))
        found[question] = weigh(mentions, question, candidates, probabilities, resolution)
        return (found[question].evidence or Evidence(1.0)).suspicion

    unresolved = []
    for question in mentions.questions:
        if not question.is_open:
            continue
        if ask(question, None) < screen:
            unresolved.append(question)
        elif resolving:
            for resolver in resolvers:
                if ask(question, resolver) < screen:
                    break
    # A repair must know which of the nearby pronouns belong to the same chain.
    suspects = [question.pronoun for question, verdict in found.items() if verdict.is_suspect]
    for question in unresolved if resolving else ():
        own = question.pronoun
        near = (other for other in suspects if abs(other.token - own.token) < LOOKBACK / 2)
        if any(other.allowed & own.allowed for other in near):
            ask(question, resolvers[0])
    return list(found.values())


def independent_evidence(found: Iterable[Verdict]) -> Iterator[tuple[Verdict, Evidence]]:
    """Yield the evidence once for each chain: its pronouns are right or wrong together."""
    seen = set()
    for verdict in found:
        chain = verdict.pronoun, verdict.antecedent
        if verdict.evidence and (verdict.antecedent is None or chain not in seen):
            seen.add(chain)
            yield verdict, verdict.evidence


def settle(found: list[Verdict], origin: Origin, min_confidence: float | None) -> list[Verdict]:
    """Learn the origin from a whole Doc's verdicts, and call the likely errors wrong."""
    origin.observe(evidence for _, evidence in independent_evidence(found))
    threshold = origin.threshold if min_confidence is None else min_confidence
    settled = []
    for verdict in found:
        if verdict.evidence:
            verdict = replace(verdict, confidence=origin.confidence(verdict.evidence))
        if verdict.is_suspect and verdict.confidence >= threshold:
            verdict = replace(verdict, wrong=True, skipped=None)
        settled.append(verdict)
    return settled
