"""Scores that compare MT systems by their pronouns, with a paired bootstrap.

A system is a table of counts with a row for each segment. Every score is a ratio of the table's
column sums, so a bootstrap sample only has to weigh the rows.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from .pairs import LanguagePair
from .renderings import Case, Rendering, apt_case
from .scores import Counts, Floats, percent

APT_WEIGHTS = (1.0, 0.5, 0.0, 0.0, 0.0, 0.0)
"""The credit for each Case."""

# The columns of a system's table. The first six count the cases.
MATCHED, SYSTEM_WORDS, REFERENCE_WORDS, ERRORS = range(len(Case), len(Case) + 4)
COLUMNS = ERRORS + 1

SAMPLES = 1000
SEED = 0
LEAST_DOCUMENTS = 20
"""The bootstrap draws whole documents if this many have a pronoun, and else single segments."""


def tally(
    system: Iterable[Rendering], reference: Iterable[Rendering], segments: int, pair: LanguagePair
) -> Counts:
    """Return one document's table, from both translations' renderings of its source pronouns."""
    table = np.zeros((segments, COLUMNS), np.int64)
    for ours, theirs in zip(system, reference, strict=True):
        row = table[ours.segment]
        row[apt_case(ours, theirs, pair)] += 1
        # AutoPRF (Hardmeier and Federico 2010) clips each word's count at the reference's.
        row[MATCHED] += (ours.words & theirs.words).total()
        row[SYSTEM_WORDS] += ours.words.total()
        row[REFERENCE_WORDS] += theirs.words.total()
    return table


def compare(
    names: Sequence[str], tables: Sequence[Sequence[Counts]], *, checked: bool
) -> tuple[list[dict[str, Any]], str]:
    """Score each system, and test it against the first.

    names: The systems' names.
    tables: For each system, the table of each document.
    checked: Whether the tables' ERRORS were counted.
    RETURNS: Each system's scores in percent, and the unit that the bootstrap drew.
    """
    units, unit = _units(tables)
    totals = units.sum(axis=0)
    observed, resampled = _scores(totals), _scores(_resample(units))
    tested = ("apt", "autoprf", "error_rate") if checked else ("apt", "autoprf")
    systems = []
    for i, name in enumerate(names):
        system: dict[str, Any] = {"name": name}
        system |= {score: percent(values[i]) for score, values in observed.items()}
        if not checked:
            system["error_rate"] = None
        system["errors"] = int(totals[i, ERRORS]) if checked else None
        system["cases"] = {case.name.lower(): int(totals[i, case]) for case in Case}
        system["intervals"] = {score: _interval(resampled[score][:, i]) for score in tested}
        system["p"] = {
            score: _p_value(resampled[score][:, i] - resampled[score][:, 0]) if i else None
            for score in tested
        }
        systems.append(system)
    return systems, unit


def _units(tables: Sequence[Sequence[Counts]]) -> tuple[Floats, str]:
    """Return the counts by unit, system and column, for the units that count anything."""
    documents = np.array([[table.sum(axis=0) for table in system] for system in tables])
    counts, unit = documents, "documents"
    if documents.any(axis=(0, 2)).sum() < LEAST_DOCUMENTS:
        counts, unit = np.array([np.concatenate(system) for system in tables]), "segments"
    return counts[:, counts.any(axis=(0, 2))].swapaxes(0, 1).astype(np.float64), unit


def _resample(units: Floats) -> Floats:
    """Return the totals of each sample. All systems get the same samples."""
    rng = np.random.default_rng(SEED)
    size = len(units)
    flat = units.reshape(size, -1)
    draws = (np.bincount(rng.integers(size, size=size), minlength=size) for _ in range(SAMPLES))
    return np.array([times @ flat for times in draws]).reshape(SAMPLES, *units.shape[1:])


def _scores(totals: Floats) -> dict[str, Floats]:
    cases = totals[..., : len(Case)]
    pronouns = cases.sum(axis=-1).clip(1)
    matched, ours, theirs = (totals[..., i] for i in (MATCHED, SYSTEM_WORDS, REFERENCE_WORDS))
    return {
        "apt": cases @ APT_WEIGHTS / pronouns,
        "autoprf": 2 * matched / (ours + theirs).clip(1),
        "autoprf_precision": matched / ours.clip(1),
        "autoprf_recall": matched / theirs.clip(1),
        "error_rate": totals[..., ERRORS] / pronouns,
    }


def _interval(samples: Floats) -> list[float]:
    return [percent(bound) for bound in np.percentile(samples, [2.5, 97.5])]


def _p_value(differences: Floats) -> float:
    """Return the two-sided p for no difference."""
    rarer_side = min((differences <= 0).sum(), (differences >= 0).sum())
    return round(min(1.0, 2 * (1 + int(rarer_side)) / (1 + len(differences))), 4)
